import { type BufferGeometry, Matrix4, type SkinnedMesh } from 'three';
import { createModel, type Model, ModelInstance } from '../../animation/index.js';
import { readAttribute, readOffsets } from '../model/geometry.js';

/** Weights that are further from summing to one than floats explain move a vertex in three.js, and not in a model. */
const SUM_TOLERANCE = 1e-6;

/** A geometry as a model whose every joint is a root, since three.js will say where each one is. */
interface Shape {
  /** `null` if no model would have three.js's vertices. */
  readonly model: Model | null;
  /** The bone of each joint: only those that move a vertex. */
  readonly bones: readonly number[];
  /** What it was made from. */
  readonly inputs: readonly unknown[];
}

const shapes = /* @__PURE__ */ new WeakMap<BufferGeometry, Shape>();
const outer = /* @__PURE__ */ new Matrix4();
const joint = /* @__PURE__ */ new Matrix4();

/** An instance that keeps to the pose and the geometry of a `SkinnedMesh`, in world space. */
export class StandIn {
  readonly #mesh: SkinnedMesh;
  #shape: Shape | undefined;
  #instance: ModelInstance | null = null;
  /** Every number that the last pose came of. Nothing tells of a change in them, so each ray compares them all. */
  #known = new Float64Array(0);
  #matrices = new Float64Array(0);
  #at = 0;
  #changed = false;

  constructor(mesh: SkinnedMesh) {
    this.#mesh = mesh;
  }

  /** The instance as the mesh is now, or `null` if none can be. */
  follow(): ModelInstance | null {
    const { geometry, skeleton, matrixWorld, bindMatrix, bindMatrixInverse, morphTargetInfluences } = this.#mesh;
    const shape = shapeOf(geometry);
    const { model, bones } = shape;
    if (!model) return null;
    const targetCount = model.meshes[0].targets.length;
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#instance = new ModelInstance(model);
      this.#known = new Float64Array((3 + bones.length * 2) * 16 + targetCount).fill(Number.NaN);
      this.#matrices = new Float64Array(bones.length * 16);
    }
    const instance = this.#instance as ModelInstance;

    this.#at = 0;
    this.#compareMatrix(matrixWorld);
    this.#compareMatrix(bindMatrix);
    this.#compareMatrix(bindMatrixInverse);
    for (const bone of bones) {
      if (!skeleton.bones[bone]) return null;
      this.#compareMatrix(skeleton.bones[bone].matrixWorld);
      this.#compareMatrix(skeleton.boneInverses[bone]);
    }
    if (targetCount > 0) this.#compare(morphTargetInfluences ?? [], targetCount);
    if (!this.#changed) return instance;

    outer.multiplyMatrices(matrixWorld, bindMatrixInverse);
    bones.forEach((bone, index) => {
      joint.multiplyMatrices(outer, skeleton.bones[bone].matrixWorld).multiply(skeleton.boneInverses[bone]);
      joint.multiply(bindMatrix).toArray(this.#matrices, index * 16);
    });
    const weights = this.#known.subarray(this.#known.length - targetCount);
    // A mesh of no size has no inverse, which three.js writes as zeros.
    if (outer.elements[15] === 0 || !this.#matrices.every(Number.isFinite) || !weights.every(Number.isFinite))
      return null;
    instance.setJointMatrices(0, this.#matrices);
    if (targetCount > 0) instance.setMorphWeights(0, weights);
    this.#changed = false;
    return instance;
  }

  /** Its model takes the memory again if another mesh still uses it. */
  dispose(): void {
    this.#shape?.model?.dispose();
  }

  /** Unrolled, since it runs twice a bone for each ray. */
  // biome-ignore format: a column a line
  #compareMatrix({ elements: m }: Matrix4): void {
    const known = this.#known, at = this.#at;
    if (
      known[at] === m[0] && known[at + 1] === m[1] && known[at + 2] === m[2] && known[at + 3] === m[3] &&
      known[at + 4] === m[4] && known[at + 5] === m[5] && known[at + 6] === m[6] && known[at + 7] === m[7] &&
      known[at + 8] === m[8] && known[at + 9] === m[9] && known[at + 10] === m[10] && known[at + 11] === m[11] &&
      known[at + 12] === m[12] && known[at + 13] === m[13] && known[at + 14] === m[14] && known[at + 15] === m[15]
    ) this.#at += 16;
    else this.#compare(m, 16);
  }

  #compare(values: readonly number[], count: number): void {
    const known = this.#known;
    const first = this.#at;
    this.#at += count;
    let index = 0;
    while (index < count && known[first + index] === values[index]) index++;
    if (index === count) return;
    for (; index < count; index++) known[first + index] = values[index];
    this.#changed = true;
  }
}

const inputs: unknown[] = [];

/** Clones share their geometry, and so its shape, which is made again when an attribute is replaced or updated. */
function shapeOf(geometry: BufferGeometry): Shape {
  const { index, attributes, morphAttributes, morphTargetsRelative } = geometry;
  let count = 0;
  inputs[count++] = morphTargetsRelative;
  for (const attribute of [
    index,
    attributes.position,
    attributes.skinIndex,
    attributes.skinWeight,
    ...(morphAttributes.position ?? []),
  ]) {
    inputs[count++] = attribute;
    inputs[count++] = attribute && ('data' in attribute ? attribute.data : attribute).version;
  }
  inputs.length = count;

  let shape = shapes.get(geometry);
  if (shape?.inputs.length !== count || shape.inputs.some((input, at) => input !== inputs[at])) {
    shape?.model?.dispose();
    shape = { ...createShape(geometry), inputs: [...inputs] };
    shapes.set(geometry, shape);
  }
  return shape;
}

function createShape(geometry: BufferGeometry): Omit<Shape, 'inputs'> {
  const none = { model: null, bones: [] };
  const { position, skinIndex, skinWeight } = geometry.attributes;
  if (!position || !skinIndex || !skinWeight) return none;
  const [positions, given, weights] = [
    readAttribute(position, 3),
    readAttribute(skinIndex, 4),
    readAttribute(skinWeight, 4),
  ];
  for (let at = 0; at < weights.length; at += 4) {
    if (Math.abs(weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3] - 1) > SUM_TOLERANCE) return none;
  }
  const bones = [...new Set(given.filter((_, at) => weights[at] !== 0))];
  const joints = given.map((bone, at) => (weights[at] === 0 ? 0 : bones.indexOf(bone)));
  const targets = readOffsets(geometry, 'position').map((offsets) => ({ positions: offsets }));
  try {
    const model = createModel({
      nodes: [...bones.map(() => ({})), { meshes: [0], skin: 0 }],
      skins: [{ joints: [...bones.keys()] }],
      meshes: [{ attributes: { positions, joints, weights }, indices: geometry.index?.array, targets }],
    });
    return { model, bones };
  } catch (error) {
    // three.js answers for what a model refuses, such as a negative weight or a vertex that is NaN.
    if (error instanceof RangeError) return none;
    throw error;
  }
}
