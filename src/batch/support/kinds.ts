import { rangeError, typeError } from '../../errors/index.js';
import type { KernelMemory } from '../../wasm/memory.js';

export type NumberArray = Float32Array | Float64Array | Uint16Array | Int32Array | Uint32Array;

// The types of array, as bits, so that a sum of them says what an argument accepts.
export const FLOAT32 = 1;
export const FLOAT64 = 2;
export const UINT16 = 4;
export const INT32 = 8;
export const UINT32 = 16;
/** Accepted beside the types above: `{ array, offset, stride }`. */
export const STRIDED = 32;

const NAMES = ['Float32Array', 'Float64Array', 'Uint16Array', 'Int32Array', 'Uint32Array'];

/** The bit of an array's type, or 0 for anything else. */
export function kindOf(value: unknown): number {
  if (value instanceof Float32Array) return FLOAT32;
  if (value instanceof Uint32Array) return UINT32;
  if (value instanceof Uint16Array) return UINT16;
  if (value instanceof Int32Array) return INT32;
  if (value instanceof Float64Array) return FLOAT64;
  // An array from another frame is an instance of none of ours.
  const index = ArrayBuffer.isView(value) ? NAMES.indexOf((value as NumberArray)[Symbol.toStringTag]) : -1;
  return index < 0 ? 0 : 1 << index;
}

/** The bytes of each number. */
export function widthOf(kind: number): number {
  if (kind === FLOAT64) return 8;
  return kind === UINT16 ? 2 : 4;
}

export function viewOf(memory: KernelMemory, kind: number): NumberArray {
  if (kind === FLOAT32) return memory.float32;
  if (kind === UINT32) return memory.uint32;
  if (kind === UINT16) return memory.uint16;
  return kind === INT32 ? memory.int32 : memory.float64;
}

export function createArray(kind: number, length: number): NumberArray {
  return new [Float32Array, Float64Array, Uint16Array, Int32Array, Uint32Array][Math.log2(kind)](length);
}

const withArticle = (name: string): string => `${/^[AIO]/.test(name) ? 'an' : 'a'} ${name}`;

/** What a value is, for a message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'a plain array' : withArticle(Object.prototype.toString.call(value).slice(8, -1));
}

export function refuseType(caller: string, name: string, value: unknown, accepts: number): never {
  const names = NAMES.filter((_, index) => accepts & (1 << index)).map(withArticle);
  const strided = accepts & STRIDED ? ', alone or as { array, offset, stride }' : '';
  throw typeError('wrong-type', caller, `${name} is ${describe(value)}, but must be ${names.join(' or ')}${strided}.`, {
    argument: name,
  });
}

/** Throws if an empty array is so because its buffer was transferred, or its WebAssembly memory grew. */
export function checkAttached(caller: string, name: string, array: NumberArray): void {
  try {
    array.at(0);
  } catch {
    throw typeError(
      'invalid-state',
      caller,
      `the buffer of ${name} is detached: it was transferred, or its memory grew.`,
      { argument: name },
    );
  }
}

/** Throws unless `value` is a list of `length` items. */
export function checkLength(
  caller: string,
  name: string,
  value: ArrayLike<unknown>,
  length: number,
  what: string,
): void {
  if (value?.length === length) return;
  if (value?.length === 0 && kindOf(value)) checkAttached(caller, name, value as NumberArray);
  if (typeof value?.length !== 'number')
    throw typeError('wrong-type', caller, `${name} is ${describe(value)}, but must be ${what}.`, { argument: name });
  throw rangeError('wrong-length', caller, `${name} has length ${value.length}, but must be ${what}.`, {
    argument: name,
    length: value.length,
    expected: length,
  });
}
