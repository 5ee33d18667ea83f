import { iconButton } from './controls.js';
import { element } from './dom.js';

/** Each message replaces the one before, and can be dismissed. */
export interface Notice {
  readonly element: HTMLElement;
  /** Tells what has happened, for as long as that takes to read. */
  say(text: string): void;
  /** Tells what is under way, and stays. */
  progress(text: string): void;
  /** Tells what went wrong, and stays. */
  warn(text: string): void;
  clear(): void;
}

const readingTime = (text: string): number => 3000 + 50 * text.length;

/** A place for one message, which screen readers announce. */
export function notice(): Notice {
  const root = element('div', { class: 'notices', role: 'status' });
  const clear = (): void => root.replaceChildren();
  function show(text: string, kind = ''): HTMLElement {
    const dismiss = iconButton('close', 'Dismiss', clear);
    const message = element('div', { class: `notice ${kind}` }, element('p', {}, text), dismiss);
    root.replaceChildren(message);
    return message;
  }
  return {
    element: root,
    say(text) {
      const message = show(text);
      setTimeout(() => message.remove(), readingTime(text));
    },
    progress: (text) => show(text),
    warn: (text) => show(text, 'warning'),
    clear,
  };
}
