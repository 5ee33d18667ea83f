import { button, menu } from '../ui/controls.js';
import { element, section } from '../ui/dom.js';
import { engineNames } from '../ui/engine-names.js';
import { messageOf } from '../ui/errors.js';
import type { Notice } from '../ui/notice.js';
import { languageNames, layoutNames, matrixCode, stepsCode } from './code.js';
import { productOf, tooLarge } from './steps.js';
import type { Store } from './store.js';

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
  const whole = element('p', { class: 'hint' }, 'This is the whole product, wherever the slider stands.');
  const copy = button('Copy the code', () => copyText(code.textContent ?? '', 'The code', notice));

  store.watch(['steps', 'language', 'layout', 'axes'], (now) => {
    const product = productOf(now.steps);
    [language.value, layout.value, axes.value] = [now.language, now.layout, now.axes];
    problem.textContent = product ? '' : tooLarge;
    try {
      if (product) code.textContent = now.language === 'steps' ? stepsCode(now.steps, now) : matrixCode(product, now);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    problem.hidden = problem.textContent === '';
    code.hidden = copy.disabled = !problem.hidden;
  });
  store.watch(['played'], ({ played }) => {
    whole.hidden = played === 1;
  });

  const menus = element('div', { class: 'row' }, language.element, layout.element, axes.element);
  return section('Copy it out', menus, whole, code, problem, element('div', { class: 'row' }, copy));
}
