import { iconButton } from './controls.js';
import { element } from './dom.js';

export interface Notice {
  readonly element: HTMLElement;
  /** Shows a message until it is dismissed or replaced. */
  say(text: string): void;
  warn(text: string): void;
  clear(): void;
}

/** A place for one message, which screen readers announce. */
export function notice(): Notice {
  const root = element('div', { class: 'notices', role: 'status' });
  const clear = (): void => root.replaceChildren();
  const show = (text: string, kind: string): void =>
    root.replaceChildren(
      element('div', { class: `notice ${kind}` }, element('p', {}, text), iconButton('close', 'Dismiss', clear)),
    );
  return { element: root, say: (text) => show(text, ''), warn: (text) => show(text, 'warning'), clear };
}
