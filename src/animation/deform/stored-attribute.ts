import type { Workspace } from '../matrices/workspace.js';
import type { MeshAttributes } from '../model/model-types.js';
import type { DrawnMesh } from '../model/rig.js';
import { type Attribute, type RestAttribute, restAttribute } from './attributes.js';
import { arrange, planSkin } from './skin-plan.js';

/** One attribute of a mesh in a workspace, with its morph targets: in the mesh's order, or in that of a plan. */
export class StoredAttribute {
  /** Where the plan lies, or 0 for none. */
  readonly plan: number = 0;
  readonly base: number;
  /** How many floats lie at `base`, and at each target. */
  readonly length: number;
  readonly #workspace: Workspace;
  readonly #rest: RestAttribute;
  readonly #size: number;
  readonly #lanes: Uint32Array | undefined;
  readonly #targets: Uint32Array;

  constructor(workspace: Workspace, mesh: DrawnMesh, attribute: Attribute, isPlanned: boolean) {
    const rest = restAttribute(mesh, attribute) as RestAttribute;
    this.#workspace = workspace;
    this.#rest = rest;
    this.#size = attribute === 'tangents' ? 4 : 3;
    this.#targets = new Uint32Array(rest.offsets.length);
    if (isPlanned) {
      const { words, lanes } = planSkin(
        mesh.source.attributes as Required<MeshAttributes>,
        rest,
        this.#size,
        attribute !== 'positions',
      );
      this.plan = workspace.allocator.store(words);
      this.#lanes = lanes;
    }
    this.base = this.#store(rest.base);
    this.length = this.#lanes ? this.#lanes.length * this.#size : rest.base.length;
  }

  /** Where a target's offsets lie, or 0 if it has none. They are copied there when it first has a weight. */
  target(index: number): number {
    const offsets = this.#rest.offsets[index];
    if (offsets) this.#targets[index] ||= this.#store(offsets);
    return this.#targets[index];
  }

  #store(vectors: Float32Array): number {
    const workspace = this.#workspace;
    return this.#lanes
      ? workspace.allocator.store(arrange(this.#lanes, vectors, this.#size))
      : workspace.pointerTo(vectors);
  }
}
