// The kernels are compiled with kernels/portable/extremes.ts in this file's place. It gives the same bits.

export function least(a: number, b: number): number {
  if (b < a) return b;
  return a;
}

export function greatest(a: number, b: number): number {
  if (a < b) return b;
  return a;
}
