import { mat4 } from '../../math/index.js';
import type { TransformParts } from '../../types/index.js';
import type { Model } from '../model/model-types.js';
import { type Rig, rigOf } from '../model/rig.js';
import {
  blankParts,
  checkTransform,
  type NodeTransform,
  readParts,
  type SpaceOptions,
  writeParts,
  writeWorldParts,
} from './local-transforms.js';
import { isPinned, modelMatrix, pinnedLocal, unpin } from './pins.js';

/**
 * Every node's local transform, and the morph weights, of one model: a value that its caller owns, and that needs no
 * disposing. It goes wherever a layer does. It does not hold an instance's `transform`.
 */
export class Pose {
  readonly model: Model;
  /** @internal Laid out as its rig says. */
  readonly values: Float64Array;
  /** @internal Matrices that place nodes in the model's space whatever their parents do, as `resolveNodes` reads them. */
  pins: Float64Array | null = null;
  readonly #rig: Rig;

  /** The rest pose. */
  constructor(model: Model) {
    this.#rig = rigOf('Pose', model);
    this.model = model;
    this.values = this.#rig.rest.slice();
  }

  /** A copy that changes by itself. */
  clone(): Pose {
    return new Pose(this.model).copy(this);
  }

  /** A copy of the parts of a joint's or node's transform, as seen from its parent. */
  localTransform(joint: string | number, out?: TransformParts): TransformParts {
    return this.readLocal('Pose.localTransform', joint, out);
  }

  /** Sets parts of a joint's transform, and keeps the others. A pose has no place, so its world is the model's space. */
  setJoint(joint: string | number, parts: NodeTransform, options?: SpaceOptions): void {
    const caller = 'Pose.setJoint';
    const rig = this.#rig;
    const node = rig.nodeNames.find(caller, joint);
    const inWorld = checkTransform(caller, parts, options);
    if (this.pins) unpin(caller, rig, this, node);
    if (!inWorld) writeParts(this.values, node, parts);
    else
      writeWorldParts(
        caller,
        this.values,
        node,
        modelMatrix(rig, this, rig.tree.parents[node]),
        modelMatrix(rig, this, node),
        parts,
      );
  }

  /** @internal */
  readLocal(caller: string, joint: string | number, out: TransformParts = blankParts()): TransformParts {
    const node = this.#rig.nodeNames.find(caller, joint);
    if (!isPinned(this, node)) return readParts(this.values, node, out);
    return mat4.decompose(pinnedLocal(caller, this.#rig, this, node), out);
  }

  /** @internal Becomes the same as another pose of the model. */
  copy({ values, pins }: Pose): this {
    this.values.set(values);
    return this.copyPins(pins);
  }

  /** @internal */
  copyPins(pins: Float64Array | null): this {
    if (pins && this.pins) this.pins.set(pins);
    else this.pins = pins?.slice() ?? null;
    return this;
  }

  /** @internal Its values, with each pin turned into a local transform, as blending needs. */
  unpinnedValues(caller: string): Float64Array {
    if (!this.pins) return this.values;
    const unpinned = { values: this.values.slice(), pins: this.pins.slice() };
    unpin(caller, this.#rig, unpinned, -1);
    return unpinned.values;
  }
}
