// This folder is arithmetic that AssemblyScript and JavaScript both compile, so a kernel and its twin run the same text
// and give the same bits. It touches no memory: a function takes numbers, and leaves its results in its file's
// variables. Annotate each variable that starts from a literal, or AssemblyScript takes it for an integer.
import { greatest, least } from './extremes.js';

export { greatest, least };

export function dot(ax: number, ay: number, az: number, bx: number, by: number, bz: number): number {
  return ax * bx + ay * by + az * bz;
}

/** `part / whole`, held between 0 and 1. Nothing of nothing is 0. */
export function share(part: number, whole: number): number {
  return least(1, greatest(0, part / whole));
}

/** The largest of three numbers in size. */
export function largest(x: number, y: number, z: number): number {
  return greatest(greatest(Math.abs(x), Math.abs(y)), Math.abs(z));
}
