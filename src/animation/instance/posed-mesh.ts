import { mat4 } from '../../math/index.js';
import type { Float32Result, Uint32Result } from '../../types/buffers.js';
import type { Mat4, Untagged } from '../../types/index.js';
import { type Attribute, restAttribute } from '../deform/attributes.js';
import { reverseWinding } from '../deform/winding.js';
import type { ModelMesh } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';
import type { InstanceState } from './state.js';

/**
 * One mesh of an instance, in world space. Its arrays are the instance's own. Each is worked out when it is first read
 * after a change, into the same array as before: copy one to keep it, and read the property again after each change.
 */
export interface PosedMesh<World = Untagged> {
  /** The name of the node that draws it, or else its source's. Several meshes may share one. */
  readonly name: string;
  /** The model's mesh, with its UVs, colours and material. */
  readonly source: ModelMesh;
  /** The index of the node that draws it. */
  readonly node: number;
  /** The index of the skin that deforms it, if any does. */
  readonly skin: number | null;
  /** A hidden mesh is out of the bounds, the rays and the picture. Posing does not change this. */
  visible: boolean;
  /** Whether the pose shows it, since a clip may hide a node. If not, it counts as hidden, and has no `indices`. */
  readonly shown: boolean;
  /** Three numbers a vertex. They are floats, and so lose digits far from the origin, as bounds and rays do not. */
  readonly positions: Float32Result;
  /** Of unit length. Triangles that have none are given smooth ones; points and lines that have none give `null`. */
  readonly normals: Float32Result | null;
  /**
   * Of unit length, each with its bitangent's sign. Where the source has none, they come of the
   * UVs of its normal map, or else of its first; with no UVs they are `null`.
   */
  readonly tangents: Float32Result | null;
  /** Three vertices a triangle, counter-clockwise from the front, under a mirror too. Empty for points and lines. */
  readonly indices: Uint32Result;
  /** Whether the pose mirrors it, so that the source's own indices run clockwise. */
  readonly mirrors: boolean;
  /** From the source's space to the world. It is `null` with a skin, whose `jointMatrices` take its place. */
  readonly matrix: Mat4<Untagged, World> | null;
  /** The weight of each of the source's morph targets. */
  readonly morphWeights: Float32Result;
}

interface Kept {
  readonly array: Float32Result;
  version: number;
}

const NO_INDICES = /* @__PURE__ */ new Uint32Array(0);

export class InstanceMesh implements PosedMesh {
  readonly name: string;
  readonly source: ModelMesh;
  readonly node: number;
  readonly skin: number | null;
  #visible = true;
  readonly #state: InstanceState;
  readonly #mesh: DrawnMesh;
  #kept: Record<Attribute, Kept | null> | undefined;
  #indices: Uint32Result | undefined;
  #reversed = false;
  #morphWeights: Float32Result | undefined;

  constructor(state: InstanceState, mesh: DrawnMesh) {
    this.name = mesh.name;
    this.source = mesh.source;
    this.node = mesh.node;
    this.skin = mesh.skin;
    this.#state = state;
    this.#mesh = mesh;
  }

  get visible(): boolean {
    return this.#visible;
  }

  set visible(visible: boolean) {
    this.#state.hiddenCount += Number(!visible) - Number(!this.#visible);
    this.#visible = visible;
  }

  get shown(): boolean {
    return this.#state.shows(this.#mesh);
  }

  get positions(): Float32Result {
    return this.#deform('positions') as Float32Result;
  }

  get normals(): Float32Result | null {
    return this.#deform('normals');
  }

  get tangents(): Float32Result | null {
    return this.#deform('tangents');
  }

  get indices(): Uint32Result {
    if (!this.shown) return NO_INDICES;
    this.#indices ??= this.source.indices.slice();
    const indices = this.#indices;
    if (this.mirrors !== this.#reversed) {
      this.#reversed = !this.#reversed;
      reverseWinding(indices);
    }
    return indices;
  }

  get mirrors(): boolean {
    return this.#state.mirrors(this.#mesh);
  }

  get matrix(): Mat4 | null {
    if (this.skin !== null) return null;
    const { workspace } = this.#state.runtime;
    this.#state.extent.enterPalette();
    return mat4.load(workspace.memory.float64, (workspace.palette >>> 3) + this.#mesh.entry * 16);
  }

  get morphWeights(): Float32Result {
    this.#morphWeights ??= new Float32Array(this.source.targets.length);
    this.#state.readMorphWeights(this.#mesh, this.#morphWeights, 0);
    return this.#morphWeights;
  }

  #deform(attribute: Attribute): Float32Result | null {
    const state = this.#state;
    const { runtime } = state;
    this.#kept ??= { positions: null, normals: null, tangents: null };
    let kept = this.#kept[attribute];
    // An array that was transferred to a worker is left with no length, and is replaced.
    if (!kept?.array.length) {
      const rest = restAttribute(this.#mesh, attribute);
      if (!rest) return null;
      kept = this.#kept[attribute] = { array: new Float32Array(rest.base.length), version: 0 };
    }
    if (kept.version !== state.version) {
      const { deformer, workspace } = runtime;
      const { scratch } = deformer;
      deformer.deform(state, this.#mesh, attribute, scratch);
      kept.array.set(workspace.floats.at(scratch, kept.array.length));
      kept.version = state.version;
    }
    return kept.array;
  }
}
