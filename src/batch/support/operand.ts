import { rangeError } from '../../errors/index.js';
import type { Strided } from '../array-types.js';
import { checkAttached, describe, FLOAT32, kindOf, type NumberArray, refuseType, STRIDED, widthOf } from './kinds.js';

// What a call does with an operand.
export const INPUT = 0;
export const OUTPUT = 1;
/** An input that is read in any order, and so is never cut into pieces. */
export const TABLE = 2;

/** One array argument of the call in progress: `count` rows of `size` numbers. They are reused from call to call. */
export class Operand {
  name = '';
  role = INPUT;
  /** `null` between calls, so that no array is kept alive. */
  array = null as unknown as NumberArray;
  kind = 0;
  /** Bytes a number. */
  width = 0;
  size = 0;
  count = 0;
  /** In numbers, as `stride` is. */
  offset = 0;
  stride = 0;
  /** The whole array's. */
  length = 0;
  /** Where the first row lies in the memory that the call runs in, or 0 if it lies outside. */
  address = 0;
  /** Where its pieces are staged, or 0 if kernels use it in place. */
  slot = 0;
  /** An input whose slot this output may take, since the kernel works in place. */
  partner: Operand | null = null;
  /** False for an input that its function knows to be safe from the outputs. */
  spoilable = true;

  /** Takes `value` as rows of `size` numbers, or throws. */
  describe(caller: string, name: string, role: number, value: unknown, size: number, accepts: number): void {
    this.name = name;
    this.role = role;
    this.size = size;
    this.partner = null;
    this.spoilable = true;
    // The commonest case has code to itself: a property read that has seen five types of array is slow.
    if (value instanceof Float32Array && accepts & FLOAT32) this.#pack(caller, value, FLOAT32, value.length);
    else this.#describeOther(caller, value, accepts);
  }

  /** Replaces the array by a copy of the part in use. */
  detach(): void {
    this.array = this.array.slice(this.offset, this.offset + this.span(this.count));
    this.length = this.array.length;
    this.offset = 0;
  }

  /** The numbers from the start of a row to the end of the last of `rows`. */
  span(rows: number): number {
    return rows === 0 ? 0 : (rows - 1) * this.stride + this.size;
  }

  #pack(caller: string, array: NumberArray, kind: number, length: number): void {
    if (length === 0) checkAttached(caller, this.name, array);
    const count = Math.floor(length / this.size);
    if (count * this.size !== length) {
      throw rangeError(
        'wrong-length',
        caller,
        `${this.name} has length ${length}, which is not a multiple of ${this.size}.`,
        { argument: this.name, length },
      );
    }
    this.array = array;
    this.kind = kind;
    this.width = widthOf(kind);
    this.length = length;
    this.count = count;
    this.offset = 0;
    this.stride = this.size;
  }

  #describeOther(caller: string, value: unknown, accepts: number): void {
    const kind = kindOf(value);
    if (kind & accepts) this.#pack(caller, value as NumberArray, kind, (value as NumberArray).length);
    else if (accepts & STRIDED && (value as Strided)?.array) this.#spread(caller, value as Strided, accepts);
    else refuseType(caller, this.name, value, accepts);
  }

  #spread(caller: string, { array, offset = 0, stride, count }: Strided, accepts: number): void {
    const kind = kindOf(array);
    if (!(kind & accepts)) refuseType(caller, `${this.name}.array`, array, accepts - STRIDED);
    const { length } = array;
    if (length === 0) checkAttached(caller, this.name, array);
    this.#checkField(caller, 'stride', stride, this.size, Infinity);
    this.#checkField(caller, 'offset', offset, 0, length === 0 ? stride : length);
    const fitting = Math.max(0, Math.floor((length - offset - this.size) / stride) + 1);
    if (count !== undefined) {
      this.#checkField(caller, 'count', count, 0, fitting);
    } else if (offset + fitting * stride < length) {
      throw rangeError(
        'wrong-length',
        caller,
        `${this.name}.array has length ${length}, and ends in the middle of a vertex.`,
        { argument: `${this.name}.array`, length },
      );
    }
    this.array = array;
    this.kind = kind;
    this.width = widthOf(kind);
    this.length = length;
    this.count = count ?? fitting;
    this.offset = offset;
    // One row has no stride to speak of, and a kernel's arguments are 32 bits wide.
    this.stride = this.count > 1 ? stride : this.size;
  }

  #checkField(caller: string, field: string, value: number, least: number, most: number): void {
    if (Number.isInteger(value) && value >= least && value <= most) return;
    const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
    throw rangeError(
      'out-of-range',
      caller,
      `${this.name}.${field} is ${describe(value)}, but must be a whole number ${range}.`,
      { argument: `${this.name}.${field}`, value },
    );
  }
}

function startOf(operand: Operand): number {
  return operand.array.byteOffset + operand.offset * operand.width;
}

/** Whether two operands may share a byte. Fields of one interleaved buffer do not. */
export function overlap(a: Operand, b: Operand): boolean {
  if (a.count === 0 || b.count === 0) return false;
  const gap = startOf(b) - startOf(a);
  if (gap >= a.span(a.count) * a.width || -gap >= b.span(b.count) * b.width) return false;
  const step = a.stride * a.width;
  if (step === b.stride * b.width) {
    const place = ((gap % step) + step) % step;
    if (place >= a.size * a.width && place + b.size * b.width <= step) return false;
  }
  // Last, since reading a buffer costs more than all of the above.
  return a.array === b.array || a.array.buffer === b.array.buffer;
}

/** Of two operands that overlap, whether each row of one is the same bytes as that row of the other. */
export function coincide(a: Operand, b: Operand): boolean {
  return startOf(a) === startOf(b) && a.width === b.width && a.size === b.size && a.stride === b.stride;
}
