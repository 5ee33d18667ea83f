import type { RayLike } from '../types/index.js';
import { Blocks } from '../wasm/blocks.js';
import { privateHeap } from '../wasm/heap.js';
import * as layout from '../wasm/layouts/query.js';
import {
  NO_TRIANGLE,
  RAY_DIRECTION,
  RAY_FACES,
  RAY_FAR,
  RAY_LENGTH,
  RAY_NEAR,
  RAY_ORIGIN,
} from '../wasm/layouts/ray.js';
import { FLAT } from '../wasm/portable/sweep.js';
import { measureBox } from '../wasm/probe.js';
import type { RaycastOptions, ShapeOptions } from './hit-types.js';
import { RayProbe } from './ray-probe.js';
import { readFaces, writePoint, writeRay, writeRaycastOptions } from './ray-record.js';
import { type AnyShape, moveProbe, writeBox, writePath, writeRound, writeRoundProbe } from './shape-record.js';

const ROUND_SHAPES = 'a sphere, { center, radius }, or a capsule, { start, end, radius }';
const ALL_SHAPES = `a box, { min, max }, ${ROUND_SHAPES}`;
const FIRST_CAPACITY = 256;

/**
 * A question in flight, and what it has found. Any number of trees and characters may be searched for one, in any
 * order, and the answer is the same. Each `begin…` checks its input, and gives false if nothing can be found.
 *
 * ```ts
 * if (query.beginSweep(caller, shape, displacement)) {
 *   do for (const tree of trees) tree.search(query);
 *   while (query.again());
 * }
 * ```
 */
export class Query {
  readonly memory = privateHeap().memory;
  readonly #blocks = new Blocks();
  readonly #listBlocks = new Blocks();
  readonly record = this.#blocks.allocate(layout.QUERY_BYTES);
  /** A ray may be tried on every box of a crowd, and has a quicker test than the other kinds. */
  readonly #rayProbe = new RayProbe();
  #isRay = false;
  lastNearness = 0.5;

  constructor() {
    this.memory.uint8.fill(0, this.record, this.record + layout.QUERY_BYTES);
    this.#reserve(FIRST_CAPACITY);
  }

  /** For the nearest hit, or with `every` for a list of all. */
  beginRay(caller: string, ray: RayLike, options: RaycastOptions | undefined, every = false): boolean {
    const { memory, record } = this;
    writeRaycastOptions(caller, memory, record, options);
    if (!writeRay(caller, memory, record, ray)) return false;
    this.#begin(every ? layout.EVERY_RAY : layout.NEAREST_RAY);
    this.#isRay = true;
    this.#rayProbe.aim(memory.float64, record);
    this.#probeOrigin();
    moveProbe(memory, record, RAY_DIRECTION, true);
    return true;
  }

  beginClosestPoint(caller: string, point: ArrayLike<number>, options: RaycastOptions | undefined): boolean {
    writeRaycastOptions(caller, this.memory, this.record, options);
    writePoint(caller, this.memory, this.record, point);
    this.#begin(layout.CLOSEST_POINT);
    this.#probeOrigin();
    return true;
  }

  beginSweep(caller: string, shape: AnyShape, displacement: ArrayLike<number>, options?: ShapeOptions): boolean {
    this.#beginShape(caller, layout.SWEEP, options);
    const isSolid = writeRound(caller, this.memory.float64, this.record, shape, ROUND_SHAPES);
    return writePath(caller, this.memory, this.record, displacement) && isSolid;
  }

  beginOverlap(caller: string, shape: AnyShape, options?: ShapeOptions): boolean {
    const isBox = shape?.min !== undefined;
    this.#beginShape(caller, isBox ? layout.OVERLAP_BOX : layout.OVERLAP, options);
    if (isBox) return writeBox(caller, this.memory.float64, this.record, shape);
    if (!writeRound(caller, this.memory.float64, this.record, shape, ALL_SHAPES)) return false;
    writeRoundProbe(this.memory, this.record);
    return true;
  }

  /** A box whose `nearness` is above this holds nothing that is wanted. It shrinks as better hits are found. */
  get reach(): number {
    return this.memory.float64[(this.record + RAY_FAR) >>> 3];
  }

  /**
   * How near a hit may be in the box whose two corners begin at `at`, or infinity if there can be none.
   * The box must have some room round what it holds, as `Tree.bounds` and an instance's hulls have.
   */
  nearness(boxes: ArrayLike<number>, at: number): number {
    this.meets(boxes, at);
    return this.lastNearness;
  }

