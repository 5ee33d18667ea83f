import {
  type AnimationClip,
  DetachedBindMode,
  DoubleSide,
  type InstancedMesh,
  type Material,
  Matrix4,
  type MeshStandardMaterial,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import {
  createModel,
  type MeshParts,
  type Model,
  type ModelMaterial,
  type NodeParts,
  type SkinParts,
} from '../../animation/index.js';
import { setAliases } from '../../animation/model/aliases.js';
import { show } from '../../animation/model/names.js';
import { rangeError, typeError } from '../../errors/index.js';
import { mat4 } from '../../math/index.js';
import { isDrawable, modeOf, type Piece, piecesOf, readVertices } from './geometry.js';
import { listObjects, localMatrix, nameInFile, type ObjectTree, pivotOf, rootOf, type ThreeSource } from './nodes.js';
import { readClip } from './tracks.js';

/** What `modelFromThree` takes. */
export interface ModelFromThreeOptions {
  /** Is told of each track that is left out, because its target is missing or is no part of a pose. */
  readonly onWarning?: (message: string) => void;
}

/** A model, and what of three.js's it was made from. */
export interface Conversion {
  readonly model: Model;
  readonly tree: ObjectTree;
  /** One for each of the model's meshes. */
  readonly pieces: readonly Piece[];
}

/**
 * A model of what a loader of three.js gave: an `Object3D`, or `{ scene, animations }`. The clips are its `animations`
 * unless given. The object is node 0, and its present pose is the rest pose. Joints answer to the file's names and to
 * three.js's. Materials keep their factors, but not their textures.
 */
export function modelFromThree(
  object: ThreeSource,
  clips?: readonly AnimationClip[],
  options?: ModelFromThreeOptions,
): Model {
  return convert('modelFromThree', object, { clips, onWarning: options?.onWarning }).model;
}

interface ConversionOptions extends ModelFromThreeOptions {
  readonly clips?: readonly AnimationClip[];
  /** Leaves an invisible object to the caller, unless a clip shows it: a node that the model hides stays hidden. */
  readonly showAll?: boolean;
}

export function convert(caller: string, source: ThreeSource, options: ConversionOptions): Conversion {
  const tree = listObjects(rootOf(caller, source));
  const given = options.clips ?? source.animations ?? [];
  if (!Array.isArray(given) || given.some((clip) => !Array.isArray(clip?.tracks))) {
    throw typeError('wrong-type', caller, "the clips must be an array of three.js's AnimationClips.");
  }
  const clips = given.map((clip) => readClip(clip, tree, options.onWarning));
  const switched = new Set(clips.flatMap(({ visibility = [] }) => visibility.map(({ node }) => node)));

  const pieces: Piece[] = [];
  const meshes: MeshParts[] = [];
  const materials: Material[] = [];
  const skins = new Map<string, SkinParts>();
  const nodes = tree.objects.map((object, node): NodeParts => {
    const { position, quaternion, scale } = object;
    const parts: NodeParts = {
      name: nameInFile(object) ?? object.name,
      parent: tree.parents[node],
      hidden: object !== tree.root && !object.visible && (!options.showAll || switched.has(node)),
      ...(object.matrixAutoUpdate && !pivotOf(object)
        ? { translation: position.toArray(), rotation: quaternion.toArray(), scale: scale.toArray() }
        : { matrix: localMatrix(object).elements }),
    };
    const own = isDrawable(object) ? piecesOf(object) : [];
    if (own.length === 0) return parts;

    const drawable = own[0].object;
    const vertices = readVertices(drawable);
    for (const piece of own) {
      const mode = modeOf(drawable);
      if (!materials.includes(piece.material)) materials.push(piece.material);
      pieces.push(piece);
      meshes.push({
        ...vertices,
        name: meshName(object),
        mode,
        [mode === 'triangles' ? 'indices' : 'elements']: piece.corners,
        material: materials.indexOf(piece.material),
      });
    }
    const { isInstancedMesh, instanceMatrix, count } = object as InstancedMesh;
    return {
      ...parts,
      meshes: own.map((_, index) => meshes.length - own.length + index),
      skin: 'isSkinnedMesh' in object ? addSkin(skins, readSkin(caller, object as SkinnedMesh, tree)) : null,
      weights: drawable.morphTargetInfluences,
      instances: isInstancedMesh ? instanceMatrix.array.subarray(0, count * 16) : null,
    };
  });

  const model = createModel({
    nodes,
    meshes,
    clips,
    skins: [...skins.values()],
    materials: materials.map(readMaterial),
  });
  setAliases(model, new Map(tree.objects.map(({ name }, node) => [name, node] as const).reverse()));
  return { model, tree, pieces };
}

/** A node has the file's name, so its mesh takes three.js's. The meshes that a file's node was split into take the node's. */
function meshName(object: Object3D): string {
  const split = nameInFile(object) === undefined && object.parent;
  return (split && nameInFile(split)) || object.name;
}

function readSkin(caller: string, mesh: SkinnedMesh, tree: ObjectTree): SkinParts {
  const { skeleton, bindMatrix, name } = mesh;
  const refuse = (code: string, reason: string) =>
    rangeError(code, caller, `the mesh ${show(name)} ${reason}.`, { name });
  if (!skeleton) throw refuse('invalid-model', 'is bound to no skeleton');
  if (mesh.bindMode === DetachedBindMode) {
    const placed = new Matrix4();
    for (let node = tree.nodes.get(mesh) ?? -1; node >= 0; node = tree.parents[node]) {
      placed.premultiply(localMatrix(tree.objects[node]));
    }
    if (!mat4.equals(placed.elements, bindMatrix.elements, 1e-6)) {
      throw refuse('unsupported', 'is detached from its skeleton, and has moved since it was bound');
    }
  }
  // FBXLoader leaves a hole for a bone that the file lacks.
  const joints = Array.from(skeleton.bones, (bone) => {
    const node = bone ? tree.nodes.get(bone) : 0;
    if (node !== undefined) return node;
    const advice =
      "Give an object that holds both. A copy must be made by SkeletonUtils.clone, and not by the object's clone";
    throw refuse('invalid-model', `follows the bone ${show(bone.name)}, which is outside the object. ${advice}`);
  });
  const inverseBindMatrices = joints.flatMap((_, joint) => {
    return new Matrix4().multiplyMatrices(skeleton.boneInverses[joint], bindMatrix).elements;
  });
  return { joints, inverseBindMatrices };
}

/** Meshes that have equal skeletons share one skin, whose matrices are then worked out once. */
function addSkin(skins: Map<string, SkinParts>, skin: SkinParts): number {
  const key = JSON.stringify(skin);
  skins.set(key, skin);
  return [...skins.keys()].indexOf(key);
}

function readMaterial(material: Material): Partial<ModelMaterial> {
  const { color, emissive, emissiveIntensity = 1, metalness, roughness } = material as Partial<MeshStandardMaterial>;
  const glow = emissive?.clone().multiplyScalar(emissiveIntensity);
  return {
    name: material.name,
    baseColor: [color?.r ?? 1, color?.g ?? 1, color?.b ?? 1, material.opacity],
    metallic: metalness ?? 0,
    roughness: roughness ?? 1,
    emissive: glow && [glow.r, glow.g, glow.b],
    alphaMode: material.transparent ? 'blend' : material.alphaTest > 0 ? 'mask' : 'opaque',
    alphaCutoff: material.alphaTest || undefined,
    doubleSided: material.side === DoubleSide,
  };
}
