import type { ClipParts } from '../animation/model/model-types.js';
import { unitRotation } from '../animation/model/rig.js';
import { rangeError } from '../errors/index.js';
import { mat4, quat, vec3 } from '../math/index.js';
import type { Mat4, Quat, Vec3 } from '../types/index.js';
import type { Build } from './build.js';
import { storeRotation } from './rotations.js';

/** One joint of the target that the clip will move, in the upright space. */
export interface Joint {
  readonly node: number;
  /** The joint whose motion carries it, or `null` for one that is placed. */
  readonly carrier: Joint | null;
  readonly restPoint: Vec3;
  /** Undoes its turn at rest. */
  readonly fromRest: Quat;
  readonly turn: Quat;
  /** Its rotation since the rest pose, and its place. `Puppet.settle` works them out. */
  readonly change: Quat;
  readonly point: Vec3;
}

/** How a joint's motion becomes keys. */
interface Track {
  readonly joint: Joint;
  /** The nearest joint above it in the model's own hierarchy. */
  readonly holder: Joint | undefined;
  /** What goes before and after its turn, as seen from the holder's, to make its local rotation. */
  readonly before: Quat;
  readonly after: Quat;
  /** The same for points, if it needs keys for its translation. */
  readonly toParent: Mat4 | null;
  readonly rotations: Float32Array;
  readonly translations: Float32Array;
}

const turn = /* @__PURE__ */ quat.identity();
const undo = /* @__PURE__ */ quat.identity();
const point: Vec3 = [0, 0, 0];

/** The target's joints, hung together as a body is, whatever its hierarchy. Nodes between them stay at rest. */
export class Puppet {
  readonly build: Build;
  /** Carriers come before what they carry. */
  readonly joints: Joint[] = [];
  readonly #byNode = new Map<number, Joint>();

  constructor(build: Build) {
    this.build = build;
  }

  add(node: number, carrier: Joint | null): Joint {
    const [restPoint, fromRest] = [this.build.rest.point(node), quat.conjugate(this.build.restTurn(node))];
    const joint = {
      node,
      carrier,
      restPoint,
      fromRest,
      turn: quat.conjugate(fromRest),
      change: quat.identity(),
      point: vec3.clone(restPoint),
    };
    this.joints.push(joint);
    this.#byNode.set(node, joint);
    return joint;
  }

  has(node: number): boolean {
    return this.#byNode.has(node);
  }

  holderOf(node: number): Joint | undefined {
    const { nodes } = this.build.model;
    let above = nodes[node].parent;
    while (above >= 0 && !this.#byNode.has(above)) above = nodes[above].parent;
    return this.#byNode.get(above);
  }

  /** Works out where these joints are, from their turns. Each one's carrier must be settled, or come before it. */
  settle(joints: readonly Joint[]): void {
    for (const { carrier, restPoint, fromRest, turn, change, point } of joints) {
      quat.multiply(turn, fromRest, change);
      if (!carrier) continue;
      quat.rotate(carrier.change, vec3.subtract(restPoint, carrier.restPoint, point), point);
      vec3.add(carrier.point, point, point);
    }
  }

  /** The channels of a clip, for which `pose` sets every turn, and the points of the joints that are placed. */
  record(times: Float32Array, pose: (key: number) => void): ClipParts['channels'] {
    const tracks = this.joints.map((joint) => this.#trackOf(joint, times.length));
    // Only keys of translation need to know where a joint is.
    const placed = new Set(tracks.flatMap(({ joint, holder, toParent }) => (toParent ? [joint, holder ?? joint] : [])));
    for (const { carrier } of placed) if (carrier) placed.add(carrier);
    const settling = this.joints.filter((joint) => placed.has(joint));
    for (let key = 0; key < times.length; key++) {
      pose(key);
      this.settle(settling);
      for (const track of tracks) storeKey(track, key);
    }
    return tracks.flatMap(({ joint: { node }, toParent, rotations, translations }) => [
      ...(toParent ? [{ node, path: 'translation' as const, times, values: translations }] : []),
      { node, path: 'rotation' as const, times, values: rotations },
    ]);
  }

  #trackOf(joint: Joint, count: number): Track {
    const { model, figure, rest, toUpright } = this.build;
    const { parent, rotation } = model.nodes[joint.node];
    const holder = this.holderOf(joint.node);
    const parentRotation = rest.rotation(parent);
    let toParent: Mat4 | null = null;
    if (holder !== joint.carrier) {
      toParent = mat4.tryInvert(
        mat4.multiply(mat4.fromQuat(toUpright), figure.rest.matrices[parent] ?? mat4.identity()),
      );
      if (!toParent)
        throw rangeError(
          'singular',
          'retarget',
          `node ${parent} of the target is scaled flat, so what it holds cannot be placed.`,
          { node: parent },
        );
    }
    return {
      joint,
      holder,
      before: quat.conjugate(holder ? quat.multiply(holder.fromRest, parentRotation) : parentRotation),
      after: quat.multiply(joint.fromRest, quat.multiply(parentRotation, unitRotation(rotation))),
      toParent,
      rotations: new Float32Array(count * 4),
      translations: new Float32Array(toParent ? count * 3 : 0),
    };
  }
}

function storeKey({ joint, holder, before, after, toParent, rotations, translations }: Track, key: number): void {
  const own = holder ? quat.multiply(quat.conjugate(holder.turn, undo), joint.turn, turn) : joint.turn;
  storeRotation(quat.multiply(quat.multiply(before, own, turn), after, turn), rotations, key);
  if (!toParent) return;
  vec3.copy(joint.point, point);
  if (holder) {
    quat.rotate(quat.conjugate(holder.change, undo), vec3.subtract(point, holder.point, point), point);
    vec3.add(holder.restPoint, point, point);
  }
  vec3.store(mat4.transformPoint(toParent, point, point), translations, key * 3);
}
