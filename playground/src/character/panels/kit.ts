import { button } from '../../ui/controls.js';
import { type Child, element } from '../../ui/dom.js';
import { openFiles, type Role } from '../opening.js';
import type { Settings } from '../posing.js';
import type { Studio } from '../studio.js';

/** What every panel is given. */
export interface Context {
  readonly studio: Studio;
  readonly settings: Settings;
  readonly signal: AbortSignal;
  /** Draws the picture again, after a change to the settings. */
  redraw(): void;
}

/** Controls, and the function that makes them show the present state. */
export interface Built {
  readonly children: readonly Child[];
  sync?(): void;
}

/** Controls that are built again only when one of `keys` changes, so that they keep their scroll. The focus stays. */
export function live({ studio, signal }: Context, keys: () => readonly unknown[], build: () => Built): HTMLElement {
  const root = element('div', { class: 'stack' });
  let last: { keys: readonly unknown[]; built: Built } | undefined;
  studio.watch(() => {
    const now = keys();
    const focused = root.contains(document.activeElement) ? identityOf(document.activeElement as Element) : null;
    if (!last || now.some((key, index) => key !== last?.keys[index])) {
      last = { keys: now, built: build() };
      root.replaceChildren(...last.built.children.filter((child) => child !== null && child !== false));
    }
    last.built.sync?.();
    if (focused !== null && !root.contains(document.activeElement)) refocus(root, focused);
  }, signal);
  return root;
}

/** What tells a control from the others of its panel, and is the same for its successor. */
const identityOf = (control: Element): string =>
  `${control.closest('details')?.querySelector('summary')?.textContent} ${control.ariaLabel ?? control.textContent}`;

/** Gives the keyboard's place to a control's successor, or else to the nearest thing that takes it. */
function refocus(root: HTMLElement, identity: string): void {
  const controls = [...root.querySelectorAll<HTMLElement>(':enabled:not(option, optgroup), summary')];
  const successor = controls.find((control) => identityOf(control) === identity);
  if (!successor?.matches('summary')) successor?.closest('details')?.toggleAttribute('open', true);
  (successor ?? controls[0] ?? root.closest('main'))?.focus({ preventScroll: true });
}

export const hint = (text = ''): HTMLElement => element('p', { class: 'hint' }, text);

/** Hides an element that has no text. */
export function setText(target: HTMLElement, text = ''): void {
  if (target.textContent !== text) target.textContent = text;
  target.hidden = text === '';
}

/** A button that asks for files. It names no types, since phones grey out the files of those that they do not know. */
export function openButton(label: string, role: Role, studio: Studio): HTMLElement {
  const picker = element('input', { type: 'file', multiple: true, hidden: true });
  picker.addEventListener('change', () => {
    openFiles(studio, [...(picker.files ?? [])], role);
    picker.value = '';
  });
  return element(
    'div',
    { class: 'row' },
    button(label, () => picker.click()),
    picker,
  );
}
