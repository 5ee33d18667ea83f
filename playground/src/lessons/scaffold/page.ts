import { type Page, showMissing } from '../../page.js';
import { menu } from '../../ui/controls.js';
import { element, prose } from '../../ui/dom.js';
import { lessons } from '../index.js';
import { Kit } from './kit.js';
import type { Lesson, Part } from './lesson.js';

interface Place {
  readonly lesson: Lesson;
  readonly part: Part;
}

const places: Place[] = lessons.flatMap((lesson) => lesson.parts.map((part) => ({ lesson, part })));

const addressOf = (lesson: Lesson, part?: Part): string => `#/lessons/${lesson.slug}${part ? `/${part.slug}` : ''}`;
const currentIf = (current: boolean): string | undefined => (current ? 'page' : undefined);

export const lessonPage: Page = (root, { path: [, lessonSlug, partSlug] }, signal) => {
  const inLesson = places.filter(({ lesson }) => !lessonSlug || lesson.slug === lessonSlug);
  const place = inLesson.find(({ part }) => !partSlug || part.slug === partSlug);
  if (!place) {
    const known = inLesson[0]?.lesson;
    if (known) showMissing(root, `This lesson has no part “${partSlug}”`, `Open “${known.title}”`, addressOf(known));
    else showMissing(root, `There is no lesson “${lessonSlug}”`, 'Open the lessons', '#/lessons');
    return;
  }
  const { lesson, part } = place;
  const index = places.indexOf(place);
  document.title = `${lesson.title} · Trihedron`;

  const kit = new Kit(signal);
  kit.panes.classList.toggle('stacked', Boolean(part.stacked));
  part.build(kit);
  const text = element(
    'article',
    { class: 'panel text-panel' },
    contentsMenu(lesson),
    element('h1', {}, lesson.title),
    lesson.parts.length > 1 && partLinks(place),
    element('div', { class: 'prose' }, ...part.text.map((paragraph) => element('p', {}, ...prose(paragraph)))),
    element('p', { class: 'task' }, element('span', {}, ...prose(part.task))),
    kit.controls,
    kit.numbers,
    ...(part.mistakes ?? []).map((mistake) =>
      element(
        'aside',
        { class: 'mistake' },
        element('h2', {}, 'A common mistake'),
        element('p', {}, ...prose(mistake)),
      ),
    ),
    index === places.length - 1 && farewell(),
    element('footer', {}, neighbour(places[index - 1], lesson, 'prev'), neighbour(places[index + 1], lesson, 'next')),
  );
  root.append(element('div', { class: 'lesson' }, contentsList(lesson), text, kit.panes));
};

function contentsList(current: Lesson): HTMLElement {
  const items = lessons.map((lesson, index) => {
    const attributes = { href: addressOf(lesson), 'aria-current': currentIf(lesson === current) };
    return element('li', {}, element('a', attributes, element('span', {}, String(index + 1)), lesson.title));
  });
  return element('nav', { class: 'panel contents', 'aria-label': 'Lessons' }, element('ol', {}, ...items));
}

/** Stands in for the list where the page is narrow. */
function contentsMenu(current: Lesson): HTMLElement {
  const entries = lessons.map((lesson, index) => [addressOf(lesson), `${index + 1}. ${lesson.title}`]);
  const options: Record<string, string> = Object.fromEntries(entries);
  const made = menu({ label: 'Lesson', options, value: addressOf(current) }, (address) =>
    location.assign(address),
  ).element;
  // The id carries the focus over to the next lesson's menu.
  made.querySelector('select')?.setAttribute('id', 'lesson-menu');
  return made;
}

function partLinks({ lesson, part: current }: Place): HTMLElement {
  const links = lesson.parts.map((part) =>
    element('a', { href: addressOf(lesson, part), 'aria-current': currentIf(part === current) }, part.title),
  );
  return element('nav', { class: 'parts', 'aria-label': 'Parts of this lesson' }, ...links);
}

function farewell(): HTMLElement {
  const workbench = element('a', { href: '#/' }, 'the workbench');
  return element(
    'p',
    {},
    element('strong', {}, 'That was the last lesson.'),
    ' Try your own matrices on ',
    workbench,
    '.',
  );
}

function neighbour(place: Place | undefined, current: Lesson, rel: 'prev' | 'next'): HTMLElement | null {
  if (!place) return null;
  const { lesson, part } = place;
  const words = rel === 'prev' ? 'Back' : `Next: ${lesson === current ? part.title : lesson.title}`;
  return element(
    'a',
    { class: rel === 'next' ? 'button primary' : 'button', rel, href: addressOf(lesson, part) },
    words,
  );
}
