import type { Page } from '../page.js';
import { button, iconButton } from '../ui/controls.js';
import { element, section } from '../ui/dom.js';
import { messageOf } from '../ui/errors.js';
import { notice as createNotice, type Notice } from '../ui/notice.js';
import { copySection, copyText, pasteSection } from './exchange.js';
import { readLink, writeLink } from './link.js';
import { modelSection } from './model-section.js';
import { player } from './player.js';
import { cellEditor, productSections } from './product.js';
import { workbenchStage } from './scene.js';
import { maxNoteLength, openingState, type State, Store } from './state.js';
import { stepList } from './step-list.js';
import { characterSubject, type Subject } from './subject.js';

// A visit to a lesson does not clear the bench.
let lastState = openingState;
let lastSubject: Subject | undefined;

export const workbenchPage: Page = (root, { query }, signal) => {
  document.title = 'Trihedron playground';
  const notice = createNotice();
  const store = new Store(stateOf(query, notice));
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
  root.append(page);
  keepAddress(store, signal);
};

function stateOf(query: string, notice: Notice): State {
  try {
    return query ? readLink(query) : lastState;
  } catch (error) {
    notice.warn(`This link could not be read: ${messageOf(error)}. Here is a fresh workbench instead.`);
    return openingState;
  }
}

const addressOf = (state: State): string => new URL(`#/?${writeLink(state)}`, location.href).href;

function keepAddress(store: Store, signal: AbortSignal): void {
  let address = location.href;
  let timer: number | undefined;
  const write = (): void => {
    // The user may have just followed a link, whose page is yet to be built.
    if (signal.aborted || location.href !== address) return;
    history.replaceState(null, '', addressOf(store.state));
    address = location.href;
  };
  store.watch(Object.keys(store.state) as (keyof State)[], (state) => {
    lastState = state;
    clearTimeout(timer);
    // Safari allows a page 100 changes of address in 10 seconds.
    if (state !== openingState) timer = window.setTimeout(write, 150);
  });
}

function toolbar(store: Store, notice: Notice, signal: AbortSignal): HTMLElement {
  const travel = (back: boolean): void => {
    notice.clear();
    if (back) store.undo();
    else store.redo();
  };
  const undo = iconButton('undo', 'Undo', () => travel(true));
  const redo = iconButton('redo', 'Redo', () => travel(false));
  store.watch(['steps'], () => {
    undo.disabled = !store.canUndo;
    redo.disabled = !store.canRedo;
  });
  const onKey = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    // A text box has an undo of its own.
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || event.target instanceof HTMLTextAreaElement)
      return;
    event.preventDefault();
    travel(key === 'z' && !event.shiftKey);
  };
  document.addEventListener('keydown', onKey, { signal });

  const share = button('Copy link', () => copyText(addressOf(store.state), 'The address', notice), 'primary');
  return element('div', { class: 'toolbar' }, element('h1', {}, 'Workbench'), undo, redo, share);
}

function noteSection(store: Store): HTMLElement {
  const box = element('textarea', {
    rows: 2,
    maxlength: maxNoteLength,
    'aria-label': 'Note',
    placeholder: 'A question or an answer, to go with the link',
  });
  box.value = store.state.note;
  box.addEventListener('input', () => store.set({ note: box.value }));
  return section('Note', box);
}
