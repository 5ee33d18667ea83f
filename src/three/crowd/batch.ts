import {
  BufferAttribute,
  type BufferGeometry,
  type Camera,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineSegments,
  Mesh,
  Points,
  StreamDrawUsage,
} from 'three';
import type { ModelMesh } from '../../animation/index.js';
import type { Drawable } from '../model/geometry.js';

export type Attributes = BufferGeometry['attributes'];

/**
 * The attributes of the user's geometry, as copies: to dispose of a geometry frees the buffers of its attributes, even
 * if another geometry has them too.
 */
export function copyAttributes(geometry: BufferGeometry): Attributes {
  const copies: Attributes = {};
  const buffers = new Map<InterleavedBuffer, InterleavedBuffer>();
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    // Those of an InstancedMesh would be read by the member's number.
    if (name === 'skinIndex' || name === 'skinWeight' || 'isInstancedBufferAttribute' in attribute) continue;
    if (!('data' in attribute)) {
      copies[name] = attribute.clone();
      continue;
    }
    const { data, itemSize, offset, normalized } = attribute;
    const buffer = buffers.get(data) ?? new InterleavedBuffer(data.array, data.stride);
    buffers.set(data, buffer);
    copies[name] = new InterleavedBufferAttribute(buffer, itemSize, offset, normalized);
  }
  return copies;
}

/** A mesh's joints, as their `places` in a record, and its weights. They share a buffer, since WebGPU allows only eight. */
export function skinAttributes({ attributes }: ModelMesh, places: Int32Array): Attributes {
  const { joints, weights } = attributes as Required<typeof attributes>;
  const skin = new InterleavedBuffer(new Float32Array(joints.length * 2), 8);
  for (let at = 0; at < joints.length; at++) {
    skin.array[at * 2 - (at % 4)] = weights[at] > 0 ? places[joints[at]] : 0;
    skin.array[at * 2 - (at % 4) + 4] = weights[at];
  }
  return {
    skinIndex: new InterleavedBufferAttribute(skin, 4, 0),
    skinWeight: new InterleavedBufferAttribute(skin, 4, 4),
  };
}

/** What is the same in every batch of one mesh. */
export interface BatchSource {
  readonly mesh: ModelMesh;
  readonly attributes: Attributes;
  /** How many copies it can be asked to draw. */
  readonly room: number;
  /** Its first texel among the morph targets, or −1. */
  readonly morphBlock: number;
}

/**
 * One draw call: a mesh in one winding and at one level, and the list of its copies. Those in view come first, and
 * the camera that they were culled for draws only those. A light, or any other camera, draws them all.
 */
export class Batch {
  readonly object: Drawable;
  readonly #geometry = new InstancedBufferGeometry();
  /** For each copy: its member, the place of its matrix in the record or −1 with a skin, and its morph block. */
  readonly #places: InstancedBufferAttribute;
  readonly #list: Float32Array;
  #count = 0;
  #seen = 0;

  constructor(
    source: BatchSource,
    corners: Uint32Array,
    mirrored: boolean,
    isCulledFor: (renderer: object, camera: Camera) => boolean,
  ) {
    const { mesh, attributes, room, morphBlock } = source;
    const geometry = this.#geometry;
    this.#list = new Float32Array(room * 3).fill(morphBlock);
    this.#places = new InstancedBufferAttribute(this.#list, 3).setUsage(StreamDrawUsage);
    geometry.attributes = { ...attributes, crowdPlace: this.#places };
    geometry.instanceCount = 0;
    // A renderer picks the front face for a whole object, so mirrored copies need their triangles reversed.
    const indices = mirrored ? corners.map((_, at) => corners[at + [0, 1, -1][at % 3]]) : corners;
    geometry.setIndex(new BufferAttribute(indices, 1));

    const Kind: new (geometry: BufferGeometry) => Drawable = { triangles: Mesh, lines: LineSegments, points: Points }[
      mesh.mode
    ];
    const object = new Kind(geometry);
    this.object = object;
    object.frustumCulled = object.visible = false;
    object.raycast = () => {};
    // WebGPURenderer draws shadows and reflections in the middle of the draw that needs them.
    const outer: number[] = [];
    const enter = (count: number) => {
      outer.push(geometry.instanceCount);
      geometry.instanceCount = count;
    };
    object.onBeforeRender = (renderer, _scene, camera) =>
      enter(isCulledFor(renderer, camera) ? this.#seen : this.#count);
    object.onBeforeShadow = () => enter(this.#count);
    object.onAfterRender = object.onAfterShadow = () => {
      geometry.instanceCount = outer.pop() ?? this.#seen;
    };
  }

  clear(): void {
    this.#count = this.#seen = 0;
  }

  add(member: number, matrix: number, seen: boolean): void {
    this.#list[this.#count * 3] = member;
    this.#list[this.#count * 3 + 1] = matrix;
    this.#count++;
    if (seen) this.#seen = this.#count;
  }

  finish(): void {
    this.#geometry.instanceCount = this.#seen;
    this.object.visible = this.#count > 0;
    if (this.#count === 0) return;
    this.#places.clearUpdateRanges();
    this.#places.addUpdateRange(0, this.#count * 3);
    this.#places.needsUpdate = true;
  }
}
