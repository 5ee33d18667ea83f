import { button } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { type Context, setText } from './kit.js';

/** What the worker is doing, and a button that stops it. */
export function progressBar({ studio, signal }: Context): HTMLElement {
  const label = element('p', { 'aria-live': 'polite' });
  const bar = element('progress', { 'aria-label': 'Progress' });
  const cancel = button('Cancel', () => studio.queue.stop());
  const root = element('div', { class: 'notice work' }, element('div', {}, label, bar), cancel);
  studio.watch(() => {
    const { task } = studio.queue;
    // The keyboard keeps its place when the button goes.
    if (!task && document.activeElement === cancel) root.closest('main')?.focus({ preventScroll: true });
    root.hidden = !task;
    // Without the mannequin the page would be empty.
    cancel.hidden = !studio.show;
    setText(label, task?.label);
    if (task?.done) bar.value = task.done;
    else bar.removeAttribute('value');
  }, signal);
  return root;
}
