import { quat, vec3 } from '../../math/index.js';
import type { Mat3 } from '../../types/index.js';
import type { Four, Three } from '../../types/tuples.js';
import { MATRIX_BYTES } from '../../wasm/layouts/animation.js';
import * as layout from '../../wasm/layouts/clusters.js';
import type { PlacedPose } from '../matrices/placed-pose.js';
import type { Workspace } from '../matrices/workspace.js';
import type { Rig } from '../model/rig.js';

const JOINT_SIZE = layout.DUAL_BYTES / 8;
const SWING = layout.DUAL_SWING / 8;
const STRETCH = layout.DUAL_STRETCH / 8;
const STRETCH_GAP = layout.DUAL_STRETCH_GAP / 8;

const x: Three = [0.5, 0, 0];
const y: Three = [0.5, 0, 0];
const z: Three = [0.5, 0, 0];
const axes: Mat3 = [0.5, 0, 0, 0, 0, 0, 0, 0, 0];
const real: Four = [0.5, 0, 0, 0];
const dual: Four = [0.5, 0, 0, 0];

/**
 * A pose's joints as queries blend them: split as the skinning kernels split them, but in doubles, and with bounds on
 * how far a blend may stray from its joints. They are in the model's space, since a blend of dual quaternions does not
 * commute with an uneven scale.
 */
export class DualJoints {
  /** The pose's transform. */
  readonly placement: number;
  /** A matrix, and a record, for each entry of the palette. */
  readonly palette: number;
  readonly joints: number;
  readonly #workspace: Workspace;
  readonly #used: readonly number[];
  readonly #pairs: readonly number[];
  readonly #mostInfluences: number;
  /** How many doubles the palette and the joints take. */
  readonly #length: number;
  /** Queries go back and forth through a crowd, so each pose keeps a copy of those. */
  readonly #copies = new WeakMap<PlacedPose, { version: number; readonly numbers: Float64Array }>();
  #version = 0;

