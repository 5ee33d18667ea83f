import { LOCAL_SIZE, MATRIX_BYTES } from '../../wasm/layouts/animation.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { animationKernels } from '../../wasm/modules/animation.js';
import type { DrawnMesh, Rig } from '../model/rig.js';
import type { Pose } from '../pose/pose.js';

/** Hands out ranges of a kernel memory, each aligned to 16 bytes or more. */
export interface Allocator {
  allocate(bytes: number): number;
  store(array: ArrayBufferView): number;
}

/**
 * A model's place in one memory, on which its instances take turns. They keep only plain arrays, so they need no
 * disposing, and the memory that a crowd takes here is that of one.
 */
export class Workspace {
  readonly rig: Rig;
  readonly memory: KernelMemory;
  readonly allocator: Allocator;
  readonly kernels: ReturnType<typeof animationKernels.on>;
  /** The values of the pose that entered last. Its transform is the matrix just before `worlds`. */
  readonly values: number;
  /** That pose's world matrix for each node, then for each slot, in doubles. */
  readonly worlds: number;
  readonly slots: number;
  readonly #steps: number;
  readonly #slotNodes: number;
  readonly #slotOffsets: number;
  readonly #stored = new Map<ArrayBufferView, number>();
  readonly #views = new Map<number, Float32Array>();
  #valuesView: Float64Array | undefined;
  #slotsView: Float64Array | undefined;
  #viewed: ArrayBufferLike | undefined;
  #floats = 0;
  #pins = 0;
  #stamp = 0;
  #slotsStamp = 0;

  constructor(rig: Rig, memory: KernelMemory, allocator: Allocator) {
    this.rig = rig;
    this.memory = memory;
    this.allocator = allocator;
    this.kernels = animationKernels.on(memory);
    const restBytes = rig.rest.byteLength;
    const padded = Math.ceil(restBytes / 64) * 64;
    this.worlds = allocator.allocate(padded + MATRIX_BYTES + this.matrixBytes) + padded + MATRIX_BYTES;
    this.values = this.worlds - MATRIX_BYTES - restBytes;
    this.slots = this.worlds + rig.model.nodes.length * MATRIX_BYTES;
    this.#steps = allocator.store(rig.steps);
    this.#slotNodes = allocator.store(rig.slotNodes);
    this.#slotOffsets = allocator.store(new Float64Array(rig.slotOffsets));
  }

  /** The size of a matrix for each node and for each slot. */
  get matrixBytes(): number {
    return (this.rig.model.nodes.length + this.rig.slotNodes.length) * MATRIX_BYTES;
  }

  /** Brings `values`, `worlds` and `slots` to this pose, unless they are there already. */
  enter(pose: Pose): void {
    if (pose.stamp === this.#stamp) return;
    if (pose.pins) {
      this.#pins ||= this.allocator.allocate(pose.pins.byteLength);
      this.memory.float64.set(pose.pins, this.#pins >>> 3);
    }
    const { deferred, stored, transformAt } = pose;
    this.#dropStaleViews();
    this.#valuesView ??= new Float64Array(this.memory.buffer, this.values, stored.length);
    const values = this.#valuesView;
    if (deferred) {
      deferred.sample(pose.time, values);
      for (let at = transformAt; at < stored.length; at++) values[at] = stored[at];
    } else {
      values.set(stored);
    }
    this.resolve(pose, this.worlds);
    this.#stamp = this.#slotsStamp = pose.stamp;
  }

  /**
   * Brings only `slots` and the morph weights to this pose, which is all that a ray reads. Rays go back and forth
   * through a crowd, so the pose keeps a copy of its slots.
   */
  enterSlots(pose: Pose): void {
    if (pose.slotsStamp !== pose.stamp) {
      this.enter(pose);
      pose.slots ??= new Float64Array(this.rig.slotNodes.length * 16);
      this.#dropStaleViews();
      this.#slotsView ??= new Float64Array(this.memory.buffer, this.slots, pose.slots.length);
      pose.slots.set(this.#slotsView);
      pose.slotsStamp = pose.stamp;
    } else if (this.#slotsStamp !== pose.stamp) {
      const { float64 } = this.memory;
      float64.set(pose.slots as Float64Array, this.slots >>> 3);
      for (let at = this.rig.model.nodes.length * LOCAL_SIZE; at < pose.transformAt; at++) {
        float64[(this.values >>> 3) + at] = pose.values[at];
      }
      this.#stamp = 0;
      this.#slotsStamp = pose.stamp;
    }
  }

  /** Writes the entered pose's matrices, the nodes' and then the slots', to `out`, under the matrix just before it. */
  resolve(pose: Pose, out: number): void {
    const nodeCount = this.rig.model.nodes.length;
    const slots = out + nodeCount * MATRIX_BYTES;
    this.kernels.resolveNodes(this.values, this.#steps, nodeCount, pose.pins ? this.#pins : 0, out);
    this.kernels.resolveSlots(out, this.#slotNodes, this.#slotOffsets, this.rig.slotNodes.length, slots);
  }

  /** Copies `count` of the pose's slots, from `first`, to `out` at the element `offset`, as floats. */
  readSlots(pose: Pose, first: number, count: number, out: Float32Array, offset: number): void {
    this.enter(pose);
    this.#floats ||= this.allocator.allocate(this.rig.slotNodes.length * 64);
    this.kernels.narrowMatrices(this.slots + first * MATRIX_BYTES, count, 0, 0, 0, this.#floats);
    this.read(this.#floats, count * 16, out, offset);
  }

  /** Copies `length` floats out of the memory. */
  read(pointer: number, length: number, out: Float32Array, offset: number): void {
    this.#dropStaleViews();
    let view = this.#views.get(length);
    if (view?.byteOffset !== pointer) {
      view = new Float32Array(this.memory.buffer, pointer, length);
      this.#views.set(length, view);
    }
    out.set(view, offset);
  }

  /** Whether the entered pose turns this part inside out. */
  mirrors({ leadSlot }: DrawnMesh): boolean {
    return determinantAt(this.memory.float64, (this.slots >>> 3) + leadSlot * 16) < 0;
  }

  /** Where one of the model's arrays lies in the memory, or 0 for none. It is copied there when first asked for. */
  pointerTo(array: ArrayBufferView | undefined): number {
    if (!array) return 0;
    let pointer = this.#stored.get(array);
    if (pointer === undefined) {
      pointer = this.allocator.store(array);
      this.#stored.set(array, pointer);
    }
    return pointer;
  }

  /** Making a view costs as much as copying a hundred vertices, so they are kept until the memory grows. */
  #dropStaleViews(): void {
    if (this.#viewed === this.memory.buffer) return;
    this.#viewed = this.memory.buffer;
    this.#views.clear();
    this.#valuesView = this.#slotsView = undefined;
  }
}

/** The determinant of the affine matrix that begins at the element `at`. */
function determinantAt(m: Float64Array, at: number): number {
  const x = m[at + 1] * m[at + 6] - m[at + 2] * m[at + 5];
  const y = m[at + 2] * m[at + 4] - m[at] * m[at + 6];
  const z = m[at] * m[at + 5] - m[at + 1] * m[at + 4];
  return x * m[at + 8] + y * m[at + 9] + z * m[at + 10];
}
