import type { Allocator } from '../../wasm/allocator.js';
import { CELL_BYTES, LOCAL_SIZE, MATRIX_BYTES } from '../../wasm/layouts/animation.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { animationKernels } from '../../wasm/modules/animation.js';
import type { DrawnMesh, Rig } from '../model/rig.js';
import { Blend } from '../pose/blend.js';
import { Mixer } from '../pose/mixer.js';
import type { PlacedPose } from './placed-pose.js';
import { Views } from './views.js';

/**
 * A model's place in one memory, where its instances take turns to have their matrices worked out, as far as each
 * question needs. They keep only plain arrays, so they need no disposing, and a crowd takes the room of one here.
 */
export class Workspace {
  readonly rig: Rig;
  readonly memory: KernelMemory;
  readonly allocator: Allocator;
  readonly kernels: ReturnType<typeof animationKernels.on>;
  readonly floats: Views<Float32Array>;
  readonly doubles: Views<Float64Array>;
  readonly mixer: Mixer;
  // Side by side, in doubles: the values of the pose that entered last, its palette, its transform, and each node's
  // world matrix.
  readonly values: number;
  readonly palette: number;
  readonly worlds: number;
  readonly #steps: number;
  readonly #entryNodes: number;
  readonly #entryOffsets: number;
  readonly #cells: number;
  readonly #stored = new Map<ArrayBufferView, number>();
  #rounded = 0;
  #pinRoom = 0;
  /** `#pinRoom`, or 0 if the pose has no pins. */
  #pins = 0;

  /** Whose values these are, and whose palette. */
  #version = 0;
  #paletteVersion = 0;
  /** How many of the tree's steps are resolved. */
  #resolved = 0;
  /** The steps from a root down to the node that was last asked for alone, and how many of them still hold. */
  readonly #path: number;
  #pathLength = 0;
  /** The nodes resolved by paths since the last change. */
  #pathWork = 0;

  constructor(rig: Rig, memory: KernelMemory, allocator: Allocator) {
    const nodeCount = rig.model.nodes.length;
    const entryCount = rig.palette.nodes.length;
    this.rig = rig;
    this.memory = memory;
    this.allocator = allocator;
    this.kernels = animationKernels.on(memory);
    this.floats = new Views(memory, (buffer, pointer, length) => new Float32Array(buffer, pointer, length));
    this.doubles = new Views(memory, (buffer, pointer, length) => new Float64Array(buffer, pointer, length));
    this.mixer = new Mixer(rig, memory, allocator);
    const padded = Math.ceil(rig.rest.byteLength / 64) * 64;
    this.palette = allocator.allocate(padded + (entryCount + 1 + nodeCount) * MATRIX_BYTES) + padded;
    this.values = this.palette - rig.rest.byteLength;
    this.worlds = this.palette + (entryCount + 1) * MATRIX_BYTES;
    this.#steps = allocator.store(rig.tree.steps);
    this.#path = allocator.allocate(rig.tree.steps.byteLength);
    this.#entryNodes = allocator.store(Int32Array.from(rig.palette.nodes));
    this.#entryOffsets = allocator.store(rig.palette.joinOffsets());
    this.#cells = allocator.allocate((nodeCount + 1) * CELL_BYTES);
  }

