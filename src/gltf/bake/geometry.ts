import type { Accessor, Document, GLTF, Primitive } from '#gltf-core';
import type { ModelInstance, ModelMesh, PosedMesh } from '../../animation/index.js';
import { nearOrigin } from '../../animation/instance/near-origin.js';
import { groupByNode } from '../../animation/instance/node-groups.js';
import { vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import { quote } from '../messages.js';
import { type BakedMaterial, needsTangents } from './look.js';

const MODES = { points: 0, lines: 1, triangles: 4 } as const;
/** In 16 bits the next index would restart a strip, which glTF forbids. */
const MOST_SHORT_VERTICES = 65535;

interface StillMesh {
  readonly source: ModelMesh;
  readonly corners: Uint32Array;
  readonly positions: Float32Array;
  readonly normals: Float32Array | null;
  readonly tangents: Float32Array | null;
}

/** A copy of a pose, which later poses do not change. `offset` moves it to its place, where floats could not. */
export interface Still {
  readonly offset: Vec3;
  readonly nodes: readonly { readonly name: string; readonly meshes: readonly StillMesh[] }[];
}

export function takeStill(instance: ModelInstance): Still {
  // glTF has no empty accessor.
  const drawn = instance.meshes.filter(
    ({ visible, source }) => visible && source.indices.length + source.elements.length > 0,
  );
  return nearOrigin(instance, (offset) => ({
    offset,
    nodes: groupByNode(drawn).map((meshes) => ({
      name: instance.model.nodes[meshes[0].node].name,
      meshes: meshes.map((mesh) => copyMesh(mesh, needsTangents(instance.model, mesh.source.material))),
    })),
  }));
}

function copyMesh(mesh: PosedMesh, withTangents: boolean): StillMesh {
  const { source, positions } = mesh;
  if (!positions.every(Number.isFinite)) {
    throw new RangeError(`bakeGlb: the mesh ${quote(mesh.name)} has a posed position that is not finite.`);
  }
  // What the source left to the viewer is left to it still, wherever glTF allows that.
  const { normals, tangents } = source.attributes;
  const directions = (given: Float32Array | null, size: 3 | 4) =>
    toUnitLength(given ?? new Float32Array((positions.length / 3) * size), size);
  return {
    source,
    corners: source.mode === 'triangles' ? mesh.indices.slice() : source.elements,
    positions: positions.slice(),
    normals: normals || withTangents ? directions(mesh.normals, 3) : null,
    tangents: (normals && tangents) || withTangents ? directions(mesh.tangents, 4) : null,
  };
}

/** glTF allows no zero direction, which a flattened joint or a careless exporter gives, and no sign but 1 or −1. */
function toUnitLength(directions: Float32Array, size: 3 | 4): Float32Array {
  const copy = new Float32Array(directions.length);
  const direction: Vec3 = [0, 0, 0];
  for (let at = 0; at < copy.length; at += size) {
    vec3.normalize(vec3.load(directions, at, direction), direction);
    vec3.store(vec3.length(direction) > 0.5 ? direction : size === 3 ? [0, 0, 1] : [1, 0, 0], copy, at);
    if (size === 4) copy[at + 3] = directions[at + 3] < 0 ? -1 : 1;
  }
  return copy;
}

/** Adds a scene with one node for each of the still's. */
export function addMeshes(document: Document, still: Still, materials: ReadonlyMap<number, BakedMaterial>): void {
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  if (still.nodes.length === 0) {
    // glTF-Transform would write an empty list of nodes, which is invalid.
    scene.addChild(document.createNode());
    return;
  }
  const buffer = document.createBuffer();
  const accessor = (type: GLTF.AccessorType, array: Float32Array | Uint16Array | Uint32Array): Accessor =>
    document
      .createAccessor('', buffer)
      .setType(type)
      .setArray(array as Float32Array<ArrayBuffer>);

  const createPrimitive = ({ source, corners, positions, normals, tangents }: StillMesh): Primitive => {
    const vertices = positions.length / 3;
    const { uvs = [], colors } = source.attributes;
    const { material = null, uvSets = 0 } = materials.get(source.material ?? -1) ?? {};
    const primitive = document
      .createPrimitive()
      .setMode(MODES[source.mode])
      .setMaterial(material)
      .setIndices(accessor('SCALAR', vertices > MOST_SHORT_VERTICES ? corners : Uint16Array.from(corners)))
      .setAttribute('POSITION', accessor('VEC3', positions));
    if (normals) primitive.setAttribute('NORMAL', accessor('VEC3', normals));
    if (tangents) primitive.setAttribute('TANGENT', accessor('VEC4', tangents));
    if (colors)
      primitive.setAttribute(
        'COLOR_0',
        accessor(
          'VEC4',
          colors.map((value) => Math.min(Math.max(value, 0), 1)),
        ),
      );
    // A texture must find its UVs. Viewers take missing ones as zero.
    for (let set = 0; set < Math.max(uvs.length, uvSets); set++) {
      primitive.setAttribute(`TEXCOORD_${set}`, accessor('VEC2', uvs[set] ?? new Float32Array(2 * vertices)));
    }
    return primitive;
  };

  for (const { name, meshes } of still.nodes) {
    const mesh = document.createMesh(meshes[0].source.name);
    for (const part of meshes) mesh.addPrimitive(createPrimitive(part));
    scene.addChild(document.createNode(name).setMesh(mesh).setTranslation(still.offset));
  }
}
