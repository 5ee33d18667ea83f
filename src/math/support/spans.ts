import { rangeError } from '../../errors/index.js';
import type { Numbers } from './numbers.js';

function refuse(caller: string, array: Numbers, offset: number, count: number): never {
  throw rangeError(
    'out-of-range',
    caller,
    `${count} numbers at offset ${offset} do not fit an array of ${array.length}.`,
    { argument: 'offset', value: offset, count, length: array.length },
  );
}

/** Throws unless `count` numbers can be read at `offset`: a read past the end would give `undefined`. */
export function checkLoad(caller: string, array: Numbers, offset: number, count: number): void {
  if (offset >>> 0 !== offset || !(offset + count <= array.length)) refuse(caller, array, offset, count);
}

/** Throws unless `count` numbers can be written at `offset`: a plain array grows, but a typed one would drop them. */
export function checkStore(caller: string, array: Numbers, offset: number, count: number): void {
  checkLoad(caller, array, offset, Array.isArray(array) && offset <= array.length ? 0 : count);
}
