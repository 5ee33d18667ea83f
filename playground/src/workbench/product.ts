import { type Mat4, mat4 } from 'trihedron';
import { describe, explain } from 'trihedron/explain';
import { element, section } from '../ui/dom.js';
import { factList } from '../ui/facts.js';
import { formatSignificant } from '../ui/format.js';
import { matrixGrid } from '../ui/matrix-grid.js';
import type { Notice } from '../ui/notice.js';
import { withoutRoundoff } from './code.js';
import type { State, Store } from './state.js';
import { activeSteps, foldInto, largest, productOf, stepKinds } from './steps.js';

const tooLarge = `A number in the product passes ${formatSignificant(largest)}, so the identity is shown instead.`;

/** The matrix that the page shows: the product of as much as has been played. */
export function shownMatrix({ steps, played }: State): Mat4 {
  return withoutRoundoff(productOf(steps, played) ?? mat4.identity());
}

/** Changes cells of the product. No list of steps need give the new matrix, so it takes their place. */
export type EditCells = (first: number, values: readonly number[], gesture?: object) => void;

export function cellEditor(store: Store, notice: Notice): EditCells {
  return (first, values, gesture) => {
    const { steps } = store.state;
    const matrix = mat4.load(shownMatrix(store.state).toSpliced(first, values.length, ...values));
    const on = steps.filter((step) => step.on);
    store.edit(foldInto(steps, matrix), gesture);
    if (on.length > 1 || on.some((step) => step.kind !== 'matrix')) {
      notice.say('The steps are now one matrix, so that its cells can change. Undo brings them back.');
    }
  };
}

/** The product, what it does in words, and its inverse. */
export function productSections(store: Store, editCells: EditCells): HTMLElement[] {
  const formula = element('p', { class: 'hint' });
  const grid = matrixGrid('Product', { edit: (index, value, gesture) => editCells(index, [value], gesture) });
  const facts = element('div');
  const words = element('div', { class: 'sentences' });
  const inverse = matrixGrid('Inverse', { headings: null, format: formatSignificant });
  const noInverse = element(
    'p',
    { class: 'hint' },
    'There is none. The matrix flattens space, which cannot be undone.',
  );

  store.watch(['steps', 'played'], (state) => {
    const matrix = shownMatrix(state);
    const inverted = mat4.tryInvert(matrix);
    formula.textContent = productOf(state.steps, state.played) ? formulaOf(state) : tooLarge;
    grid.show(matrix);
    facts.replaceChildren(factList([['Determinant', formatSignificant(mat4.determinant(matrix))]]));
    words.replaceChildren(...describe(explain(matrix)).flatMap(sentence));
    inverse.element.hidden = !inverted;
    noInverse.hidden = Boolean(inverted);
    if (inverted) inverse.show(withoutRoundoff(inverted));
  });

  return [
    section('Product', formula, grid.element, facts),
    section('In words', words),
    section('Inverse', inverse.element, noInverse),
  ];
}

/** One line of a description, with its subject in bold. What the page shows elsewhere, or is absent, is left out. */
function sentence(line: string, index: number): HTMLElement[] {
  if (index === 0) return [element('p', {}, line)];
  if (line.startsWith(' ')) return [element('p', { class: 'hint detail' }, line.trim())];
  const [, subject, rest] = /^([^:]*:?)(.*)$/.exec(line) ?? [];
  if (subject === 'Determinant:' || rest === ' none') return [];
  return [element('p', { class: subject === 'Warning:' && 'caution' }, element('strong', {}, subject), rest)];
}

function formulaOf({ steps, played }: State): string {
  const factors = activeSteps(steps).map(({ kind }) => stepKinds[kind].title);
  if (factors.length === 0) return 'With no steps, the identity.';
  const product = factors.reverse().join(' · ');
  if (played < 1) return `${product}, ${Math.round(played * 100)}% of the way.`;
  return factors.length > 1 ? `${product}. The rightmost acts first.` : `${product} alone.`;
}
