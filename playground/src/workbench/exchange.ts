// Matrices in and out of the workbench, as text.
import { conventions } from 'trihedron';
import { parseMatrix } from 'trihedron/explain';
import { button, menu } from '../ui/controls.js';
import { element, section } from '../ui/dom.js';
import { engineNames } from '../ui/engine-names.js';
import { messageOf } from '../ui/errors.js';
import type { Notice } from '../ui/notice.js';
import { languageNames, layoutNames, matrixCode, stepsCode } from './code.js';
import { shownMatrix } from './product.js';
import type { Store } from './state.js';

/** Puts `text` on the clipboard, and says whether that worked. */
export async function copyText(text: string, what: string, notice: Notice): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notice.say(`${what} is on the clipboard.`);
  } catch {
    notice.warn(`${what} could not be put on the clipboard. Select it, and copy it by hand.`);
  }
}

export function copySection(store: Store, notice: Notice): HTMLElement {
  const { state } = store;
  const language = menu({ label: 'Language', options: languageNames, value: state.language }, (chosen) =>
    store.set({ language: chosen }),
  );
  const layout = menu({ label: 'Layout', options: layoutNames('Its own'), value: state.layout }, (chosen) =>
    store.set({ layout: chosen }),
  );
  const axes = menu({ label: 'Axes', options: engineNames, value: state.axes }, (chosen) =>
    store.set({ axes: chosen }),
  );
  const code = element('pre', { class: 'code', tabindex: 0, role: 'region', 'aria-label': 'Code' });
  const problem = element('p', { class: 'hint caution' });
  const copy = button('Copy the code', () => copyText(code.textContent ?? '', 'The code', notice));

  store.watch(['steps', 'played', 'language', 'layout', 'axes'], (now) => {
    problem.textContent = '';
    try {
      code.textContent = now.language === 'steps' ? stepsCode(now.steps, now) : matrixCode(shownMatrix(now), now);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    problem.hidden = problem.textContent === '';
    code.hidden = copy.disabled = !problem.hidden;
  });

  const menus = element('div', { class: 'row' }, language.element, layout.element, axes.element);
  return section('Copy it out', menus, code, problem, element('div', { class: 'row' }, copy));
}

/** Reads a matrix that is typed in its box, or pasted anywhere on the page. */
export function pasteSection(store: Store, notice: Notice, signal: AbortSignal): HTMLElement {
  const box = element('textarea', {
    class: 'paste-box',
    rows: 2,
    spellcheck: 'false',
    'aria-label': 'A matrix as text',
    placeholder: 'From a debugger, an engine, a spreadsheet, CSS or NumPy',
  });
  const reread = (): void => {
    if (box.value.trim()) read();
  };
  const layout = menu({ label: 'Pasted layout', options: layoutNames('Work it out'), value: 'native' }, reread);
  const axes = menu({ label: 'Pasted axes', options: engineNames, value: 'gltf' }, reread);

  function read(): void {
    try {
      const parsed = parseMatrix(box.value, layout.value === 'native' ? {} : { layout: layout.value });
      const values = conventions.between(axes.value, 'gltf').matrix(parsed.matrix);
      store.edit([{ kind: 'matrix', values, on: true }]);
      store.set({ view: null });
      const doubt = parsed.assumed
        ? ' That is a guess, since the text fits both orders: choose a layout to settle it.'
        : '';
      notice.say(`Read as ${parsed.layout}.${doubt} Undo brings back the steps.`);
    } catch (error) {
      notice.warn(`No matrix was read. ${messageOf(error)}`);
    }
  }

  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData('text');
    const isForAField = event.target instanceof Element && event.target.matches('textarea, .number');
    if (!text || (isForAField && event.target !== box)) return;
    event.preventDefault();
    box.value = text;
    read();
  };
  document.addEventListener('paste', onPaste, { signal });

  return section(
    'Paste a matrix',
    box,
    element('div', { class: 'row' }, layout.element, axes.element),
    element('div', { class: 'row' }, button('Read it', read)),
  );
}
