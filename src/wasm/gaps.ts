/** A range of a heap, in use or free, linked to its neighbours so that freeing need not search. */
export interface Block {
  start: number;
  size: number;
  before: Block | null;
  after: Block | null;
  /** Its index in its bin of gaps, or −1 while it is in use. */
  place: number;
}

/** How many of a bin's gaps are tried before a wider bin is. */
const TRIES = 8;

/** Four bins to each doubling of the size. */
function binOf(size: number): number {
  const doublings = 31 - Math.clz32(size);
  return 4 * doublings + ((size >>> (doublings - 2)) & 3);
}

/** A heap's free blocks, in bins by size. Each method takes the same time however many there are. */
export class Gaps {
  readonly #bins: Block[][] = Array.from({ length: 128 }, () => []);

  add(gap: Block): void {
    gap.place = this.#bins[binOf(gap.size)].push(gap) - 1;
  }

  remove(gap: Block): void {
    const bin = this.#bins[binOf(gap.size)];
    const last = bin.pop() as Block;
    if (last !== gap) {
      bin[gap.place] = last;
      last.place = gap.place;
    }
    gap.place = -1;
  }

  /** One of the narrowest gaps that hold `size` bytes. */
  find(size: number): Block | undefined {
    for (let index = binOf(Math.min(size, 2 ** 32 - 1)); index < this.#bins.length; index++) {
      const bin = this.#bins[index];
      for (let place = bin.length - 1; place >= Math.max(0, bin.length - TRIES); place--) {
        if (bin[place].size >= size) return bin[place];
      }
    }
    return undefined;
  }
}
