// Bounds on where a pose can put a model's vertices, from its values alone: no matrix is worked out. A skinned vertex
// is a mean of its images under its joints, so whatever holds those images holds it.
import type { ModelMesh } from '../animation/model/model-types.js';
import type { Rig } from '../animation/model/rig.js';
import { writeMatrix } from '../animation/pose/local-transforms.js';
import { mat4, vec3 } from '../math/index.js';
import type { Mat4, Vec3 } from '../types/index.js';
import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../wasm/layouts/animation.js';
import { blankBox } from './boxes.js';
import { mostStretch } from './placement.js';

/** No blend of two poses puts a vertex farther from the model's origin than the greater length times both growths. */
export interface Reach {
  /** Of the longest chain from the origin to a vertex, at the rest pose's scales. */
  length: number;
  /** How much the pose's own scales may add to that, as a factor of 1 or more. */
  growth: number;
}

/** The angle between two rotations is at most this times the distance between their quaternions. */
const ANGLE_PER_GAP = 2.23;
/** A length of 0 marks a node that moves no vertex. */
const LEAST_LENGTH = 1e-100;

const fromParts = /* @__PURE__ */ new Float64Array(LOCAL_SIZE);
const toParts = /* @__PURE__ */ new Float64Array(LOCAL_SIZE);

export class PoseLimits {
  /** How many times farther out dual quaternions may put a vertex than its joints do: 1 over its strongest weight. */
  readonly dualSwing: number = 1;
  readonly #rig: Rig;
  /** Where a pose's values begin to say which nodes are shown. */
  readonly #firstShown: number;
  // Each of these lists has the model itself, which is the parent of the roots, then the nodes, and last the world.
  /** How far from each node its own vertices lie, in its space, and how far morph weights of one may move them. */
  readonly #radii: Float64Array;
  readonly #morphRadii: Float64Array;
  readonly #restScales: Float64Array;
  /** Working space: how far all that hangs from each node reaches, and how much it grows or moves. */
  readonly #lengths: Float64Array;
  readonly #changes: Float64Array;

  constructor(rig: Rig) {
    const list = () => new Float64Array(rig.model.nodes.length + 2);
    this.#rig = rig;
    this.#firstShown = rig.shownAt.find((at) => at >= 0) ?? rig.rest.length;
    this.#radii = list();
    this.#morphRadii = list();
    this.#lengths = list();
    this.#changes = list();
    this.#restScales = list();
    rig.model.nodes.forEach((_, node) => {
      this.#restScales[node + 1] = largestScale(rig.rest, node * LOCAL_SIZE) || 1;
    });

    const offsets = rig.palette.joinOffsets();
    const rigid = new Map<ModelMesh, MeshSurvey>();
    const skinned = new Map<ModelMesh, MeshSurvey>();
    for (const { source, skin, entry } of rig.drawnMeshes) {
      const known = skin === null ? rigid : skinned;
      const survey = known.get(source) ?? surveyMesh(source, skin !== null);
      known.set(source, survey);
      this.dualSwing = Math.max(this.dualSwing, survey.dualSwing);
      for (const [joint, box] of survey.boxes) {
        const offset = mat4.load(offsets, (entry + joint) * 16);
        const at = rig.palette.nodes[entry + joint] + 1;
        for (let bits = 0; bits < 8; bits++) {
          const corner: Vec3 = [box[bits & 1 ? 3 : 0], box[bits & 2 ? 4 : 1], box[bits & 4 ? 5 : 2]];
          this.#radii[at] = Math.max(this.#radii[at], vec3.length(mat4.transformPoint(offset, corner)), LEAST_LENGTH);
        }
        this.#morphRadii[at] = Math.max(this.#morphRadii[at], survey.morphRadius * mostStretch(offset, offset));
      }
    }
  }

  measureReach(values: Float64Array, out: Reach): void {
    const { steps } = this.#rig.tree;
    const lengths = this.#beginLengths(values, values);
    const growths = this.#changes.fill(1);
    for (let step = steps.length - 2; step >= 0; step -= 2) {
      const node = steps[step] + 1;
      if (lengths[node] === 0) continue;
      const parent = steps[step + 1] + 1;
      const at = steps[step] * LOCAL_SIZE;
      const rest = this.#restScales[node];
      const growth = Math.max(1, largestScale(values, at) / rest) * (1 + lengthAt(values, at + SHEAR));
      lengths[parent] = Math.max(lengths[parent], lengthAt(values, at + TRANSLATION) + rest * lengths[node]);
      growths[parent] = Math.max(growths[parent], growth * growths[node]);
    }
    out.length = lengths[0];
    out.growth = growths[0];
  }

  /** As one pose blends into another in a unit of time, no vertex moves faster than this in the model's space. */
  mostSpeed(a: Float64Array, b: Float64Array): number {
    const { tree, localsLength } = this.#rig;
    const lengths = this.#beginLengths(a, b);
    const speeds = this.#changes;
    const morphing = largestGap(a, b, localsLength, a.length);
    for (let node = 0; node < speeds.length; node++) speeds[node] = morphing * this.#morphRadii[node];
    for (let step = tree.steps.length - 2; step >= 0; step -= 2) {
      const node = tree.steps[step] + 1;
      if (lengths[node] > 0) this.#carry(a, b, tree.steps[step] * LOCAL_SIZE, node, tree.steps[step + 1] + 1);
    }
    return speeds[0];
  }

