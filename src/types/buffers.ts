// From TypeScript 5.7 a bare `Float32Array` may lie in shared memory, and WebGPU's `writeBuffer` refuses it. What
// `slice` returns never does, and can be named in older versions too.

/** A `Float32Array` that the library made, and that is not in shared memory. */
export type Float32Result = ReturnType<Float32Array['slice']>;
/** A `Float64Array` that the library made, and that is not in shared memory. */
export type Float64Result = ReturnType<Float64Array['slice']>;
/** An `Int32Array` that the library made, and that is not in shared memory. */
export type Int32Result = ReturnType<Int32Array['slice']>;
/** A `Uint8Array` that the library made, and that is not in shared memory. */
export type Uint8Result = ReturnType<Uint8Array['slice']>;
/** A `Uint16Array` that the library made, and that is not in shared memory. */
export type Uint16Result = ReturnType<Uint16Array['slice']>;
/** A `Uint32Array` that the library made, and that is not in shared memory. */
export type Uint32Result = ReturnType<Uint32Array['slice']>;
