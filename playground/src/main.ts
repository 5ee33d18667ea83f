import { crowdPage } from './crowd/page.js';
import { lessonPage } from './lessons/scaffold/page.js';
import { type Page, parseRoute } from './page.js';
import { element } from './ui/dom.js';
import { themeButton } from './ui/theme.js';
import { workbenchPage } from './workbench/page.js';

const pages = new Map<string, Page>([
  ['workbench', workbenchPage],
  ['lessons', lessonPage],
  ['crowd', crowdPage],
]);

const missingPage: Page = (root) => {
  document.title = 'No such page · Trihedron';
  root.append(
    element(
      'div',
      { class: 'missing' },
      element('h1', {}, 'There is no page at this address'),
      element('a', { href: '#/' }, 'Open the workbench'),
    ),
  );
};

const root = document.querySelector('main') as HTMLElement;
let current = new AbortController();

function show(): void {
  current.abort();
  current = new AbortController();
  const route = parseRoute(location.hash);
  const section = route.path[0] ?? 'workbench';
  for (const link of document.querySelectorAll<HTMLElement>('[data-section]')) {
    link.ariaCurrent = link.dataset.section === section ? 'page' : null;
  }
  root.replaceChildren();
  (pages.get(section) ?? missingPage)(root, route, current.signal);
}

addEventListener('hashchange', () => {
  show();
  scrollTo(0, 0);
  // The link that was followed may be gone, and the keyboard's place with it.
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
});
document.querySelector('.masthead')?.append(themeButton());
show();