  /** Brings `values` and the transform to this pose, unless they are there already. */
  enter(placed: PlacedPose): void {
    if (placed.version === this.#version) return;
    const { source, transform } = placed;
    this.#version = this.#paletteVersion = this.#resolved = this.#pathLength = this.#pathWork = this.#pins = 0;
    if (source instanceof Blend) this.mixer.mix(source, this.values);
    else this.memory.float64.set(source.values, this.values >>> 3);
    if (source.pins) {
      this.#pinRoom ||= this.allocator.allocate(source.pins.byteLength);
      this.#pins = this.#pinRoom;
      this.memory.float64.set(source.pins, this.#pins >>> 3);
    }
    const { float64 } = this.memory;
    for (let cell = 0, at = (this.worlds - MATRIX_BYTES) >>> 3; cell < 16; cell++) float64[at + cell] = transform[cell];
    this.#version = placed.version;
  }

  /** Gives `placed` a new version after a change to one node of its `values`, and keeps what the change spares. */
  touchNode(placed: PlacedPose, values: Float64Array, node: number): void {
    const isEntered = placed.version === this.#version && this.#pins === 0;
    placed.touch();
    if (!isEntered) return;
    const { float64, int32 } = this.memory;
    const first = this.values >>> 3;
    for (let at = node * LOCAL_SIZE, end = at + LOCAL_SIZE; at < end; at++) float64[first + at] = values[at];
    const depth = this.rig.tree.depths[node];
    if (depth < this.#pathLength && int32[(this.#path >>> 2) + depth * 2] === node) this.#pathLength = depth;
    this.#resolved = this.#pathWork = 0;
    this.#version = placed.version;
  }

  /** Where a node's world matrix lies. It resolves only the nodes above it, which then lie in `worlds` too. */
  resolveNode(placed: PlacedPose, node: number): number {
    this.enter(placed);
    const { parents, depths } = this.rig.tree;
    // Paths in no order could cost each node's depth for every node.
    if (this.#pathWork > parents.length) this.#resolveSteps(parents.length);
    if (this.#resolved < parents.length) {
      const { int32 } = this.memory;
      const path = this.#path >>> 2;
      let first = node < 0 ? 0 : depths[node] + 1;
      const end = first;
      for (let above = node; above >= 0; above = parents[above], first--) {
        if (first <= this.#pathLength && int32[path + first * 2 - 2] === above) break;
        int32[path + first * 2 - 2] = above;
        int32[path + first * 2 - 1] = parents[above];
      }
      if (first < end) {
        this.kernels.resolveNodes(
          this.values,
          this.#path + first * 8,
          end - first,
          this.#pins,
          this.#cells,
          this.worlds,
        );
        this.#pathLength = end;
        this.#pathWork += end - first;
      }
    }
    return this.worlds + node * MATRIX_BYTES;
  }

  /** Brings `palette` and the morph weights to this pose, which is all that vertices depend on. */
  resolvePalette(placed: PlacedPose): void {
    if (this.hasPalette(placed)) return;
    const { nodes } = this.rig.palette;
    this.enter(placed);
    this.#resolveSteps(this.rig.model.nodes.length);
    this.kernels.resolvePalette(this.worlds, this.#entryNodes, this.#entryOffsets, nodes.length, this.palette);
    this.#paletteVersion = placed.version;
  }

  hasPalette(placed: PlacedPose): boolean {
    return placed.version === this.#paletteVersion;
  }

  /** The morph weights and the palette, for a pose that will come back often to copy, and give to `restorePalette`. */
  viewPalette(): Float64Array {
    const start = this.values + this.rig.localsLength * 8;
    return this.doubles.at(start, (this.worlds - MATRIX_BYTES - start) >>> 3);
  }

  restorePalette(placed: PlacedPose, copy: Float64Array): void {
    this.memory.float64.set(copy, (this.values >>> 3) + this.rig.localsLength);
    this.#version = 0;
    this.#paletteVersion = placed.version;
  }

  /** Writes a pose's world matrices to `worlds`, under the matrix just before it, and its palette to `palette`. */
  resolveApart(placed: PlacedPose, worlds: number, palette: number): void {
    this.enter(placed);
    this.kernels.resolveNodes(this.values, this.#steps, this.rig.model.nodes.length, this.#pins, this.#cells, worlds);
    this.kernels.resolvePalette(worlds, this.#entryNodes, this.#entryOffsets, this.rig.palette.nodes.length, palette);
  }

  /** Writes a skin's entries, as sixteen floats each, and gives where they lie here. It resolves only the joints. */
  readSkin(placed: PlacedPose, skin: number, out: Float32Array): number {
    const first = this.rig.palette.skinEntries[skin];
    const rounded = this.#roundedRoom();
    this.enter(placed);
    this.#resolveSteps(this.rig.tree.jointStepCount);
    const offsets = this.#entryOffsets + first * MATRIX_BYTES;
    this.kernels.resolveFloatPalette(this.worlds, this.#entryNodes + first * 4, offsets, out.length >>> 4, rounded);
    out.set(this.floats.at(rounded, out.length));
    return rounded;
  }

  /** Writes the whole palette to `out` at the element `offset`, as three rows of four floats for each entry. */
  readRows(placed: PlacedPose, out: Float32Array, offset: number): void {
    const count = this.rig.palette.nodes.length;
    const rounded = this.#roundedRoom();
    this.resolvePalette(placed);
    this.kernels.narrowRows(this.palette, count, rounded);
    out.set(this.floats.at(rounded, count * 12), offset);
  }

  /** Whether the palette turns this mesh inside out. */
  mirrors({ leadEntry }: DrawnMesh): boolean {
    const m = this.memory.float64;
    const at = (this.palette >>> 3) + leadEntry * 16;
    const x = m[at + 1] * m[at + 6] - m[at + 2] * m[at + 5];
    const y = m[at + 2] * m[at + 4] - m[at] * m[at + 6];
    const z = m[at] * m[at + 5] - m[at + 1] * m[at + 4];
    return x * m[at + 8] + y * m[at + 9] + z * m[at + 10] < 0;
  }

  /** Whether `values` show this mesh's node, and all above it. */
  shows({ hider }: DrawnMesh): boolean {
    const { shownAt, hiders, tree } = this.rig;
    for (let node = hider; node >= 0; node = tree.parents[node] < 0 ? -1 : hiders[tree.parents[node]]) {
      if (this.memory.float64[(this.values >>> 3) + shownAt[node]] < 0.5) return false;
    }
    return true;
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

  #resolveSteps(end: number): void {
    const first = this.#resolved;
    if (first >= end) return;
    this.kernels.resolveNodes(this.values, this.#steps + first * 8, end - first, this.#pins, this.#cells, this.worlds);
    this.#resolved = end;
  }

  #roundedRoom(): number {
    this.#rounded ||= this.allocator.allocate(this.rig.palette.nodes.length * 64);
    return this.#rounded;
  }
}
