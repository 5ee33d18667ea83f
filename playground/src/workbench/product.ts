import { type Mat4, mat4 } from 'trihedron';
import { describe, type Explanation, explain, type Warning } from 'trihedron/explain';
import { element, section } from '../ui/dom.js';
import { factList } from '../ui/facts.js';
import { formatSignificant } from '../ui/format.js';
import { matrixGrid } from '../ui/matrix-grid.js';
import type { Notice } from '../ui/notice.js';
import { withoutRoundoff } from './roundoff.js';
import type { State } from './state.js';
import { activeSteps, foldInto, productOf, type Step, stepKinds, tooLarge } from './steps.js';
import type { Store } from './store.js';

/** Changes cells of the product. No list of steps need give the new matrix, so it takes their place. */
export type EditCells = (first: number, values: readonly number[], gesture?: object) => void;

export function cellEditor(store: Store, notice: Notice): EditCells {
  return (first, values, gesture) => {
    const { steps } = store.state;
    const product = productOf(steps);
    // A gesture that changes nothing must not cost the steps.
    if (!product || values.every((value, index) => value === product[first + index])) return;
    const matrix = mat4.load(product.toSpliced(first, values.length, ...values));
    const on = steps.filter((step) => step.on);
    store.edit(foldInto(steps, matrix), gesture);
    if (on.length > 1 || on.some((step) => step.kind !== 'matrix')) {
      notice.say('The steps are now one matrix, so that its cells can change. Undo brings them back.');
    }
  };
}

const whoseAxes = 'In glTF’s axes. In an engine’s own, x, y and z may change their places and signs.';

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

  const meaning = section('In words', element('p', { class: 'hint' }, whoseAxes), words);
  const undoing = section('Inverse', inverse.element, noInverse);

  // Only the whole product can be edited, so it is shown before a cell is.
  for (const type of ['pointerdown', 'focusin']) {
    grid.element.addEventListener(type, () => store.set({ played: 1 }), true);
  }
  store.watch(['steps', 'played'], (state) => {
    const matrix = productOf(state.steps, state.played);
    formula.textContent = matrix ? formulaOf(state) : tooLarge;
    formula.classList.toggle('caution', !matrix);
    for (const part of [grid.element, facts, meaning, undoing]) part.hidden = !matrix;
    if (!matrix) return;
    const inverted = mat4.tryInvert(matrix);
    grid.show(matrix);
    facts.replaceChildren(factList([['Determinant', formatSignificant(inverted ? mat4.determinant(matrix) : 0)]]));
    words.replaceChildren(...describe(explanationOf(matrix, state.steps)).flatMap(sentence));
    inverse.element.hidden = !inverted;
    noInverse.hidden = Boolean(inverted);
    if (inverted) inverse.show(withoutRoundoff(inverted));
  });

  return [section('Product', formula, grid.element, facts), meaning, undoing];
}

/** Only a matrix that came as cells can have drifted. A slight scale or shear among the steps is meant. */
function explanationOf(matrix: Mat4, steps: readonly Step[]): Explanation {
  const explanation = explain(matrix);
  const isDrift = ({ code }: Warning): boolean => code === 'drifted';
  const canDrift = activeSteps(steps).some(
    ({ kind, values }) => kind === 'matrix' && explain(mat4.load(values)).warnings.some(isDrift),
  );
  return { ...explanation, warnings: explanation.warnings.filter((warning) => canDrift || !isDrift(warning)) };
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
