/** An order is made anew when its neighbours have drifted this many times as far apart, or after so many uses. */
const MOST_DRIFT = 1.5;
const MOST_USES = 64;

/**
 * Puts boxes in an order in which each half, each quarter and so on lies close together. Any order gives a query the
 * same answer, so one is used again for as long as it is good.
 */
export class BoxOrder {
  #order = new Uint32Array(0);
  #centers = new Float64Array(0);
  #sortedSpread = 0;
  #uses = 0;
  #seed = 1;

  /** The result holds until the next call. `leaves`, a power of two, is how many runs it will be cut into. */
  arrange(boxes: Float64Array, count: number, leaves: number): Uint32Array {
    if (count !== this.#order.length) {
      this.#order = new Uint32Array(count).map((_, index) => index);
      this.#centers = new Float64Array(count * 3);
      this.#uses = MOST_USES;
    }
    const centers = this.#centers;
    for (let index = 0; index < count; index++) {
      for (let axis = 0; axis < 3; axis++) {
        // The sides of an empty box sum to NaN.
        centers[index * 3 + axis] = boxes[index * 6 + axis] + boxes[index * 6 + axis + 3] || 0;
      }
    }
    if (++this.#uses > MOST_USES || this.#spread() > MOST_DRIFT * this.#sortedSpread) {
      this.#sort(0, leaves, count / leaves);
      this.#sortedSpread = this.#spread();
      this.#uses = 0;
    }
    return this.#order;
  }

  /** The length of a walk through the centres in their order. */
  #spread(): number {
    const order = this.#order;
    const centers = this.#centers;
    let sum = 0;
    for (let at = 1; at < order.length; at++) {
      for (let axis = 0; axis < 3; axis++) {
        sum += Math.abs(centers[order[at] * 3 + axis] - centers[order[at - 1] * 3 + axis]);
      }
    }
    return sum;
  }

  /** Halves the boxes of a run of leaves across their widest axis, and each half in turn. */
  #sort(firstLeaf: number, leaves: number, perLeaf: number): void {
    if (leaves === 1) return;
    const half = leaves >>> 1;
    const start = Math.floor(firstLeaf * perLeaf);
    const end = Math.floor((firstLeaf + leaves) * perLeaf);
    this.#select(start, end, Math.floor((firstLeaf + half) * perLeaf), this.#widestAxis(start, end));
    this.#sort(firstLeaf, half, perLeaf);
    this.#sort(firstLeaf + half, half, perLeaf);
  }

  #widestAxis(start: number, end: number): number {
    const order = this.#order;
    const centers = this.#centers;
    let widest = 0;
    let width = 0;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = start; at < end; at++) {
        const center = centers[order[at] * 3 + axis];
        if (center < low) low = center;
        if (center > high) high = center;
      }
      if (high - low > width) {
        widest = axis;
        width = high - low;
      }
    }
    return widest;
  }

  /** Hoare's selection: afterwards no centre before `middle` lies beyond one from there on. */
  #select(start: number, end: number, middle: number, axis: number): void {
    const order = this.#order;
    const centers = this.#centers;
    for (let first = start, last = end - 1; first < last; ) {
      // Scenes are often laid out in patterns, which a fixed choice of pivot could meet at its worst.
      this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) & 0x3fffffff;
      const pivot = centers[order[first + ((this.#seed >>> 6) % (last - first + 1))] * 3 + axis];
      let low = first;
      let high = last;
      while (low <= high) {
        while (centers[order[low] * 3 + axis] < pivot) low++;
        while (centers[order[high] * 3 + axis] > pivot) high--;
        if (low > high) break;
        const item = order[low];
        order[low++] = order[high];
        order[high--] = item;
      }
      if (middle <= high) last = high;
      else if (middle >= low) first = low;
      else return;
    }
  }
}
