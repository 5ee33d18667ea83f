import { rangeError } from '../../errors/index.js';
import { type KernelMemory, PAGE_BYTES } from '../../wasm/memory.js';

/** What a region needs after its bytes. Arrays begin on cache lines, at no cost to the user, for as long as it lasts. */
export const PADDING_BYTES = PAGE_BYTES;

interface Range {
  start: number;
  end: number;
}

/** What one array took: padding from `start`, then its numbers from `pointer`. */
export interface Lease extends Readonly<Range> {
  readonly pointer: number;
}

/** The part of a memory that an arena hands out. Unlike a heap's, its blocks are zeros, and fill it to the byte. */
export class Region {
  readonly memory: KernelMemory;
  bytesLeft: number;
  #paddingLeft = PADDING_BYTES;
  /** Free ranges in order of address, no two touching. There is one, but for the gaps that crowds have left. */
  readonly #gaps: Range[];
  /** From here on nothing was ever handed out, so the memory is zeros still. */
  #untouched: number;

  /** From `start` on, the memory must hold `bytes` of zeros, and `PADDING_BYTES` more. */
  constructor(memory: KernelMemory, start: number, bytes: number) {
    this.memory = memory;
    this.bytesLeft = bytes;
    this.#gaps = [{ start, end: start + bytes + PADDING_BYTES }];
    this.#untouched = start;
  }

  /** Room for `bytes` of zeros, in numbers of `width` bytes. If there is none it throws, and changes nothing. */
  take(caller: string, bytes: number, width: number): Lease {
    // Half of the padding is kept back for the alignment that typed arrays cannot do without.
    const alignment = this.#paddingLeft > PADDING_BYTES / 2 ? 64 : width;
    const align = (start: number) => Math.ceil(start / alignment) * alignment;
    const roomIn = ({ start, end }: Range) => Math.min(this.bytesLeft, end - align(start));
    const gap = this.#gaps.find((range) => roomIn(range) >= bytes);
    if (!gap) {
      const left = this.#gaps.reduce((most, range) => Math.max(most, roomIn(range)), 0);
      const reason = `the arena is full: ${bytes} bytes are needed, and ${left} are left.`;
      throw rangeError('out-of-memory', caller, reason, { bytes, left });
    }
    const pointer = align(gap.start);
    const lease = { start: gap.start, pointer, end: pointer + bytes };
    this.memory.uint8.fill(0, pointer, Math.min(lease.end, this.#untouched));
    this.#untouched = Math.max(this.#untouched, lease.end);
    this.#paddingLeft -= pointer - gap.start;
    this.bytesLeft -= bytes;
    gap.start = lease.end;
    return lease;
  }

  /** Undoes `take`. */
  giveBack({ start, pointer, end }: Lease): void {
    if (start === end) return;
    this.#paddingLeft += pointer - start;
    this.bytesLeft += end - pointer;
    const gaps = this.#gaps;
    const joined = { start, end };
    const first = gaps.findIndex((gap) => gap.end >= start);
    let past = first;
    for (; past < gaps.length && gaps[past].start <= end; past++) {
      joined.start = Math.min(joined.start, gaps[past].start);
      joined.end = Math.max(joined.end, gaps[past].end);
    }
    gaps.splice(first, past - first, joined);
  }
}
