import { button, menu } from '../ui/controls.js';
import { element, section } from '../ui/dom.js';
import { engineNames } from '../ui/engine-names.js';
import { messageOf } from '../ui/errors.js';
import type { Notice } from '../ui/notice.js';
import { finishTyping } from '../ui/number-field.js';
import { layoutNames } from './code.js';
import { readLink } from './link.js';
import { isMeantAsMatrix, readText } from './reading.js';
import type { Change, Store } from './store.js';

/** Reads a matrix that is typed in its box, or pasted anywhere on the page. */
export function pasteSection(store: Store, notice: Notice, signal: AbortSignal): HTMLElement {
  const box = element('textarea', {
    class: 'paste-box',
    spellcheck: 'false',
    'aria-label': 'A matrix as text',
    placeholder: 'From a debugger, an engine, a spreadsheet, CSS or NumPy',
  });
  const layout = menu({ label: 'Pasted layout', options: layoutNames('Work it out'), value: 'native' }, (draftLayout) =>
    readAgain({ draftLayout }),
  );
  const axes = menu({ label: 'Pasted axes', options: engineNames, value: 'gltf' }, (draftAxes) =>
    readAgain({ draftAxes }),
  );
  const isTyping = (): boolean => store.state.draft !== store.state.pasted.text;

  /** Puts `text` in the box, and what it holds in place of the steps. One undo takes back both. */
  function read(text: string): void {
    const link = /^\s*https?:\S*#\/\?(\S+)\s*$/.exec(text);
    try {
      if (link) {
        store.change(readLink(link[1]));
        notice.say('The link is open. Undo brings back the steps.');
        return;
      }
      const { steps, account } = readText(text, layout.value, axes.value);
      store.change({ steps, draft: text, pasted: { text, steps }, view: null });
      notice.say(`${account} Undo brings back the steps.`);
    } catch (error) {
      store.change({ draft: text, pasted: { text, steps: [] } });
      notice.warn(
        link ? `This link could not be read: ${messageOf(error)}.` : `No matrix was read. ${messageOf(error)}`,
      );
    }
  }

  /** Reads the last paste in a new way, where it stands among the steps. The others are left alone. */
  function readAgain(choice: Change): void {
    const { steps, pasted, draft } = store.state;
    const at = steps.findIndex(({ kind, values }) => kind === 'matrix' && `${values}` === `${pasted.steps[0]?.values}`);
    if (at < 0 || pasted.steps.length > 1) {
      store.set(choice);
      if (draft.trim()) notice.say('Press “Read it” to read the text in this way, in place of the steps.');
      return;
    }
    try {
      const reading = readText(pasted.text, layout.value, axes.value);
      const step = { ...reading.steps[0], on: steps[at].on };
      store.change({ ...choice, steps: steps.with(at, step), pasted: { ...pasted, steps: [step] }, view: null });
      notice.say(reading.account);
    } catch (error) {
      store.set(choice);
      notice.warn(`The matrix stays as it was. ${messageOf(error)}`);
    }
  }

  /** Whether `text` is for the field that it is pasted in, as a part of what is being typed there. */
  function isForField(field: Element, text: string): boolean {
    if (field.matches('.number')) return !isMeantAsMatrix(text);
    if (field !== box) return field.matches('textarea');
    const isAllSelected = box.selectionEnd - box.selectionStart === box.value.length;
    return !isAllSelected && (isTyping() || !isMeantAsMatrix(text));
  }

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text');
    if (!text || isForField(document.activeElement ?? document.body, text)) return;
    event.preventDefault();
    finishTyping();
    // As a text box would hold it.
    read(text.replace(/\r\n?/g, '\n'));
  }

  document.addEventListener('paste', onPaste, { signal });
  box.addEventListener('input', () => store.set({ draft: box.value }));
  store.watch(['draft', 'draftLayout', 'draftAxes', 'pasted'], ({ draft, draftLayout, draftAxes }) => {
    if (box.value !== draft) box.value = draft;
    box.toggleAttribute('data-typing', isTyping());
    layout.value = draftLayout;
    axes.value = draftAxes;
  });

  const readButton = button('Read it', () => read(box.value));
  const menus = element('div', { class: 'row' }, layout.element, axes.element);
  return section('Paste a matrix', box, menus, element('div', { class: 'row' }, readButton));
}
