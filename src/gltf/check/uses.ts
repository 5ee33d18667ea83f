import type { GLTF } from '#gltf-core';
import { prepareDraco } from '../data/draco.js';
import type { Faults } from '../faults.js';
import { extensionsOf, type Gltf } from '../json.js';
import type { FileClip } from './channels.js';
import { checkAccessor, refuse } from './rules.js';
import type { Scene } from './scene.js';

/** The accessor types that each vertex attribute may have. */
const TYPES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^(POSITION|NORMAL)$/, ['VEC3']],
  [/^(TANGENT|(JOINTS|WEIGHTS)_\d+)$/, ['VEC4']],
  [/^TEXCOORD_\d+$/, ['VEC2']],
  [/^COLOR_0$/, ['VEC3', 'VEC4']],
];
const INSTANCE_TYPES = { TRANSLATION: 'VEC3', ROTATION: 'VEC4', SCALE: 'VEC3' };

/** The types that an attribute may have; none if the loader does not read it. */
export function typesOf(name: string): readonly string[] | undefined {
  return TYPES.find(([pattern]) => pattern.test(name))?.[1];
}

/**
 * Checks that each accessor suits its use, and lists those to decode, once for every use. A use that it does not suit
 * is taken out of the JSON.
 */
export function listAccessorUses(
  json: Gltf,
  scene: Scene,
  clips: readonly FileClip[],
  views: readonly Uint8Array[],
  faults: Faults,
): number[] {
  const uses: number[] = [];
  const use = (index: number | undefined, path: string, types: readonly string[] | undefined, count?: number): void => {
    if (index === undefined || !types) return;
    checkAccessor(json, faults, index, path, types, count);
    uses.push(index);
  };

  const usePrimitive = (primitive: GLTF.IMeshPrimitive, mesh: number, path: string): void => {
    const { attributes, targets = [] } = primitive;
    if (attributes.POSITION === undefined) {
      faults.warn(`${path} has no positions, and is left out`);
      return;
    }
    prepareDraco(json, primitive, views, faults);
    use(attributes.POSITION, `${path}.attributes.POSITION`, ['VEC3']);
    const { count } = json.accessors[attributes.POSITION];
    use(primitive.indices, `${path}.indices`, ['SCALAR']);
    const componentType = json.accessors[primitive.indices ?? -1]?.componentType ?? 5125;
    if (![5121, 5123, 5125].includes(componentType)) {
      refuse(`the componentType of ${path}.indices`, componentType, 'unsigned');
    }
    for (const [name, index] of Object.entries(attributes)) {
      if (name === 'POSITION') continue;
      const check = () => use(index, `${path}.attributes.${name}`, typesOf(name), count);
      const isSound = /^(JOINTS|WEIGHTS)_/.test(name)
        ? faults.hold(`influences of mesh ${mesh}`, check)
        : faults.forgive(`${path} does without its ${name}`, check);
      if (!isSound) delete attributes[name];
    }
    for (const [target, offsets] of targets.entries()) {
      for (const [name, index] of Object.entries(offsets)) {
        const check = () => use(index, `${path}.targets[${target}].${name}`, ['VEC3'], count);
        let isSound = false;
        if (name === 'POSITION') isSound = faults.hold(`target ${target} of mesh ${mesh}`, check);
        else if (name === 'NORMAL' || name === 'TANGENT') isSound = faults.forgive('it is left out', check);
        else faults.warn(`meshes[${mesh}] morphs its ${name}, and only positions, normals and tangents are morphed`);
        if (!isSound) delete offsets[name];
      }
    }
  };
  for (const [index, mesh] of json.meshes.entries()) {
    const isSound = faults.hold(`mesh ${index}`, () => {
      for (const [at, part] of mesh.primitives.entries())
        usePrimitive(part, index, `meshes[${index}].primitives[${at}]`);
    });
    if (!isSound) mesh.primitives = [];
  }

  for (const [index, node] of json.nodes.entries()) {
    const attributes = extensionsOf(node).EXT_mesh_gpu_instancing?.attributes;
    if (!attributes || node.mesh === undefined || !scene.drawn[index]) continue;
    for (const [name, type] of Object.entries(INSTANCE_TYPES)) {
      use(attributes[name], `the instances' nodes[${index}].${name}`, [type], instanceCount(json, node) ?? 0);
    }
  }
  for (const [index, skin] of json.skins.entries()) {
    const check = () => use(skin.inverseBindMatrices, `skins[${index}].inverseBindMatrices`, ['MAT4']);
    if (!faults.hold(`skin ${index}`, check)) delete skin.inverseBindMatrices;
  }
  for (const { channels, timelines } of clips) {
    for (const input of timelines) uses.push(input);
    for (const { output } of channels) uses.push(output);
  }
  return uses;
}

/** How many copies a node draws by `EXT_mesh_gpu_instancing`; `null` without it. */
export function instanceCount(json: Gltf, node: GLTF.INode): number | null {
  const [first] = Object.values(extensionsOf(node).EXT_mesh_gpu_instancing?.attributes ?? {});
  return first === undefined ? null : json.accessors[first].count;
}
