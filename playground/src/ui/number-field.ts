import { element } from './dom.js';
import { onDrag } from './drag.js';
import { formatSignificant, parseNumber, tidy, whyNoNumber } from './format.js';

export interface NumberField {
  readonly element: HTMLInputElement;
  show(value: number): void;
}

/** Takes an edit. Every edit of one drag has the same `gesture`, so that one undo takes back them all. */
export type Edit = (value: number, gesture?: object) => void;

const pixelsPerStep = 6;

/** Takes a number that has been typed with no Enter, before something else sweeps its field away. */
export function finishTyping(): void {
  document.querySelector('.number:focus')?.dispatchEvent(new Event('change'));
}

/** A number that can be typed, dragged sideways, or stepped with the up and down keys. */
export function numberField(label: string, step: number, edit: Edit): NumberField {
  const input = element('input', {
    class: 'number',
    type: 'text',
    role: 'spinbutton',
    'aria-label': label,
    autocomplete: 'off',
    spellcheck: 'false',
  });
  let value = 0;
  /** Whether it holds text that has not been taken as its value. */
  const typing = (): boolean => input.hasAttribute('data-typing');
  const focused = (): boolean => document.activeElement === input;
  const inFull = (): string => String(tidy(value));
  const stepped = (from: number, steps: number): number => (steps === 0 ? from : tidy(from + steps * step));

  function display(): void {
    input.removeAttribute('data-typing');
    input.value = focused() ? inFull() : formatSignificant(value);
    input.ariaValueNow = input.title = String(value);
    input.ariaInvalid = null;
    input.setCustomValidity('');
  }

  function accept(): void {
    if (!typing()) return;
    const typed = parseNumber(input.value);
    if (typed === null) {
      input.ariaInvalid = 'true';
      input.setCustomValidity(`${label} is unchanged. ${whyNoNumber(input.value)}`);
      // Fires `invalid`, for the page to show.
      input.checkValidity();
    } else {
      input.removeAttribute('data-typing');
      edit(typed);
      display();
    }
  }

  input.addEventListener('input', () => {
    // An undo that brings back the value leaves nothing to take.
    input.toggleAttribute('data-typing', input.value !== inFull());
    input.ariaInvalid = null;
    input.setCustomValidity('');
  });
  input.addEventListener('change', accept);
  input.addEventListener('focus', () => {
    if (!typing()) display();
    input.select();
  });
  input.addEventListener('blur', () => {
    accept();
    // Text that was refused stays, to be mended.
    if (!typing()) display();
  });
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') accept();
    else if (event.key === 'Escape') display();
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      event.preventDefault();
      accept();
      // Text that was refused is no number to step from.
      if (!typing()) edit(stepped(value, (event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1)));
    }
  });
  onDrag(input, (press) => {
    if (focused()) return null;
    // Keeps the caret out until the press turns out to be a tap.
    press.preventDefault();
    finishTyping();
    const start = value;
    return {
      sideways: true,
      move: (right) => edit(stepped(start, Math.round(right / pixelsPerStep)), press),
      tap: () => input.focus(),
    };
  });

  return {
    element: input,
    show(next) {
      const changed = next !== value;
      value = next;
      if (changed || !typing()) display();
    },
  };
}