  /** `reaches(nearness(…))`, with no double handed about, which an engine may allocate. It sets `lastNearness`. */
  meets(boxes: ArrayLike<number>, at: number): boolean {
    const { float64 } = this.memory;
    if (this.#isRay) this.#rayProbe.measure(boxes, at);
    else measureBox(this.memory, this.record, boxes, at);
    const nearness = this.#isRay ? this.#rayProbe.nearness : float64[(this.record + layout.BOX_NEARNESS) >>> 3];
    this.lastNearness = nearness;
    return nearness < Infinity && nearness <= float64[(this.record + RAY_FAR) >>> 3];
  }

  /** Whether a box of that `nearness` is still worth searching. */
  reaches(nearness: number): boolean {
    return nearness <= this.reach && nearness < Infinity;
  }

  /** Points at the best hit of a ray, a point or a sweep, or is 0 if there is none. */
  get best(): number {
    const best = this.record + layout.QUERY_BEST;
    return this.memory.int32[(best + layout.FOUND_TRIANGLE) >>> 2] === NO_TRIANGLE ? 0 : best;
  }

  /** Points at the hits of a query that keeps them all, which are in no order. */
  get list(): number {
    return this.#get(layout.QUERY_LIST);
  }

  get count(): number {
    return this.#get(layout.QUERY_COUNT);
  }

  /** Numbers what is searched next. Of equal hits, that of the lowest object wins, then triangle, then mesh. */
  label(object: number, mesh: number): void {
    this.#set(layout.QUERY_OBJECT, object);
    this.#set(layout.QUERY_MESH, mesh);
  }

  /** Sets the matrix of the tree that is searched next, or none. */
  place(m?: ArrayLike<number>): void {
    let determinant = 1;
    if (m) {
      const { float64 } = this.memory;
      for (let cell = 0; cell < 16; cell++) float64[((this.record + layout.QUERY_PLACEMENT) >>> 3) + cell] = m[cell];
      determinant =
        m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
    }
    this.#set(layout.QUERY_SWAPPED, determinant < 0 ? 1 : 0);
  }

  /**
   * Call it when all has been searched. It gives true if all must be searched again: because the list was too short, or
   * because a sweep's hit may lie beneath a surface that the shape slides on.
   */
  again(): boolean {
    const { count } = this;
    const isSweep = this.#get(layout.QUERY_KIND) === layout.SWEEP;
    if (count === 0 || (isSweep && (!this.best || this.#get(layout.QUERY_SLIDES)))) return false;
    if (count > this.#get(layout.QUERY_CAPACITY)) {
      this.#reserve(count + (count >>> 2));
      this.#set(layout.QUERY_COUNT, 0);
      return true;
    }
    if (!isSweep || !this.#mayBeBeneath()) return false;
    const { float64 } = this.memory;
    float64[(this.record + RAY_FAR) >>> 3] = float64[(this.record + RAY_LENGTH) >>> 3];
    this.#set(layout.QUERY_BEST + layout.FOUND_TRIANGLE, NO_TRIANGLE);
    this.#set(layout.QUERY_SLIDES, 1);
    return true;
  }

  dispose(): void {
    this.#blocks.dispose();
    this.#listBlocks.dispose();
  }

  /** Whether the best hit's point is about as low as a listed plane. That of a wall is not, and spares a search. */
  #mayBeBeneath(): boolean {
    const { float64 } = this.memory;
    const start = (this.record + RAY_ORIGIN) >>> 3;
    const point = (this.best + layout.FOUND_POINT) >>> 3;
    for (let index = 0, plane = this.list; index < this.count; index++, plane += layout.FOUND_BYTES) {
      let height = -float64[(plane + layout.FOUND_DISTANCE) >>> 3];
      let margin = 2 * FLAT * float64[(this.record + layout.QUERY_RADIUS) >>> 3];
      for (let axis = 0; axis < 3; axis++) {
        const offset = float64[point + axis] - float64[start + axis];
        height += offset * float64[((plane + layout.FOUND_NORMAL) >>> 3) + axis];
        margin += 1e-9 * Math.abs(offset) + 1e-13 * Math.abs(float64[start + axis]);
      }
      if (height <= margin) return true;
    }
    return false;
  }

  #beginShape(caller: string, kind: number, options: ShapeOptions | undefined): void {
    const { float64 } = this.memory;
    float64[(this.record + RAY_FACES) >>> 3] = readFaces(caller, options?.faces ?? 'both');
    float64[(this.record + RAY_NEAR) >>> 3] = 0;
    this.#begin(kind);
  }

  #begin(kind: number): void {
    this.#isRay = false;
    this.#set(layout.QUERY_KIND, kind);
    this.#set(layout.QUERY_COUNT, 0);
    this.#set(layout.QUERY_SLIDES, 0);
    this.#set(layout.PROBE_MOVES, 0);
    this.#set(layout.QUERY_BEST + layout.FOUND_TRIANGLE, NO_TRIANGLE);
  }

  #probeOrigin(): void {
    const { float64 } = this.memory;
    for (let at = this.record >>> 3, end = at + 3; at < end; at++) {
      float64[at + layout.PROBE_MIN / 8] = float64[at + layout.PROBE_MAX / 8] = float64[at + RAY_ORIGIN / 8];
    }
  }

  /** If the memory runs out, the list is left with no room, and the next query that needs some asks again. */
  #reserve(capacity: number): void {
    this.#listBlocks.dispose();
    this.#set(layout.QUERY_CAPACITY, 0);
    this.#set(layout.QUERY_LIST, this.#listBlocks.allocate(capacity * layout.FOUND_BYTES));
    this.#set(layout.QUERY_CAPACITY, capacity);
  }

  #get(field: number): number {
    return this.memory.uint32[(this.record + field) >>> 2];
  }

  #set(field: number, value: number): void {
    this.memory.uint32[(this.record + field) >>> 2] = value;
  }
}

let shared: Query | undefined;

/** The query of every method that calls no user's code while it searches. It lasts as long as the private memory. */
export function sharedQuery(): Query {
  shared ??= new Query();
  return shared;
}
