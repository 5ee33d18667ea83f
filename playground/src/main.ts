import { lessonPage } from './lessons/scaffold/page.js';
import { lazyPage, type Page, parseRoute, showMissing } from './page.js';
import { themeButton } from './ui/theme.js';
import { workbenchPage } from './workbench/page.js';

/** Each has a link in the top bar of index.html. */
const pages = new Map<string, Page>([
  ['workbench', workbenchPage],
  ['lessons', lessonPage],
  ['crowd', lazyPage(async () => (await import('./crowd/page.js')).crowdPage)],
  ['character', lazyPage(async () => (await import('./character/page.js')).characterPage)],
]);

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
  const page = pages.get(section);
  if (page) page(root, route, current.signal);
  else showMissing(root, 'There is no page at this address');
}

addEventListener('hashchange', () => {
  const focused = document.activeElement?.id;
  show();
  scrollTo(0, 0);
  // The control that was used may be gone, and the keyboard's place with it. One with an id has a successor.
  if (document.activeElement === document.body) {
    ((focused && document.getElementById(focused)) || root).focus({ preventScroll: true });
  }
});
document.querySelector('.masthead')?.append(themeButton());
show();
