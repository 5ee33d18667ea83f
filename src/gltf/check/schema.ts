import { Checker } from '../../animation/model/checker.js';
import { readMatrix } from '../../animation/model/nodes.js';
import { type Faults, fileError, invalid } from '../faults.js';
import { type Gltf, IMAGE_EXTENSIONS, LIST_NAMES, type ListName } from '../json.js';
import { quote } from '../messages.js';
import { checkRequiredExtensions } from './extensions.js';
import {
  asRecord,
  fields,
  finite,
  flag,
  indexInto,
  listOf,
  oneOf,
  optional,
  type Rule,
  recordOf,
  refuse,
  sparing,
  text,
  whole,
} from './rules.js';

/** Makes the rule of an object whose broken fields are taken out, each with a warning. */
type Forgiving = (members: Record<string, Rule>) => Rule;

const anything: Rule = () => {};

/**
 * Checks every field that the loader reads, but for those of channels and a skin's joints. glTF-Transform does not: it
 * turns a bad reference into `null`. A broken part whose fault is held gives its place to an empty one.
 */
export function checkSchema(value: unknown, faults: Faults): Gltf {
  const json = value as Gltf;
  checkVersion(json);
  const forgiving: Forgiving = (members) => sparing(members, (check) => faults.forgive('it is left out', check));
  optional({ extensionsRequired: listOf(text) })(json, '', json);
  forgiving({ extensionsUsed: listOf(text) })(json, '', json);
  checkRequiredExtensions(json);

  for (const name of LIST_NAMES) {
    json[name] ??= [];
    listOf(forgiving({ name: text }))(json[name], name, json);
  }
  const { buffers, bufferViews, accessors } = dataRules();
  const animations = forgiving({ samplers: listOf(anything), channels: listOf(anything) });
  for (const [name, rule] of Object.entries({ buffers, animations, ...lookRules(forgiving) })) {
    listOf(rule)(json[name as ListName], name, json);
  }

  const holdEach = <List extends ListName>(
    list: List,
    part: 'view' | 'accessor' | 'skin',
    rule: Rule,
    empty: Gltf[List][number],
  ): void => {
    for (const [index, member] of json[list].entries()) {
      const isSound = faults.hold(`${part} ${index}`, () => rule(member, `${list}[${index}]`, json));
      if (!isSound) json[list][index] = { ...empty, name: member.name };
    }
  };
  holdEach('bufferViews', 'view', bufferViews, { buffer: -1, byteLength: 0 });
  holdEach('accessors', 'accessor', accessors, { type: 'SCALAR', componentType: 5126, count: 0 });
  holdEach('skins', 'skin', fields({ joints: someJoints }, { inverseBindMatrices: indexInto('accessors') }), {
    joints: [0],
  });
  checkMeshes(json, faults, forgiving);
  checkNodes(json, faults, forgiving);

  // An empty export names scene 0, and has none.
  if (json.scenes.length > 0) {
    optional({ scene: indexInto('scenes') })(json, '', json);
    const { scene = 0 } = json;
    optional({ nodes: listOf(indexInto('nodes')) })(json.scenes[scene], `scenes[${scene}]`, json);
  }
  return json;
}

function checkVersion(json: Gltf): void {
  const version = json?.asset?.version;
  if (version === undefined) throw invalid('it is JSON, but not glTF: it has no asset.version');
  if (!/^2(\.|$)/.test(String(version))) {
    throw fileError('unsupported', `it is glTF of version ${quote(String(version))}, and only glTF 2 can be read`);
  }
  const { minVersion = '2.0' } = json.asset;
  if (Number(minVersion) > 2) {
    throw fileError('unsupported', `it needs glTF ${quote(String(minVersion))}, and only 2.0 can be read`);
  }
}

const someJoints: Rule = (value, path, json) => {
  listOf(anything)(value, path, json);
  if ((value as unknown[]).length === 0) refuse(path, value, 'a list of at least one');
};