  /** As `mostSpeed`, in the world, while one transform blends into another. A mesh that comes or goes is infinitely fast. */
  mostWorldSpeed(a: Float64Array, b: Float64Array, from: Readonly<Mat4>, to: Readonly<Mat4>): number {
    if (largestGap(a, b, this.#firstShown, a.length) > 0) return Infinity;
    this.mostSpeed(a, b);
    const world = this.#lengths.length - 1;
    writeMatrix(fromParts, 0, from);
    writeMatrix(toParts, 0, to);
    this.#carry(fromParts, toParts, 0, 0, world);
    return this.#changes[world];
  }

  /** Takes a node's length and speed to its parent, through the two local transforms that begin at `at`. */
  #carry(a: Float64Array, b: Float64Array, at: number, node: number, parent: number): void {
    const lengths = this.#lengths;
    const speeds = this.#changes;
    const scale = Math.max(largestScale(a, at), largestScale(b, at));
    const sheared = 1 + Math.max(lengthAt(a, at + SHEAR), lengthAt(b, at + SHEAR));
    const stretch = scale * sheared;
    const turn = Math.min(distanceAt(a, b, at + ROTATION, 4, 1), distanceAt(a, b, at + ROTATION, 4, -1));
    const swing =
      ANGLE_PER_GAP * turn * stretch +
      largestGap(a, b, at + SCALE, at + SCALE + 3) * sheared +
      distanceAt(a, b, at + SHEAR, 3, 1) * scale;
    const speed = distanceAt(a, b, at + TRANSLATION, 3, 1) + stretch * speeds[node] + swing * lengths[node];
    const offset = Math.max(lengthAt(a, at + TRANSLATION), lengthAt(b, at + TRANSLATION));
    speeds[parent] = Math.max(speeds[parent], speed);
    lengths[parent] = Math.max(lengths[parent], offset + stretch * lengths[node], LEAST_LENGTH);
  }

  /** Each node's own radius, under the greatest morph weight of either pose. */
  #beginLengths(a: Float64Array, b: Float64Array): Float64Array {
    const lengths = this.#lengths;
    let weight = 0;
    for (let at = this.#rig.localsLength; at < a.length; at++) {
      weight = Math.max(weight, Math.abs(a[at]), Math.abs(b[at]));
    }
    for (let node = 0; node < lengths.length; node++) {
      lengths[node] = this.#radii[node] + weight * this.#morphRadii[node];
    }
    return lengths;
  }
}

interface MeshSurvey {
  /** Round the vertices that each joint moves, before posing. A mesh with no skin has the joint 0. */
  readonly boxes: Map<number, number[]>;
  readonly morphRadius: number;
  readonly dualSwing: number;
}

function surveyMesh({ attributes: { positions, joints, weights }, targets }: ModelMesh, skinned: boolean): MeshSurvey {
  const boxes = new Map<number, number[]>();
  const include = (joint: number, vertex: number) => {
    const box = boxes.get(joint) ?? blankBox();
    boxes.set(joint, box);
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], positions[vertex * 3 + axis]);
      box[axis + 3] = Math.max(box[axis + 3], positions[vertex * 3 + axis]);
    }
  };
  let dualSwing = 1;
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    if (!skinned || !joints || !weights) {
      include(0, vertex);
      continue;
    }
    const influences = (joints.length * 3) / positions.length;
    let strongest = 0;
    for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
      if (weights[at] > 0) include(joints[at], vertex);
      strongest = Math.max(strongest, weights[at]);
    }
    dualSwing = Math.max(dualSwing, 1 / strongest);
  }
  let morphRadius = 0;
  for (const { positions: offsets = [] } of targets) {
    let longest = 0;
    for (let at = 0; at < offsets.length; at += 3) longest = Math.max(longest, lengthAt(offsets, at));
    morphRadius += longest;
  }
  return { boxes, morphRadius, dualSwing };
}

const lengthAt = (values: ArrayLike<number>, at: number): number =>
  Math.sqrt(values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2]);

const largestScale = (values: Float64Array, local: number): number =>
  Math.max(Math.abs(values[local + SCALE]), Math.abs(values[local + SCALE + 1]), Math.abs(values[local + SCALE + 2]));

/** From `size` numbers of `a` to those of `b` times `sign`. */
function distanceAt(a: Float64Array, b: Float64Array, first: number, size: number, sign: number): number {
  let square = 0;
  for (let at = first; at < first + size; at++) square += (a[at] - sign * b[at]) * (a[at] - sign * b[at]);
  return Math.sqrt(square);
}

function largestGap(a: Float64Array, b: Float64Array, first: number, end: number): number {
  let gap = 0;
  for (let at = first; at < end; at++) gap = Math.max(gap, Math.abs(a[at] - b[at]));
  return gap;
}
