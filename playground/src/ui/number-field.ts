import { element } from './dom.js';
import { onDrag } from './drag.js';
import { formatSignificant, parseNumber } from './format.js';

export interface NumberField {
  readonly element: HTMLInputElement;
  show(value: number): void;
}

/** Takes an edit. Every edit of one drag has the same `gesture`, so that one undo takes back them all. */
export type Edit = (value: number, gesture?: object) => void;

const pixelsPerStep = 6;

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
  let typing = false;
  const focused = (): boolean => document.activeElement === input;
  const stepped = (from: number, steps: number): number => Number((from + steps * step).toPrecision(12));

  function display(): void {
    typing = false;
    input.value = focused() ? String(Number(value.toPrecision(12))) : formatSignificant(value);
    input.ariaValueNow = input.title = String(value);
    input.ariaInvalid = null;
    input.setCustomValidity('');
  }

  function accept(): void {
    if (!typing) return;
    const typed = parseNumber(input.value);
    if (typed === null) {
      input.ariaInvalid = 'true';
      input.setCustomValidity('Type a number, such as -1.5, 2e-3 or 1/3.');
      if (focused()) input.reportValidity();
    } else {
      typing = false;
      edit(typed);
      display();
    }
  }

  input.addEventListener('input', () => {
    typing = true;
    input.setCustomValidity('');
  });
  input.addEventListener('focus', () => {
    display();
    input.select();
  });
  input.addEventListener('blur', () => {
    accept();
    display();
  });
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') accept();
    else if (event.key === 'Escape') display();
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      event.preventDefault();
      accept();
      edit(stepped(value, (event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1)));
    }
  });
  onDrag(input, (press) => {
    if (focused()) return null;
    // Keeps the caret out until the press turns out to be a tap.
    press.preventDefault();
    const start = value;
    return {
      move: (right) => edit(stepped(start, Math.round(right / pixelsPerStep)), press),
      tap: () => input.focus(),
    };
  });

  return {
    element: input,
    show(next) {
      const changed = next !== value;
      value = next;
      if (changed || !typing) display();
    },
  };
}
