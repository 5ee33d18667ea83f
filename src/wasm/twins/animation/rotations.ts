// The twin of kernels/animation/rotations.ts, which has the laws, for one lane. A place is an element of `numbers`.

function sumSeries(t: number, gap: number): number {
  let sum = t;
  for (let index = 1, term = t, odd = gap, even = gap * gap; index === 1 || odd > 1e-17; index += 2) {
    const first = term * ((index * index - (t + t) * (t + t)) / (index * (index + 0.5)));
    term = first * (((index + 1) * (index + 1) - (t + t) * (t + t)) / ((index + 1) * (index + 1.5)));
    sum += first * odd + term * even;
    odd *= gap * gap;
    even *= gap * gap;
  }
  return sum;
}

export function slerpToward(numbers: Float64Array, a: number, b: number, t: number): void {
  const product = (index: number) => numbers[a + index] * numbers[b + index];
  const dot = product(0) + product(2) + (product(1) + product(3));
  const halfCosine = Math.sqrt(Math.abs(dot) * 0.5 + 0.5);
  const gap = Math.max(0, 0.5 - halfCosine * 0.5);
  const from = sumSeries(1 - t, gap) / halfCosine;
  const to = sumSeries(t, gap) / (dot < 0 ? -halfCosine : halfCosine);
  for (let index = 0; index < 4; index++) numbers[a + index] = numbers[a + index] * from + numbers[b + index] * to;
}

export function multiplyQuaternions(numbers: Float64Array, a: number, side: number, b: number, out: number): void {
  const [x, y, z, w] = [numbers[a] * side, numbers[a + 1] * side, numbers[a + 2] * side, numbers[a + 3]];
  const [bx, by, bz, bw] = [numbers[b], numbers[b + 1], numbers[b + 2], numbers[b + 3]];
  numbers[out] = w * bx + x * bw + (y * bz - z * by);
  numbers[out + 1] = w * by - x * bz + (y * bw + z * bx);
  numbers[out + 2] = w * bz + x * by - (y * bx - z * bw);
  numbers[out + 3] = w * bw - x * bx - (y * by + z * bz);
}
