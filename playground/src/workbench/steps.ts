import { type Mat4, mat4, radians, type Vec3, vec3 } from 'trihedron';
import { formatSignificant } from '../ui/format.js';
import { cleanProduct, withoutRoundoff } from './roundoff.js';

export type StepKind = 'move' | 'turn' | 'scale' | 'shear' | 'mirror' | 'matrix';

export interface Step {
  readonly kind: StepKind;
  /** As many as its kind's `initial` has. */
  readonly values: readonly number[];
  readonly on: boolean;
}

export const maxSteps = 64;

interface KindRules {
  readonly title: string;
  /** The name of each value. A raw matrix has none. */
  readonly fields: readonly string[];
  readonly initial: readonly number[];
  /** The step's matrix when `part` of it, from 0 to 1, has happened. */
  matrix(values: readonly number[], part: number): Mat4;
  /** Why these values mean nothing, if so. */
  problem?(values: readonly number[]): string | null;
  /** The call that builds it, given its values as text. */
  code(values: readonly string[]): string;
}

const first3 = (values: readonly number[]): Vec3 => vec3.load(values);
const isZero = (values: readonly number[]): boolean => vec3.length(first3(values)) === 0;

export const stepKinds: Readonly<Record<StepKind, KindRules>> = {
  move: {
    title: 'Move',
    fields: ['x', 'y', 'z'],
    initial: [1, 0, 0],
    matrix: (values, part) => mat4.translation(vec3.multiplyScalar(first3(values), part)),
    code: (values) => `mat4.translation([${values.join(', ')}])`,
  },
  turn: {
    title: 'Turn',
    fields: ['axis x', 'axis y', 'axis z', 'degrees'],
    initial: [0, 1, 0, 45],
    matrix: (values, part) => mat4.fromAxisAngle(first3(values), radians((values[3] * part) % 360)),
    problem: (values) => (isZero(values) ? 'An axis of zero length points nowhere.' : null),
    code: ([x, y, z, angle]) => `mat4.fromAxisAngle([${x}, ${y}, ${z}], radians(${angle}))`,
  },
  scale: {
    title: 'Scale',
    fields: ['x', 'y', 'z'],
    initial: [1.5, 1, 1],
    matrix: (values, part) => blend(mat4.scaling(first3(values)), part),
    code: (values) => `mat4.scaling([${values.join(', ')}])`,
  },
  shear: {
    title: 'Shear',
    fields: ['x by y', 'x by z', 'y by z'],
    initial: [0.5, 0, 0],
    matrix: (values, part) => blend(mat4.shearing(first3(values)), part),
    code: (values) => `mat4.shearing([${values.join(', ')}])`,
  },
  mirror: {
    title: 'Mirror',
    fields: ['normal x', 'normal y', 'normal z', 'd'],
    initial: [1, 0, 0, 0],
    matrix: (values, part) => blend(mat4.reflection(values), part),
    problem: (values) => (isZero(values) ? 'A plane needs a normal that is not zero.' : null),
    code: (values) => `mat4.reflection([${values.join(', ')}])`,
  },
  matrix: {
    title: 'Matrix',
    fields: [],
    initial: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
    matrix(values, part) {
      const whole = mat4.load(values);
      // Blending the cells of a turn would shrink the model on its way.
      return part < 1 && mat4.isAffine(whole) ? mat4.interpolate(mat4.identity(), whole, part) : blend(whole, part);
    },
    code: (values) => `mat4.load([${values.join(', ')}])`,
  },
};

function blend(whole: Mat4, part: number): Mat4 {
  return mat4.add(mat4.multiplyScalar(mat4.identity(), 1 - part), mat4.multiplyScalar(whole, part));
}

export function problemOf({ kind, values }: Step): string | null {
  return stepKinds[kind].problem?.(values) ?? null;
}

/** The steps that take part in the product. */
export function activeSteps(steps: readonly Step[]): Step[] {
  return steps.filter((step) => step.on && problemOf(step) === null);
}

/** The step that is under way when `played` of them all, from 0 to 1, has happened. None is at either end. */
export function stepUnderWay(steps: readonly Step[], played: number): Step | undefined {
  const active = activeSteps(steps);
  return played < 1 ? active[Math.ceil(played * active.length) - 1] : undefined;
}

/** Beyond this the library promises nothing, and products of cells overflow a GPU's floats. */
export const largest = 1e30;
export const tooLarge = `A number in the product passes ${formatSignificant(largest)}, so it cannot be shown or copied.`;

export const isWithinRange = (values: readonly number[]): boolean =>
  values.every((value) => Math.abs(value) <= largest);

/** The product of the steps, which happen one after another as `played` runs from 0 to 1. `null` if it is too large. */
export function productOf(steps: readonly Step[], played = 1): Mat4 | null {
  const active = activeSteps(steps);
  let product = mat4.identity();
  for (const [index, { kind, values }] of active.entries()) {
    const part = Math.min(played * active.length - index, 1);
    if (!isWithinRange(values)) return null;
    if (part > 0) product = cleanProduct(withoutRoundoff(stepKinds[kind].matrix(values, part)), product);
    if (!isWithinRange(product)) return null;
  }
  return product;
}

/** `matrix` as one step in place of all that are on. Those that are off are kept. */
export function foldInto(steps: readonly Step[], matrix: Mat4): Step[] {
  const at = Math.max(
    steps.findIndex((step) => step.on),
    0,
  );
  const kept = steps.filter((step) => !step.on).slice(0, maxSteps - 1);
  return kept.toSpliced(at, 0, { kind: 'matrix', values: matrix, on: true });
}
