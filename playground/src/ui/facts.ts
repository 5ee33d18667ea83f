import { element, prose } from './dom.js';

/** A name and its value. A third entry marks the row that matters now. */
export type Fact = readonly [name: string, value: string, marked?: boolean];

/** Names and values, one pair a line. */
export function factList(facts: readonly Fact[]): HTMLElement {
  const rows = facts.map(([name, value, marked]) =>
    element(
      'div',
      { 'aria-current': marked ? 'true' : undefined },
      element('dt', {}, ...prose(name)),
      element('dd', {}, value),
    ),
  );
  return element('dl', { class: 'facts' }, ...rows);
}
