import { describe } from '../../batch/support/kinds.js';
import { rangeError } from '../../errors/index.js';
import { mostBytes, mostThreads } from '../device.js';
import { USAGE } from '../flags.js';
import { checkInterface } from '../guard.js';

/** A place in a buffer. */
export interface GpuPlace {
  readonly buffer: GPUBuffer;
  /** Any multiple of 4; 0 unless given. */
  readonly byteOffset?: number;
}

/** Elements in a part of a buffer, as in an interleaved one. What lies between them is never written. */
export interface GpuStrided extends GpuPlace {
  /** From the start of one element to the start of the next: any multiple of 4. They are packed unless it is given. */
  readonly byteStride?: number;
  /** How many elements there are; as many as fit unless given. */
  readonly count?: number;
}

/** Elements of 32-bit numbers, which fill a buffer or lie in a part of one. */
export type GpuArray = GPUBuffer | GpuStrided;

/**
 * A checked `GpuArray`, counted in bytes.
 * @internal
 */
export class Span {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly stride: number;
  readonly count: number;
  readonly #size: number;

  /** An element is `size` bytes. With `needed`, there must be room for that many. */
  constructor(caller: string, name: string, array: GpuArray, size: number, usage: keyof typeof USAGE, needed?: number) {
    const layout = (
      (array as GpuStrided)?.buffer && !ArrayBuffer.isView(array) ? array : { buffer: array }
    ) as GpuStrided;
    const { buffer, byteOffset = 0, byteStride = size } = layout;
    const refuse = (fault: string, code = 'out-of-range'): never => {
      throw rangeError(code, caller, `${name} ${fault}.`, { argument: name });
    };
    const checkNumber = (field: string, value: number, least: number, step: number): void => {
      if (Number.isInteger(value) && value >= least && value % step === 0) return;
      const wanted = step === 1 ? 'a whole number' : `a multiple of ${step}`;
      refuse(`has a ${field} of ${describe(value)}, which must be ${wanted}, ${least} or more`);
    };
    checkInterface(caller, name, buffer, 'mapAsync', 'GPUBuffer, alone or as { buffer, byteOffset }');
    if (!(buffer.usage & USAGE[usage]))
      refuse(`was made without GPUBufferUsage.${usage}, which it needs`, 'wrong-type');
    const misnamed = ['offset', 'stride', 'size'].find((field) => buffer !== array && field in layout);
    if (misnamed)
      refuse(
        `has ${misnamed}, but a buffer is counted in bytes, as { buffer, byteOffset, byteStride, count }`,
        'wrong-type',
      );
    checkNumber('byteOffset', byteOffset, 0, 4);
    checkNumber('byteStride', byteStride, size, 4);
    if (byteOffset > buffer.size) refuse(`has a byteOffset of ${byteOffset}, in a buffer of ${buffer.size} bytes`);
    if (buffer === array && needed === undefined && buffer.size % size !== 0) {
      refuse(
        `has ${buffer.size} bytes, which is no multiple of ${size}. Give { buffer, count } for a part of it`,
        'wrong-length',
      );
    }
    const room = Math.floor((buffer.size - byteOffset - size) / byteStride) + 1;
    const { count = room } = layout;
    checkNumber('count', count, 0, 1);
    if (count > room) refuse(`has a count of ${count}, but its buffer has room for ${room}`);
    if (needed !== undefined && count < needed)
      refuse(`has room for ${count}, but needs it for ${needed}`, 'wrong-length');

    this.buffer = buffer;
    this.offset = byteOffset;
    this.stride = byteStride;
    this.count = needed ?? count;
    this.#size = size;
  }

  /** The most elements that one dispatch can reach. */
  reach(device: GPUDevice): number {
    const bytes = mostBytes(device) - device.limits.minStorageBufferOffsetAlignment - this.#size;
    return Math.min(Math.floor(bytes / this.stride) + 1, mostThreads(device));
  }

  /** A binding that holds these elements, and how they lie in it, in 32-bit words. */
  window(device: GPUDevice, first: number, count: number): { binding: GPUBufferBinding; start: number; step: number } {
    const begin = this.offset + first * this.stride;
    const lead = begin % device.limits.minStorageBufferOffsetAlignment;
    const size = lead + (count - 1) * this.stride + this.#size;
    return { binding: { buffer: this.buffer, offset: begin - lead, size }, start: lead / 4, step: this.stride / 4 };
  }
}