function dataRules(): Record<'buffers' | 'bufferViews' | 'accessors', Rule> {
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
    buffers: optional({ byteLength: whole, uri: text }),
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

/** A default weight that JSON could not hold, such as NaN, is written as `null`. */
function weightsRule(faults: Faults): Rule {
  return (value, path, json) => {
    listOf(anything)(value, path, json);
    const weights = value as unknown[];
    for (const [index, weight] of weights.entries()) {
      if (!faults.forgive('it is taken as 0', () => finite(weight, `${path}[${index}]`, json))) weights[index] = 0;
    }
  };
}

function checkMeshes(json: Gltf, faults: Faults, forgiving: Forgiving): void {
  const accessor = indexInto('accessors');
  const draco = fields({ bufferView: indexInto('bufferViews'), attributes: recordOf(whole) });
  const shape = optional({
    indices: accessor,
    mode: oneOf(0, 1, 2, 3, 4, 5, 6),
    extensions: optional({ KHR_draco_mesh_compression: draco }),
  });
  const look = forgiving({ material: indexInto('materials') });
  const weights = forgiving({ weights: weightsRule(faults) });

  for (const [index, mesh] of json.meshes.entries()) {
    /** The accessors of a primitive, or of the morph target with this number. */
    const accessorsRule =
      (target?: number): Rule =>
      (value, path) => {
        const record = asRecord(value, path);
        for (const [name, item] of Object.entries(record)) {
          const check = () => accessor(item, `${path}[${quote(name)}]`, json);
          let isSound = true;
          if (name === 'POSITION' && target === undefined) check();
          // Older VRM files write −1 for an attribute that is not there, and keep an object in each target.
          else if (item === -1 || typeof item === 'object') isSound = false;
          else if (name === 'POSITION') isSound = faults.hold(`target ${target as number} of mesh ${index}`, check);
          else if (/^(JOINTS|WEIGHTS)_/.test(name)) isSound = faults.hold(`influences of mesh ${index}`, check);
          else isSound = faults.forgive('it is left out', check);
          if (!isSound) delete record[name];
          if (!isSound && (item === -1 || typeof item === 'object')) {
            faults.warn(`meshes[${index}] has an attribute ${quote(name)} that names no accessor, and is left out`);
          }
        }
      };
    const targets: Rule = (value, path) => {
      listOf(anything)(value, path, json);
      for (const [at, target] of (value as unknown[]).entries()) accessorsRule(at)(target, `${path}[${at}]`, json);
    };
    const primitive: Rule = (value, path) => {
      for (const rule of [fields({ attributes: accessorsRule() }, { targets }), shape, look]) rule(value, path, json);
    };
    const path = `meshes[${index}]`;
    weights(mesh, path, json);
    if (!faults.hold(`mesh ${index}`, () => fields({ primitives: listOf(primitive) })(mesh, path, json))) {
      mesh.primitives = [];
    }
  }
}

function checkNodes(json: Gltf, faults: Faults, forgiving: Forgiving): void {
  let index = 0;
  const affine: Rule = (value, path) => {
    listOf(finite, 16)(value, path, json);
    const check = new Checker('');
    check.at('node', index, json.nodes[index].name ?? '');
    readMatrix(check, value as number[]);
  };
  const rotation = listOf(finite, 4);
  const place = sparing(
    { matrix: affine, translation: listOf(finite, 3), rotation, scale: listOf(finite, 3) },
    (check) => faults.hold(`place of node ${index}`, check),
  );
  const instancing = optional({ attributes: recordOf(indexInto('accessors')) });
  const holdOwn = (check: () => void) => faults.hold(`node ${index}`, check);
  const drawing = sparing(
    { skin: indexInto('skins'), extensions: optional({ EXT_mesh_gpu_instancing: instancing }) },
    holdOwn,
  );
  const rules = [
    optional({ children: listOf(indexInto('nodes')) }),
    sparing({ mesh: indexInto('meshes') }, holdOwn),
    forgiving({
      weights: weightsRule(faults),
      extensions: forgiving({ KHR_node_visibility: optional({ visible: flag }) }),
    }),
  ];
  const turn = forgiving({ rotation });

  for (; index < json.nodes.length; index++) {
    const [node, path] = [json.nodes[index], `nodes[${index}]`];
    for (const rule of rules) rule(node, path, json);
    // A transform that was scaled to nothing has no rotation to find, and exporters write NaN.
    if (String(node.scale) === '0,0,0') turn(node, path, json);
    place(node, path, json);
    if (node.mesh !== undefined) drawing(node, path, json);
  }
}

/** A broken field of the look costs only itself. */
function lookRules(forgiving: Forgiving): Record<string, Rule> {
  const pair = listOf(finite, 2);
  const color = listOf(finite, 4);
  const source = indexInto('images');
  const transform = forgiving({ offset: pair, rotation: finite, scale: pair, texCoord: whole });
  const details = forgiving({
    texCoord: whole,
    scale: finite,
    strength: finite,
    extensions: forgiving({ KHR_texture_transform: transform }),
  });
  const texture: Rule = (value, path, json) => {
    fields({ index: indexInto('textures') })(value, path, json);
    details(value, path, json);
  };
  return {
    images: forgiving({ uri: text, bufferView: indexInto('bufferViews'), mimeType: text }),
    samplers: forgiving({ wrapS: whole, wrapT: whole, magFilter: whole, minFilter: whole }),
    textures: forgiving({
      source,
      sampler: indexInto('samplers'),
      extensions: forgiving(Object.fromEntries(IMAGE_EXTENSIONS.map(([name]) => [name, forgiving({ source })]))),
    }),
    materials: forgiving({
      pbrMetallicRoughness: forgiving({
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
      extensions: forgiving({
        KHR_materials_emissive_strength: forgiving({ emissiveStrength: finite }),
        KHR_materials_pbrSpecularGlossiness: forgiving({
          diffuseFactor: color,
          diffuseTexture: texture,
          glossinessFactor: finite,
        }),
      }),
    }),
  };
}
