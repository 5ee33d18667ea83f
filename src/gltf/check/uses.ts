import type { GLTF } from '#gltf-core';
import { extensionsOf, type Gltf } from '../json.js';
import { refuse } from './rules.js';

/** The accessor type that each vertex attribute, instance attribute and animated property may have. */
const TYPES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^(POSITION|NORMAL|TRANSLATION|SCALE|translation|scale)$/, ['VEC3']],
  [/^(TANGENT|(JOINTS|WEIGHTS)_\d+|ROTATION|rotation)$/, ['VEC4']],
  [/^TEXCOORD_\d+$/, ['VEC2']],
  [/^COLOR_0$/, ['VEC3', 'VEC4']],
  [/^weights$/, ['SCALAR']],
];

/** The types that an attribute or property may have; none if the loader does not read it. */
export function typesOf(name: string): readonly string[] | undefined {
  return TYPES.find(([pattern]) => pattern.test(name))?.[1];
}

/** Checks that each accessor suits its use, and lists those to decode, once for every use. */
export function listAccessorUses(json: Gltf): number[] {
  const uses: number[] = [];
  const use = (index: number | undefined, path: string, types: readonly string[] | undefined, count?: number): void => {
    if (index === undefined || !types) return;
    const accessor = json.accessors[index];
    if (!types.includes(accessor.type)) refuse(`the type of ${path}`, accessor.type, types.join(' or '));
    if (accessor.count !== (count ?? accessor.count))
      refuse(`the count of ${path}`, accessor.count, `${count}, as the others`);
    uses.push(index);
  };
  const useAll = (attributes: Record<string, number>, path: string, count: number): void => {
    for (const [name, index] of Object.entries(attributes)) use(index, `${path}.${name}`, typesOf(name), count);
  };

  const usePrimitive = ({ attributes, indices, targets = [] }: GLTF.IMeshPrimitive, path: string): void => {
    if (attributes.POSITION === undefined) return;
    const { count } = json.accessors[attributes.POSITION];
    useAll(attributes, `${path}.attributes`, count);
    use(indices, `${path}.indices`, ['SCALAR']);
    const componentType = indices === undefined ? 5125 : json.accessors[indices].componentType;
    if (![5121, 5123, 5125].includes(componentType))
      refuse(`the componentType of ${path}.indices`, componentType, 'unsigned');
    for (const [target, offsets] of targets.entries()) {
      for (const name of ['POSITION', 'NORMAL', 'TANGENT']) {
        use(offsets[name], `${path}.targets[${target}].${name}`, ['VEC3'], count);
      }
    }
  };
  for (const [mesh, { primitives }] of json.meshes.entries()) {
    for (const [index, primitive] of primitives.entries())
      usePrimitive(primitive, `meshes[${mesh}].primitives[${index}]`);
  }
  for (const [index, node] of json.nodes.entries()) {
    const attributes = extensionsOf(node).EXT_mesh_gpu_instancing?.attributes;
    if (attributes) useAll(attributes, `the instances' nodes[${index}]`, instanceCount(json, node) ?? 0);
  }
  for (const [index, skin] of json.skins.entries()) {
    use(skin.inverseBindMatrices, `skins[${index}].inverseBindMatrices`, ['MAT4']);
  }
  for (const [clip, { channels = [], samplers = [] }] of json.animations.entries()) {
    for (const [index, { sampler, target }] of channels.entries()) {
      const path = `animations[${clip}].channels[${index}]`;
      if (sampler >= samplers.length) throw new Error(`${path}.sampler is ${sampler}, out of range`);
      if (target.node === undefined || !typesOf(target.path)) continue;
      use(samplers[sampler].input, `the times of ${path}`, ['SCALAR']);
      use(samplers[sampler].output, `the values of ${path}`, typesOf(target.path));
    }
  }
  return uses;
}

/** How many copies a node draws by `EXT_mesh_gpu_instancing`; `null` without it. */
export function instanceCount(json: Gltf, node: GLTF.INode): number | null {
  const [first] = Object.values(extensionsOf(node).EXT_mesh_gpu_instancing?.attributes ?? {});
  return first === undefined ? null : json.accessors[first].count;
}
