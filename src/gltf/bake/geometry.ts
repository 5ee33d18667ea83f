import type { Accessor, Document, GLTF, Primitive } from '#gltf-core';
import type { ModelInstance, ModelMesh, PosedMesh } from '../../animation/index.js';
import { nearOrigin } from '../../animation/instance/near-origin.js';
import { drawnMeshesOf, groupByNode } from '../../animation/instance/node-groups.js';
import { rangeError } from '../../errors/index.js';
import type { Vec3 } from '../../types/index.js';
import { quote } from '../messages.js';
import { type BakedMaterial, hasVolume, tangentUvSetOf } from './look.js';
import { ScaledMaterials, scaleOf } from './thickness.js';
import { copyVertices, type StillVertices } from './vertices.js';

const MODES = { points: 0, lines: 1, triangles: 4 } as const;
/** In 16 bits the next index would restart a strip, which glTF forbids. */
const MOST_SHORT_VERTICES = 65535;

interface StillMesh extends StillVertices {
  readonly source: ModelMesh;
  /** How much the pose enlarged it, where its material has a thickness. */
  readonly scale: number;
}

/** A copy of a pose, which later poses do not change. `offset` moves it to its place, where floats could not. */
export interface Still {
  readonly offset: Vec3;
  readonly nodes: readonly { readonly name: string; readonly meshes: readonly StillMesh[] }[];
}

export function takeStill(posed: ModelInstance): Still {
  const { instance, offset } = nearOrigin(posed);
  // glTF has no empty accessor.
  const drawn = drawnMeshesOf(instance).filter(({ source }) => source.indices.length + source.elements.length > 0);
  const nodes = groupByNode(drawn).map((meshes) => ({
    name: instance.model.nodes[meshes[0].node].name,
    meshes: meshes.map((mesh) => copyMesh(instance, mesh)),
  }));
  return { offset, nodes };
}

function copyMesh(instance: ModelInstance, mesh: PosedMesh): StillMesh {
  const { name, source, positions } = mesh;
  if (!positions.every(Number.isFinite)) {
    const reason = `the mesh ${quote(name)} has a posed position that is not finite.`;
    throw rangeError('not-finite', 'bakeGlb', reason, { mesh: name });
  }
  const vertices = copyVertices(mesh, tangentUvSetOf(instance.model, source.material));
  return { source, scale: hasVolume(instance.model, source.material) ? scaleOf(instance, mesh) : 1, ...vertices };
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

  const scaled = new ScaledMaterials();
  const createPrimitive = ({
    source,
    scale,
    corners,
    positions,
    normals,
    tangents,
    uvs,
    colors,
  }: StillMesh): Primitive => {
    const vertices = positions.length / 3;
    const { material = null, uvSets = 0 } = materials.get(source.material ?? -1) ?? {};
    const primitive = document
      .createPrimitive()
      .setMode(MODES[source.mode])
      .setMaterial(material && scaled.get(material, scale))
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
