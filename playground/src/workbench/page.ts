import type { Page } from '../page.js';
import { element, section } from '../ui/dom.js';
import { notice as createNotice } from '../ui/notice.js';
import { copySection } from './copy-section.js';
import { openStore } from './keeping.js';
import { modelSection } from './model-section.js';
import { pasteSection } from './paste-section.js';
import { player } from './player.js';
import { cellEditor, productSections } from './product.js';
import { workbenchStage } from './scene.js';
import { maxNoteLength } from './state.js';
import { stepList } from './step-list.js';
import type { Store } from './store.js';
import { characterSubject, type Subject } from './subject.js';
import { toolbar } from './toolbar.js';

// A visit to a lesson does not take the model off the grid.
let lastSubject: Subject | undefined;

export const workbenchPage: Page = (root, { query }, signal) => {
  document.title = 'Trihedron playground';
  const notice = createNotice();
  const store = openStore(query, notice, signal);
  const editCells = cellEditor(store, notice);
  let subject = lastSubject ?? characterSubject();
  const stage = workbenchStage(store, () => subject, editCells, signal);
  stage.element.append(notice.element);

  const page = element('div', { class: 'workbench' });
  const show = (next: Subject): void => {
    subject = lastSubject = next;
    stage.invalidate();
  };
  const extras = [pasteSection(store, notice, signal), modelSection({ notice, subject, show }, signal)];
  const note = noteSection(store);
  // A note that came with the link is the first thing to read.
  if (!store.state.note) extras.push(note);
  for (const extra of extras) extra.classList.add('late');
  page.append(
    element(
      'div',
      { class: 'panel steps-panel' },
      toolbar(store, notice, signal),
      store.state.note !== '' && note,
      stepList(store),
      ...extras,
    ),
    element('div', { class: 'scene' }, stage.element, player(store, signal)),
    element('div', { class: 'panel result-panel' }, ...productSections(store, editCells), copySection(store, notice)),
  );
  // A field that refuses its text says why, until the user goes on.
  page.addEventListener('invalid', ({ target }) => notice.warn((target as HTMLInputElement).validationMessage), true);
  page.addEventListener('input', notice.clear);
  root.append(page);
};

function noteSection(store: Store): HTMLElement {
  const box = element('textarea', {
    'data-typing': true,
    maxlength: maxNoteLength,
    'aria-label': 'Note',
    placeholder: 'A question or an answer, to go with the link',
  });
  store.watch(['note'], ({ note }) => {
    if (box.value !== note) box.value = note;
  });
  box.addEventListener('input', () => store.set({ note: box.value }));
  return section('Note', box);
}
