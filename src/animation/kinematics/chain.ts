// A row of joints, taken out of an instance's pose to be turned, and put back.
import { rangeError } from '../../errors/index.js';
import { mat4, quat, vec3 } from '../../math/index.js';
import type { Numbers } from '../../math/support/numbers.js';
import type { Mat4, Quat, Vec3 } from '../../types/index.js';
import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../wasm/layouts/animation.js';
import type { InstanceState } from '../instance/state.js';
import type { Model } from '../model/model-types.js';
import { show } from '../model/names.js';
import { blankParts } from '../pose/local-transforms.js';
import { unpin } from '../pose/pins.js';
import { takeShare, turnWithin } from './turns.js';

const change: Quat = [0.5, 0.5, 0.5, 0.5];
const taken = { share: 0.5 };
const world = /* @__PURE__ */ mat4.identity();
const decomposed = /* @__PURE__ */ blankParts();

class Link {
  node = 0;
  readonly local = blankParts();
  /** Its rotation in the pose as it was. */
  readonly posed = quat.identity();
  readonly frame = mat4.identity();

  /** As `readParts`, without its checks or a loop, which would be felt in a `reach`. */
  // biome-ignore format: a vector a line
  read(values: Float64Array): void {
    const { translation, rotation, scale, shear } = this.local;
    const first = this.node * LOCAL_SIZE;
    const place = first + TRANSLATION, turn = first + ROTATION, size = first + SCALE, slant = first + SHEAR;
    translation[0] = values[place]; translation[1] = values[place + 1]; translation[2] = values[place + 2];
    rotation[0] = values[turn]; rotation[1] = values[turn + 1]; rotation[2] = values[turn + 2]; rotation[3] = values[turn + 3];
    scale[0] = values[size]; scale[1] = values[size + 1]; scale[2] = values[size + 2];
    shear[0] = values[slant]; shear[1] = values[slant + 1]; shear[2] = values[slant + 2];
  }

  /** Writes back all that a solver changes. */
  // biome-ignore format: a vector a line
  write(values: Float64Array): void {
    const { translation, rotation } = this.local;
    const place = this.node * LOCAL_SIZE + TRANSLATION, turn = this.node * LOCAL_SIZE + ROTATION;
    values[place] = translation[0]; values[place + 1] = translation[1]; values[place + 2] = translation[2];
    values[turn] = rotation[0]; values[turn + 1] = rotation[1]; values[turn + 2] = rotation[2]; values[turn + 3] = rotation[3];
  }
}

/** How many parents up from `end` lies `from`, or −1 if it is not above it. */
export function linksBetween({ nodes }: Model, from: number, end: number): number {
  for (let node = end, count = 0; node >= 0; node = nodes[node].parent, count++) if (node === from) return count;
  return -1;
}

export function grandparentOf(caller: string, { nodes }: Model, node: number): number {
  const above = nodes[nodes[node].parent]?.parent ?? -1;
  if (above >= 0) return above;
  const reason = `${show(nodes[node].name || node)} ends no limb: it must have two joints above it.`;
  throw rangeError('out-of-range', caller, reason, { node });
}

/** Throws unless `from` is `end` or above it. */
export function checkChain(caller: string, model: Model, from: number, end: number): void {
  if (linksBetween(model, from, end) >= 0) return;
  const { nodes } = model;
  const reason = `from is ${show(nodes[from].name || from)}, but must be a joint above ${show(nodes[end].name || end)}.`;
  throw rangeError('out-of-range', caller, reason, { from, end });
}

/**
 * The chain's space is that of its first joint's parent. Solving there keeps every digit far from the origin, and
 * leaves the scale and mirror of all that is above out of the matter.
 */
export class Chain {
  readonly links: Link[] = [];
  count = 0;
  readonly toWorld = mat4.identity();
  /** Its translation is not used: taking the origin off first loses less. */
  readonly fromWorld = mat4.identity();
  readonly #caller: string;
  /** How many links have frames that are up to date. */
  #resolved = 0;

