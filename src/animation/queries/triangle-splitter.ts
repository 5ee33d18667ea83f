import type { ModelMesh } from '../model/model-types.js';

const BINS = 8;

/** Splits a mesh's triangles where the halves' boxes have the least area, each counted once for every triangle in it. */
export class TriangleSplitter {
  /** Each split reorders a range of them. */
  readonly triangles: Uint32Array;
  /** The two corners of each triangle's box. */
  readonly #boxes: Float32Array;
  /** A box for each bin, and then one that grows through them. */
  readonly #bins = new Float64Array((BINS + 1) * 6);
  readonly #counts = new Uint32Array(BINS);
  readonly #lowerCosts = new Float64Array(BINS);

  constructor({ indices, attributes: { positions } }: ModelMesh) {
    this.triangles = new Uint32Array(indices.length / 3).map((_, triangle) => triangle);
    this.#boxes = new Float32Array(indices.length * 2);
    for (let first = 0; first < indices.length; first += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[indices[first] * 3 + axis];
        const b = positions[indices[first + 1] * 3 + axis];
        const c = positions[indices[first + 2] * 3 + axis];
        this.#boxes[first * 2 + axis] = Math.min(a, b, c);
        this.#boxes[first * 2 + 3 + axis] = Math.max(a, b, c);
      }
    }
  }

  /** Gives where the second half of a range begins. Neither half is empty. */
  split(start: number, end: number): number {
    const { triangles } = this;
    let best = { cost: Infinity, axis: 0, low: 0, scale: 0, bin: 0 };
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let at = start; at < end; at++) {
        low = Math.min(low, this.#placeOf(triangles[at], axis));
        high = Math.max(high, this.#placeOf(triangles[at], axis));
      }
      if (high === low) continue;
      const scale = (BINS - 0.01) / (high - low);
      this.#fillBins(start, end, axis, low, scale);
      this.#sumCosts(0, 1, (bin, cost) => {
        this.#lowerCosts[bin] = cost;
      });
      this.#sumCosts(BINS - 1, -1, (bin, upperCost) => {
        const cost = this.#lowerCosts[bin - 1] + upperCost;
        if (cost < best.cost) best = { cost, axis, low, scale, bin };
      });
    }
    if (best.cost === Infinity) return (start + end) >>> 1;

    let middle = start;
    for (let at = start; at < end; at++) {
      const triangle = triangles[at];
      if ((this.#placeOf(triangle, best.axis) - best.low) * best.scale >= best.bin) continue;
      triangles[at] = triangles[middle];
      triangles[middle++] = triangle;
    }
    return middle;
  }

  /** Twice the middle of a triangle's box. */
  #placeOf(triangle: number, axis: number): number {
    return this.#boxes[triangle * 6 + axis] + this.#boxes[triangle * 6 + 3 + axis];
  }

  #fillBins(start: number, end: number, axis: number, low: number, scale: number): void {
    for (let bin = 0; bin < BINS; bin++) this.#empty(bin);
    this.#counts.fill(0);
    for (let at = start; at < end; at++) {
      const triangle = this.triangles[at];
      const bin = ((this.#placeOf(triangle, axis) - low) * scale) | 0;
      this.#counts[bin]++;
      this.#grow(bin, this.#boxes, triangle * 6);
    }
  }

  /** Tells the cost of the bins from `first` to each other but the furthest. The bins at both ends hold a triangle. */
  #sumCosts(first: number, step: number, tell: (bin: number, cost: number) => void): void {
    const bins = this.#bins;
    const sum = BINS * 6;
    this.#empty(BINS);
    for (let bin = first, count = 0; bin !== first + step * (BINS - 1); bin += step) {
      this.#grow(BINS, bins, bin * 6);
      count += this.#counts[bin];
      const [x, y, z] = [bins[sum + 3] - bins[sum], bins[sum + 4] - bins[sum + 1], bins[sum + 5] - bins[sum + 2]];
      tell(bin, (x * y + y * z + z * x) * count);
    }
  }

  #empty(bin: number): void {
    for (let cell = 0; cell < 6; cell++) this.#bins[bin * 6 + cell] = cell < 3 ? Infinity : -Infinity;
  }

  #grow(bin: number, boxes: Float32Array | Float64Array, at: number): void {
    const bins = this.#bins;
    for (let axis = 0, low = bin * 6; axis < 3; axis++, low++) {
      if (boxes[at + axis] < bins[low]) bins[low] = boxes[at + axis];
      if (boxes[at + 3 + axis] > bins[low + 3]) bins[low + 3] = boxes[at + 3 + axis];
    }
  }
}
