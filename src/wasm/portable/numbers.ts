// This folder is arithmetic that AssemblyScript and JavaScript both compile, so a kernel and its twin run the same text
// and give the same bits. It touches no memory: a function takes numbers, and leaves its results in its file's
// variables. Annotate each variable that starts from a literal, or AssemblyScript takes it for an integer.

export function dot(ax: number, ay: number, az: number, bx: number, by: number, bz: number): number {
  return ax * bx + ay * by + az * bz;
}

/** `part / whole`, held between 0 and 1. */
export function share(part: number, whole: number): number {
  return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

/** Quicker than `Math.min` in WebAssembly, which must look for NaN and −0. */
export function least(a: number, b: number): number {
  if (b < a) return b;
  return a;
}

export function greatest(a: number, b: number): number {
  if (b > a) return b;
  return a;
}

/** The largest of three numbers in size. */
export function largest(x: number, y: number, z: number): number {
  return greatest(greatest(Math.abs(x), Math.abs(y)), Math.abs(z));
}
