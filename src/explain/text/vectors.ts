import { textError } from './errors.js';
import { type Group, joined, listOfGroups, readGroups } from './groups.js';
import { orderOfParts } from './labels.js';
import { inNamedOrder } from './rows.js';
import { tidy } from './tidy.js';

/** A vector's or a quaternion's numbers. They are in the order x, y, z, w if `isOrdered`, and else as they were printed. */
export interface Parts {
  numbers: number[];
  isOrdered: boolean;
}

export function partsOf({ lists, numbers, commented }: Group): Parts {
  const named = inNamedOrder(lists.flatMap(({ items }) => items));
  // GLM and USD print a quaternion as w and then a vector.
  const isNested = lists.map(({ items }) => items.length).join() === '1,3';
  const order = isNested ? 'wxyz' : numbers.length > 4 ? undefined : orderOfParts(commented, numbers.length);
  if (named !== null || order === undefined) return { numbers: named ?? numbers, isOrdered: named !== null };
  return { numbers: numbers.map((_, part) => numbers[order.indexOf('xyzw'[part])]), isOrdered: true };
}

export function isQuaternion({ numbers, role, label }: Group): boolean {
  return (
    numbers.length === 4 &&
    (role ?? 'rotation') === 'rotation' &&
    !/axis\W?angle|angle\W?axis/i.test(label.replaceAll('_', ''))
  );
}

/** Throws for four numbers far from unit length, which are an axis and an angle, a colour or the wrong columns. */
export function checkedRotation(numbers: number[]): number[] {
  const length = Math.hypot(...numbers);
  if (Math.abs(length - 1) <= 0.1) return numbers;
  const fault = `(${numbers.join(', ')}) has length ${Number(length.toPrecision(4))}, so it is no rotation's quaternion.`;
  throw textError('out-of-range', fault, { value: numbers });
}

/** The one vector (3) or quaternion (4) that a pasted text holds, alone or as a part of a pose. The count may be wrong. */
export function readParts(pasted: string, count: 3 | 4): Parts {
  const groups = readGroups(tidy(pasted));
  const isVector = ({ numbers, role }: Group): boolean =>
    numbers.length === 3 && (role ?? 'translation') === 'translation';
  const fits = count === 4 ? isQuaternion : isVector;
  const labelled = groups.filter((group) => group.role !== undefined && fits(group));
  if (labelled.length === 1) return partsOf(labelled[0]);
  const all = { ...joined(groups), role: groups.find(({ role }) => role)?.role };
  if (all.numbers.length === count && !fits(all)) {
    const wanted = count === 4 ? 'a quaternion' : 'a vector: angles and scales convert by other rules';
    throw textError('unsupported', `the text holds ${listOfGroups(groups)}, which by its label is not ${wanted}.`);
  }
  return partsOf(all);
}
