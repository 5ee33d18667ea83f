import { rangeError } from '../../errors/index.js';
import type { Float32Result, Uint32Result } from '../../types/buffers.js';
import { isIndex, show } from './names.js';

type Numbers = ArrayLike<number>;

/** Exporters write the last row with the rounding of an inverse in single precision. */
const AFFINE_TOLERANCE = 1e-4;

/** Whether the matrix at `at` has 0, 0, 0, 1 for its last row, but for rounding. */
export function hasAffineRow(m: Numbers, at = 0): boolean {
  const error = Math.abs(m[at + 3]) + Math.abs(m[at + 7]) + Math.abs(m[at + 11]) + Math.abs(m[at + 15] - 1);
  return error <= AFFINE_TOLERANCE;
}

/** Copies and checks the fields of a model's parts, one part after another, and names the part in its errors. */
export class Checker {
  readonly #caller: string;
  #kind = '';
  #index = 0;
  #name = '';
  /** Files use one array in many places, which must not multiply the memory or the time. */
  readonly #floats = new Map<Numbers, Float32Result>();
  readonly #indices = new Map<Numbers, { copy: Uint32Result; largest: number }>();

  constructor(caller: string) {
    this.#caller = caller;
  }

  /** Maps a list of parts through `read`, which is also given each part's name. */
  each<Part extends { readonly name?: string }, Result>(
    kind: string,
    parts: readonly Part[] | undefined,
    read: (part: Part, name: string) => Result,
  ): Result[] {
    if (parts === undefined) return [];
    if (!Array.isArray(parts))
      throw rangeError('invalid-model', this.#caller, `each ${kind} must stand in an array.`, { kind });
    return Array.from(parts, (part: Part, index) => {
      this.at(kind, index, String(part?.name ?? ''));
      if (typeof part !== 'object' || part === null) this.fail(`is ${show(part)}, but must be an object`);
      return read(part, this.#name);
    });
  }

  at(kind: string, index: number, name: string): void {
    this.#kind = kind;
    this.#index = index;
    this.#name = name;
  }

  fail(problem: string): never {
    const name = this.#name === '' ? '' : ` (${show(this.#name)})`;
    const details = { kind: this.#kind, index: this.#index, name: this.#name, problem };
    throw rangeError('invalid-model', this.#caller, `${this.#kind} ${this.#index}${name} ${problem}.`, details);
  }

  /** A plain copy of exactly `length` finite numbers. */
  numbers<Result extends readonly number[]>(field: string, values: Numbers, length: number): Result {
    this.length(field, values, length);
    const copy = Array.from(values);
    this.#finite(field, values, copy);
    return copy as unknown as Result;
  }

  /** A copy of finite numbers: exactly `length`, if that is given. */
  floats(field: string, values: Numbers, length?: number): Float32Result {
    this.length(field, values, length);
    let copy = this.#floats.get(values);
    if (!copy) {
      copy = new Float32Array(values);
      this.#finite(field, values, copy);
      this.#floats.set(values, copy);
    }
    return copy;
  }

  /** A copy of affine matrices. */
  matrices(field: string, values: Numbers): Float32Result {
    this.groups(field, values, 16);
    const copy = this.floats(field, values);
    for (let at = 0; at < copy.length; at += 16) {
      if (!hasAffineRow(copy, at)) this.fail(`has ${field} of which number ${at / 16} does not end in 0, 0, 0, 1`);
    }
    return copy;
  }

  /** A copy of whole numbers below `count`, which is how many `things` there are. */
  indices(field: string, values: Numbers, count: number, things: string): Uint32Result {
    this.length(field, values);
    const known = this.#indices.get(values);
    if (known && known.largest < count) return known.copy;
    let largest = -1;
    for (let index = 0; index < values.length; index++) {
      if (!isIndex(values[index], count)) this.index(`${field}[${index}]`, values[index], count, things);
      largest = Math.max(largest, values[index]);
    }
    const copy = new Uint32Array(values);
    this.#indices.set(values, { copy, largest });
    return copy;
  }

  index(field: string, value: unknown, count: number, things: string): number {
    if (isIndex(value, count)) return value;
    return this.fail(`has ${field} = ${show(value)}, which is out of range: the number of ${things} is ${count}`);
  }

  choice<Value>(field: string, value: Value, choices: readonly Value[]): Value {
    if (choices.includes(value)) return value;
    return this.fail(`has ${field} ${show(value)}, which is none of ${choices.map(show).join(', ')}`);
  }

  length(field: string, values: Numbers, length?: number): void {
    if (typeof values !== 'object' || !Number.isInteger(values?.length)) this.fail(`needs an array for ${field}`);
    if (length !== undefined && values.length !== length) {
      this.fail(`has ${values.length} numbers in ${field}, but needs ${length}`);
    }
  }

  /** How many groups of `size` the values make. */
  groups(field: string, values: Numbers, size: number): number {
    this.length(field, values);
    if (values.length % size !== 0) this.fail(`has ${values.length} numbers in ${field}, not a multiple of ${size}`);
    return values.length / size;
  }

  #finite(field: string, values: Numbers, copy: Numbers): void {
    for (let index = 0; index < copy.length; index++) {
      if (!Number.isFinite(copy[index]) || typeof values[index] !== 'number') {
        this.fail(`has ${field}[${index}] = ${show(values[index])}, which is not a finite number`);
      }
    }
  }
}