  constructor(workspace: Workspace) {
    const { rig, allocator } = workspace;
    const entryCount = rig.palette.nodes.length;
    this.#workspace = workspace;
    this.#length = (entryCount * (MATRIX_BYTES + layout.DUAL_BYTES)) / 8;
    this.placement = allocator.allocate((1 + rig.model.nodes.length) * MATRIX_BYTES + this.#length * 8);
    this.palette = this.placement + (1 + rig.model.nodes.length) * MATRIX_BYTES;
    this.joints = this.palette + entryCount * MATRIX_BYTES;
    ({ used: this.#used, pairs: this.#pairs, mostInfluences: this.#mostInfluences } = surveySkins(rig));
  }

  /** It may displace the workspace's palette, so enter that afterwards. */
  enter(placed: PlacedPose): void {
    if (placed.version === this.#version) return;
    const { memory, doubles } = this.#workspace;
    let copy = this.#copies.get(placed);
    if (!copy) {
      copy = { version: 0, numbers: new Float64Array(this.#length) };
      this.#copies.set(placed, copy);
    }
    if (copy.version === placed.version) {
      memory.float64.set(copy.numbers, this.palette >>> 3);
    } else {
      this.#resolve(placed);
      copy.numbers.set(doubles.at(this.palette, this.#length));
    }
    for (let cell = 0; cell < 16; cell++) memory.float64[(this.placement >>> 3) + cell] = placed.transform[cell];
    this.#version = copy.version = placed.version;
  }

  #resolve(placed: PlacedPose): void {
    const workspace = this.#workspace;
    const placement = this.placement >>> 3;
    for (let cell = 0; cell < 16; cell++) workspace.memory.float64[placement + cell] = cell % 5 === 0 ? 1 : 0;
    workspace.resolveApart(placed, this.placement + MATRIX_BYTES, this.palette);
    const { float64 } = workspace.memory;
    const first = this.joints >>> 3;
    const used = this.#used;
    for (let index = 0; index < used.length; index++) {
      split(float64, (this.palette >>> 3) + used[index] * 16, first + used[index] * JOINT_SIZE);
    }
    for (let at = 0; at < this.#pairs.length; at += 2) {
      compare(
        float64,
        first + this.#pairs[at] * JOINT_SIZE,
        first + this.#pairs[at + 1] * JOINT_SIZE,
        this.#mostInfluences,
      );
    }
  }
}

/** The entries of the palette that move some vertex, each two of them that share one, and the most that any has. */
function surveySkins({ drawnMeshes, palette }: Rig) {
  const entryCount = palette.nodes.length;
  const used = new Set<number>();
  const pairs = new Set<number>();
  let mostInfluences = 1;
  for (const { skin, entry, source } of drawnMeshes) {
    const { positions, joints, weights } = source.attributes;
    if (skin === null || !joints || !weights) continue;
    const influences = (joints.length * 3) / positions.length;
    for (let first = 0; first < joints.length; first += influences) {
      let count = 0;
      for (let at = first; at < first + influences; at++) {
        if (weights[at] === 0) continue;
        used.add(entry + joints[at]);
        mostInfluences = Math.max(mostInfluences, ++count);
        for (let other = first; other < first + influences; other++) {
          if (weights[other] === 0 || joints[other] >= joints[at]) continue;
          pairs.add((entry + joints[at]) * entryCount + entry + joints[other]);
        }
      }
    }
  }
  const flatPairs = [...pairs].flatMap((pair) => [Math.floor(pair / entryCount), pair % entryCount]);
  return { used: [...used], pairs: flatPairs, mostInfluences };
}

/** Splits a matrix into a stretch and then a rigid motion, and writes them as a joint with no neighbours. */
function split(float64: Float64Array, matrix: number, joint: number): void {
  // The rotation follows the first two columns, both reversed under a mirror. There is none if they span no plane.
  vec3.normalize(vec3.load(float64, matrix, x), x);
  vec3.cross(x, vec3.normalize(vec3.load(float64, matrix + 4, y), y), z);
  if (vec3.lengthSquared(z) > 1e-12) {
    if (vec3.dot(z, vec3.load(float64, matrix + 8, y)) < 0) vec3.negate(x, x);
    vec3.store(x, axes, 0);
    vec3.store(vec3.normalize(z, z), axes, 6);
    vec3.store(vec3.cross(z, x, y), axes, 3);
    quat.fromMat3(axes, real);
  } else {
    quat.identity(real);
  }
  for (let axis = 0; axis < 3; axis++) dual[axis] = float64[matrix + 12 + axis] / 2;
  dual[3] = 0;
  quat.store(real, float64, joint + layout.DUAL_REAL / 8);
  quat.store(quat.multiply(dual, real, dual), float64, joint + layout.DUAL_DUAL / 8);
  quat.conjugate(real, real);
  for (let column = 0; column < 3; column++) {
    vec3.store(quat.rotate(real, vec3.load(float64, matrix + column * 4, x), x), float64, joint + STRETCH + column * 3);
  }
  float64[joint + SWING] = 0;
  float64[joint + STRETCH_GAP] = 0;
}

/**
 * Widens the bounds of two joints that share a vertex. With `y` each joint's image of a vertex, `c` their weighted mean,
 * and `q` the weighted sum of the rotations, the blend lies within `spread(y)·√(1 − |q|²) / |q|` of `c`. And `|q|` is no
 * less than its part along the strongest joint's rotation, whose weight is at least `1 / influences`.
 */
function compare(float64: Float64Array, a: number, b: number, influences: number): void {
  let cosine = 0;
  let gap = 0;
  for (let cell = layout.DUAL_REAL / 8; cell < layout.DUAL_REAL / 8 + 4; cell++)
    cosine += float64[a + cell] * float64[b + cell];
  for (let cell = STRETCH; cell < STRETCH + 9; cell++) {
    const difference = float64[a + cell] - float64[b + cell];
    gap += difference * difference;
  }
  const length = (1 + (influences - 1) * Math.abs(cosine)) / influences;
  const swing = Math.sqrt(Math.max(0, 1 - length * length) + 1e-14) / length;
  float64[a + SWING] = Math.max(float64[a + SWING], swing);
  float64[b + SWING] = Math.max(float64[b + SWING], swing);
  float64[a + STRETCH_GAP] = Math.max(float64[a + STRETCH_GAP], Math.sqrt(gap));
  float64[b + STRETCH_GAP] = Math.max(float64[b + STRETCH_GAP], Math.sqrt(gap));
}
