import { button, checkbox, iconButton, setEnabled } from '../ui/controls.js';
import { element, section } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { matrixGrid } from '../ui/matrix-grid.js';
import { numberField } from '../ui/number-field.js';
import type { State } from './state.js';
import { maxSteps, problemOf, type Step, type StepKind, stepKinds, stepUnderWay } from './steps.js';
import type { Store } from './store.js';

interface Card {
  readonly element: HTMLElement;
  readonly kind: StepKind;
  show(state: State): void;
}

/** The list of steps, with the buttons that add to it. */
export function stepList(store: Store): HTMLElement {
  const list = element('ol', { class: 'steps' });
  const cards: Card[] = [];

  /** Cards stay where they are while their steps move, so the keyboard must follow the step. */
  function focus(index: number, selector: string): void {
    const card = cards[Math.min(index, cards.length - 1)]?.element;
    (card?.querySelector<HTMLElement>(`${selector}:enabled`) ?? card?.querySelector('input') ?? adders[0]).focus();
  }

  const adders = Object.entries(stepKinds).map(([kind, { title, initial }]) => {
    const add = (): void => store.edit([...store.state.steps, { kind: kind as StepKind, values: initial, on: true }]);
    const adder = button([icon('plus'), title], add);
    adder.ariaLabel = `Add a step: ${title}`;
    return adder;
  });

  store.watch(['steps', 'played'], (state) => {
    const focused = cards.findIndex((card) => card.element.contains(document.activeElement));
    for (const card of cards.splice(state.steps.length)) card.element.remove();
    for (const [index, { kind }] of state.steps.entries()) {
      if (cards[index]?.kind !== kind) {
        const card = stepCard(store, index, kind, focus);
        if (cards[index]) cards[index].element.replaceWith(card.element);
        else list.append(card.element);
        cards[index] = card;
      }
      cards[index].show(state);
    }
    for (const adder of adders) setEnabled(adder, state.steps.length < maxSteps);
    if (focused >= 0 && !list.contains(document.activeElement)) focus(focused, 'input');
  });

  return section(
    'Steps, as they happen',
    list,
    element('div', { class: 'adders' }, ...adders),
    element('p', { class: 'hint' }, 'Type in any number, or drag it sideways.'),
  );
}

function stepCard(store: Store, index: number, kind: StepKind, focus: (at: number, selector: string) => void): Card {
  const name = `Step ${index + 1}`;
  const change = (part: Partial<Step>, gesture?: object): void => {
    const { steps } = store.state;
    store.edit(steps.with(index, { ...steps[index], ...part }), gesture);
  };
  const editValue = (at: number, value: number, gesture?: object): void =>
    change({ values: store.state.steps[index].values.with(at, value) }, gesture);
  const shift = (by: number, selector: string): void => {
    const { steps } = store.state;
    store.edit(steps.with(index, steps[index + by]).with(index + by, steps[index]));
    focus(index + by, selector);
  };

  const on = checkbox(`${index + 1}. ${stepKinds[kind].title}`, true, (checked) => change({ on: checked }));
  const earlier = iconButton('up', `${name}: earlier`, () => shift(-1, 'button:nth-of-type(1)'));
  const later = iconButton('down', `${name}: later`, () => shift(1, 'button:nth-of-type(2)'));
  const remove = iconButton('close', `${name}: remove`, () => {
    store.edit(store.state.steps.toSpliced(index, 1));
    focus(index, 'button:nth-of-type(3)');
  });
  const values =
    kind === 'matrix' ? matrixGrid(name, { edit: editValue }) : fieldRow(name, stepKinds[kind].fields, editValue);
  const problem = element('p', { class: 'hint caution' });
  const header = element('header', {}, on.element, earlier, later, remove);
  const card = element('li', { class: 'step' }, header, values.element, problem);

  return {
    element: card,
    kind,
    show({ steps, played }) {
      const step = steps[index];
      const reason = problemOf(step);
      on.value = step.on;
      values.show(step.values);
      earlier.disabled = index === 0;
      later.disabled = index === steps.length - 1;
      problem.hidden = reason === null;
      problem.textContent = reason && `${reason} This step is left out.`;
      card.classList.toggle('off', !step.on);
      card.classList.toggle('playing', stepUnderWay(steps, played) === step);
    },
  };
}

function fieldRow(
  name: string,
  labels: readonly string[],
  edit: (at: number, value: number, gesture?: object) => void,
) {
  const fields = labels.map((label, at) =>
    numberField(`${name}, ${label}`, label === 'degrees' ? 1 : 0.05, (value, gesture) => edit(at, value, gesture)),
  );
  const labelled = fields.map((field, at) => element('label', {}, labels[at], field.element));
  return {
    element: element('div', { class: 'fields' }, ...labelled),
    show(values: readonly number[]) {
      for (const [at, field] of fields.entries()) field.show(values[at]);
    },
  };
}
