import type { Float32Result, Uint16Result } from '../../types/buffers.js';
import type { Checker } from './checker.js';
import type { MeshAttributes, MeshParts, ModelMesh, MorphTarget } from './model-types.js';
import { show } from './names.js';

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

const CORNERS = { triangles: 3, lines: 2, points: 1 };
const MODES = ['triangles', 'lines', 'points'] as const;
const MOST_JOINTS = 65536;
/** Scaled weights sum to one this nearly, so that checking a model again changes no bit of it. */
const SUM_TOLERANCE = 1 / (1 << 23);

export function readMesh(check: Checker, mesh: MeshParts, name: string, materialCount: number): ModelMesh {
  const mode = check.choice('mode', mesh.mode ?? 'triangles', MODES);
  const vertexCount = check.groups('positions', mesh.attributes?.positions, 3);

  const [field, unused] =
    mode === 'triangles' ? (['indices', 'elements'] as const) : (['elements', 'indices'] as const);
  if (mesh[unused]?.length) check.fail(`has ${unused}, but ${mode} are listed in ${field}`);
  const given = mesh[field];
  if (given) check.groups(field, given, CORNERS[mode]);
  else if (vertexCount % CORNERS[mode] !== 0) {
    check.fail(`has no ${field}, and its ${vertexCount} vertices do not make whole ${mode}`);
  }
  const corners = given
    ? check.indices(field, given, vertexCount, 'vertices')
    : new Uint32Array(vertexCount).map((_, index) => index);

  const targets = mesh.targets ?? [];
  if (typeof targets.length !== 'number') check.fail('needs an array for targets');

  return {
    name,
    mode,
    attributes: readAttributes(check, mesh.attributes, vertexCount),
    indices: mode === 'triangles' ? corners : new Uint32Array(0),
    elements: mode === 'triangles' ? new Uint32Array(0) : corners,
    targets: Array.from(targets, (target, index) => {
      if (typeof target !== 'object' || target === null)
        check.fail(`has targets[${index}] = ${show(target)}, not an object`);
      const copy: Writable<MorphTarget> = { name: String(target.name ?? '') };
      for (const key of ['positions', 'normals', 'tangents'] as const) {
        if (target[key]) copy[key] = check.floats(`targets[${index}].${key}`, target[key], vertexCount * 3);
      }
      return copy;
    }),
    material: mesh.material == null ? null : check.index('material', mesh.material, materialCount, 'materials'),
  };
}

function readAttributes(check: Checker, given: MeshParts['attributes'], vertexCount: number): MeshAttributes {
  const copy: Writable<MeshAttributes> = { positions: check.floats('positions', given.positions) };
  if (given.normals) copy.normals = check.floats('normals', given.normals, vertexCount * 3);
  if (given.tangents) copy.tangents = check.floats('tangents', given.tangents, vertexCount * 4);
  if (given.colors) copy.colors = check.floats('colors', given.colors, vertexCount * 4);
  if (given.uvs) copy.uvs = Array.from(given.uvs, (set, index) => check.floats(`uvs[${index}]`, set, vertexCount * 2));

  const { joints, weights } = given;
  if (joints && weights) {
    const influences = joints.length === vertexCount * 4 ? 4 : 8;
    if (joints.length !== vertexCount * influences) {
      check.fail(`has ${joints.length} joints, but needs 4 or 8 for each of its ${vertexCount} vertices`);
    }
    copy.joints = new Uint16Array(check.indices('joints', joints, MOST_JOINTS, 'possible joints')) as Uint16Result;
    copy.weights = normalizeWeights(check, check.floats('weights', weights, joints.length).slice(), influences);
  } else if (joints || weights) {
    check.fail(joints ? 'has joints but no weights' : 'has weights but no joints');
  }
  return copy;
}

/** A vertex with no weight at all follows its first joint. */
function normalizeWeights(check: Checker, weights: Float32Result, influences: number): Float32Result {
  for (let first = 0; first < weights.length; first += influences) {
    let sum = 0;
    for (let at = first; at < first + influences; at++) {
      if (weights[at] < 0) check.fail(`has weights[${at}] = ${weights[at]}, which is negative`);
      sum += weights[at];
    }
    if (sum === 0) weights[first] = 1;
    else if (Math.abs(sum - 1) > SUM_TOLERANCE) for (let at = first; at < first + influences; at++) weights[at] /= sum;
  }
  return weights;
}
