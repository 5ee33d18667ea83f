import { button, iconButton, setEnabled } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import type { Notice } from '../ui/notice.js';
import { copyText } from './copy-section.js';
import { addressOf } from './keeping.js';
import type { Bench, Store } from './store.js';

/** Undo, redo and the link. */
export function toolbar(store: Store, notice: Notice, signal: AbortSignal): HTMLElement {
  const travel = (back: boolean): void => {
    notice.clear();
    if (back) store.undo();
    else store.redo();
  };
  const undo = iconButton('undo', 'Undo', () => travel(true));
  const redo = iconButton('redo', 'Redo', () => travel(false));
  store.watch(Object.keys(store.state) as (keyof Bench)[], () => {
    setEnabled(undo, store.canUndo);
    setEnabled(redo, store.canRedo);
  });
  const onKey = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
    const back = key === 'z' && !event.shiftKey;
    // What has been typed, and not yet taken, is the browser's to undo.
    if ((event.target as Element).matches('[data-typing]') || !(back ? store.canUndo : store.canRedo)) return;
    event.preventDefault();
    travel(back);
  };
  document.addEventListener('keydown', onKey, { signal });

  const share = button('Copy link', () => copyText(addressOf(store.state), 'The address', notice), 'primary');
  return element('div', { class: 'toolbar' }, element('h1', {}, 'Workbench'), undo, redo, share);
}
