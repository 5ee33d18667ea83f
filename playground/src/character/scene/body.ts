import { quat, vec3 } from 'trihedron';
import type { ModelInstance } from 'trihedron/animation';
import { ThreeCrowd } from 'trihedron/three';
import type { Look } from '../work/read.js';
import { buildObjects, meshLabel, nodeLabel } from './objects.js';

/**
 * A file's meshes, drawn as a crowd of one. Its member copies a pose instead of playing clips, so that a new clip needs
 * no new crowd, with new shaders and textures.
 */
export class Body {
  readonly crowd: ThreeCrowd;
  readonly #member: ModelInstance;
  readonly #objects: { dispose(): void };
  /** The member's meshes under each label, by index. */
  readonly #meshes = new Map<string, number[]>();

  constructor(look: Look) {
    const objects = buildObjects(look);
    this.#objects = objects;
    this.crowd = new ThreeCrowd(objects.root, { capacity: 1 });
    this.crowd.castShadow = true;
    this.#member = this.crowd.spawn();
    for (const [index, { name }] of this.#member.meshes.entries()) {
      if (!this.#meshes.get(name)?.push(index)) this.#meshes.set(name, [index]);
    }
  }

  /** `figure` is of the file's own model, with whatever clips. */
  follow(figure: ModelInstance): void {
    const member = this.#member;
    const { nodes, meshes } = figure.model;
    member.pose();
    member.transform = figure.transform;
    for (const [node, rest] of nodes.entries()) {
      const local = figure.localTransform(node);
      // A matrix may hold a shear, which its parts would lose.
      const keepsMatrix =
        rest.matrix &&
        vec3.equals(local.translation, rest.translation, 0) &&
        quat.equals(local.rotation, rest.rotation, 1e-9) &&
        vec3.equals(local.scale, rest.scale, 0);
      if (!keepsMatrix) member.setJoint(nodeLabel(node), local);
    }
    for (const { node, source, shown, morphWeights } of figure.meshes) {
      const label = meshLabel(node, nodes[node].meshes.find((mesh) => meshes[mesh] === source) ?? -1);
      for (const index of this.#meshes.get(label) ?? []) {
        member.meshes[index].visible = shown;
        if (morphWeights.length > 0) member.setMorphWeights(index, morphWeights);
      }
    }
    this.crowd.update();
  }

  dispose(): void {
    this.crowd.removeFromParent().dispose();
    this.#objects.dispose();
  }
}