  constructor(caller: string) {
    this.#caller = caller;
  }

  /** Takes the nodes from `from` down to `end`. Gives false if they are under a flat parent, where no turn helps. */
  load(state: InstanceState, from: number, end: number): boolean {
    const { parents, depths } = state.runtime.rig.tree;
    const { links } = this;
    const { pose } = state;
    const count = depths[end] - depths[from] + 1;
    while (links.length < count) links.push(new Link());
    this.count = count;
    for (let index = count - 1, node = end; index >= 0; index--, node = parents[node]) {
      const link = links[index];
      link.node = node;
      if (pose.pins) pose.readLocal(this.#caller, node, link.local);
      else link.read(pose.values);
      quat.copy(link.local.rotation, link.posed);
    }
    this.#resolved = 0;
    return mat4.tryInvert(state.worldMatrix(parents[from], this.toWorld), this.fromWorld) !== null;
  }

  /** A point of the world, in the chain's space. */
  locate(point: Numbers, out: Vec3): Vec3 {
    const { toWorld } = this;
    out[0] = point[0] - toWorld[12];
    out[1] = point[1] - toWorld[13];
    out[2] = point[2] - toWorld[14];
    return mat4.transformDirection(this.fromWorld, out, out);
  }

  placeOf(link: number, out: Vec3): Vec3 {
    return vec3.load(this.frameOf(link), 12, out);
  }

  /** Carries a point of the chain's space to the world, in place, and measures it from a point of that. */
  offsetOf(point: Vec3, origin: Numbers): Vec3 {
    const { toWorld } = this;
    mat4.transformDirection(toWorld, point, point);
    point[0] += toWorld[12] - origin[0];
    point[1] += toWorld[13] - origin[1];
    point[2] += toWorld[14] - origin[2];
    return point;
  }

  /** From a link's own space to the chain's. */
  frameOf(link: number): Mat4 {
    const { links } = this;
    for (; this.#resolved <= link; this.#resolved++) {
      const { local, frame } = links[this.#resolved];
      mat4.compose(local, frame);
      if (this.#resolved > 0) mat4.multiply(links[this.#resolved - 1].frame, frame, frame);
    }
    return links[link].frame;
  }

  /** Call it after changing a link's `local`. */
  touch(link: number): void {
    this.#resolved = Math.min(this.#resolved, link);
  }

  /** Turns a link about its place, by a rotation of the chain's space. */
  turn(link: number, turn: Quat): void {
    const { rotation } = this.links[link].local;
    quat.multiply(link === 0 ? turn : turnWithin(this.frameOf(link - 1), turn, change), rotation, rotation);
    quat.normalize(rotation, rotation);
    this.touch(link);
  }

  /** The rotation of the last link's world matrix, as `mat4.decompose` has it. */
  endRotation(out: Quat): Quat {
    return quat.copy(
      mat4.decompose(mat4.multiply(this.toWorld, this.frameOf(this.count - 1), world), decomposed).rotation,
      out,
    );
  }

  /** Turns the last link until `endRotation` is this unit quaternion. */
  setEndRotation(rotation: Quat): void {
    quat.multiply(rotation, quat.conjugate(this.endRotation(change), change), change);
    this.turn(this.count - 1, turnWithin(this.toWorld, change, change));
  }

  /** Takes each link back, to only `weight` of its turn. */
  weaken(weight: number): void {
    taken.share = weight;
    for (let index = 0; index < this.count; index++) {
      const { local, posed } = this.links[index];
      quat.multiply(local.rotation, quat.conjugate(posed, change), change);
      quat.multiply(takeShare(change, taken), posed, local.rotation);
    }
    this.#resolved = 0;
  }

  /** Puts the first `count` links into the pose. */
  store(state: InstanceState, count: number): void {
    const { pose } = state;
    if (pose.pins && count > 0) unpin(this.#caller, state.runtime.rig, pose, this.links[0].node);
    for (let index = 0; index < count; index++) {
      this.links[index].write(pose.values);
      state.touchNode(this.links[index].node);
    }
  }
}
