import { type Gltf, IMAGE_EXTENSIONS, LIST_NAMES, type ListName } from '../json.js';
import { quote } from '../messages.js';
import { fields, finite, flag, indexInto, listOf, oneOf, optional, type Rule, recordOf, text, whole } from './rules.js';

/** The extensions that bear on the shape, and that the loader reads. */
const READ =
  /^((KHR_draco_mesh|(EXT|KHR)_meshopt)_compression|KHR_mesh_quantization|EXT_mesh_gpu_instancing|KHR_node_visibility)$/;
/** The extensions that change only the look, or add only what a pose has no use for. */
const HARMLESS = [
  /_(materials?|textures?|lights?|techniques?|blend|packing|outline|audio|xmp|physics|selectability|hoverability)(_|$)/,
  /^VRMC?(_|$)/,
  /^KHR_(animation_pointer|implicit_shapes)$/,
  /^EXT_(mesh_features|instance_features|structural_metadata|mesh_primitive_edge_visibility)$/,
];

/** Checks every field that the loader reads. glTF-Transform does not: it turns a bad reference into `null`. */
export function checkSchema(value: unknown): Gltf {
  const json = value as Gltf;
  const version = json?.asset?.version;
  if (version === undefined) throw new Error('it is JSON, but not glTF: it has no asset.version');
  if (!/^2(\.|$)/.test(String(version))) {
    throw new Error(`it is glTF of version ${quote(String(version))}, and only glTF 2 can be read`);
  }
  const { minVersion = '2.0' } = json.asset;
  if (Number(minVersion) > 2) throw new Error(`it needs glTF ${quote(String(minVersion))}, and only 2.0 can be read`);
  optional({ extensionsUsed: listOf(text), extensionsRequired: listOf(text) })(json, '', json);
  const unknown = json.extensionsRequired?.find(
    (name) => !READ.test(name) && !HARMLESS.some((kind) => kind.test(name)),
  );
  if (unknown !== undefined) throw new Error(`it requires the extension ${quote(unknown)}, which is not supported`);

  for (const name of LIST_NAMES) {
    json[name] ??= [];
    listOf(optional({ name: text }))(json[name], name, json);
  }
  for (const [name, rule] of Object.entries({ ...dataRules(), ...sceneRules(), ...lookRules() })) {
    listOf(rule)(json[name as ListName], name, json);
  }
  // An empty export names scene 0, and has none.
  if (json.scenes.length > 0) optional({ scene: indexInto('scenes') })(json, '', json);
  return json;
}

function dataRules(): Record<string, Rule> {
  const bufferView = indexInto('bufferViews');
  const range = { buffer: indexInto('buffers'), byteLength: whole };
  const meshopt = fields(
    { ...range, byteStride: whole, count: whole, mode: oneOf('ATTRIBUTES', 'TRIANGLES', 'INDICES') },
    { byteOffset: whole, filter: oneOf('NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR') },
  );
  const sparse = fields({
    count: whole,
    indices: fields({ bufferView, componentType: oneOf(5121, 5123, 5125) }, { byteOffset: whole }),
    values: fields({ bufferView }, { byteOffset: whole }),
  });
  return {
    buffers: fields({ byteLength: whole }, { uri: text }),
    bufferViews: fields(range, {
      byteOffset: whole,
      byteStride: whole,
      extensions: optional({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
    }),
    accessors: fields(
      {
        count: whole,
        componentType: oneOf(5120, 5121, 5122, 5123, 5125, 5126),
        type: oneOf('SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4'),
      },
      { bufferView, byteOffset: whole, normalized: flag, sparse },
    ),
  };
}

function sceneRules(): Record<string, Rule> {
  const accessor = indexInto('accessors');
  const attributes = recordOf(accessor);
  const nodes = listOf(indexInto('nodes'));
  const draco = fields({ bufferView: indexInto('bufferViews'), attributes: recordOf(whole) });
  const primitive = fields(
    { attributes },
    {
      indices: accessor,
      material: indexInto('materials'),
      mode: oneOf(0, 1, 2, 3, 4, 5, 6),
      targets: listOf(attributes),
      extensions: optional({ KHR_draco_mesh_compression: draco }),
    },
  );
  const sampler = fields(
    { input: accessor, output: accessor },
    { interpolation: oneOf('STEP', 'LINEAR', 'CUBICSPLINE') },
  );
  const channel = fields({
    sampler: whole,
    target: fields(
      { path: text },
      { node: indexInto('nodes'), extensions: optional({ KHR_animation_pointer: optional({ pointer: text }) }) },
    ),
  });
  return {
    meshes: fields({ primitives: listOf(primitive) }, { weights: listOf(finite) }),
    nodes: optional({
      children: nodes,
      mesh: indexInto('meshes'),
      skin: indexInto('skins'),
      matrix: listOf(finite, 16),
      translation: listOf(finite, 3),
      rotation: listOf(finite, 4),
      scale: listOf(finite, 3),
      weights: listOf(finite),
      extensions: optional({
        EXT_mesh_gpu_instancing: fields({ attributes }),
        KHR_node_visibility: optional({ visible: flag }),
      }),
    }),
    skins: fields({ joints: nodes }, { inverseBindMatrices: accessor }),
    scenes: optional({ nodes }),
    animations: optional({ samplers: listOf(sampler), channels: listOf(channel) }),
  };
}

function lookRules(): Record<string, Rule> {
  const pair = listOf(finite, 2);
  const color = listOf(finite, 4);
  const source = indexInto('images');
  const transform = optional({ offset: pair, rotation: finite, scale: pair, texCoord: whole });
  const texture = fields(
    { index: indexInto('textures') },
    { texCoord: whole, scale: finite, strength: finite, extensions: optional({ KHR_texture_transform: transform }) },
  );
  return {
    images: optional({ uri: text, bufferView: indexInto('bufferViews'), mimeType: text }),
    samplers: optional({ wrapS: whole, wrapT: whole, magFilter: whole, minFilter: whole }),
    textures: optional({
      source,
      sampler: indexInto('samplers'),
      extensions: optional(Object.fromEntries(IMAGE_EXTENSIONS.map(([name]) => [name, optional({ source })]))),
    }),
    materials: optional({
      pbrMetallicRoughness: optional({
        baseColorFactor: color,
        metallicFactor: finite,
        roughnessFactor: finite,
        baseColorTexture: texture,
        metallicRoughnessTexture: texture,
      }),
      emissiveFactor: listOf(finite, 3),
      alphaMode: oneOf('OPAQUE', 'MASK', 'BLEND'),
      alphaCutoff: finite,
      doubleSided: flag,
      normalTexture: texture,
      occlusionTexture: texture,
      emissiveTexture: texture,
      extensions: optional({
        KHR_materials_emissive_strength: optional({ emissiveStrength: finite }),
        KHR_materials_pbrSpecularGlossiness: optional({
          diffuseFactor: color,
          diffuseTexture: texture,
          glossinessFactor: finite,
        }),
      }),
    }),
  };
}
