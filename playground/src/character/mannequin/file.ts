import { mat4, vec3 } from 'trihedron';
import { writeClips } from 'trihedron/gltf';
import { buildSurfaces, joints, nodes } from './body.js';
import { buildClips } from './clips.js';

const widths = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };
const [unsignedShort, float] = [5123, 5126];

/** The opening character as a `.glb`, which is then opened and downloaded like any other. */
export async function mannequinFile(): Promise<File> {
  const arrays: (Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>)[] = [];
  const bufferViews: object[] = [];
  const accessors: object[] = [];
  let byteLength = 0;
  const add = (array: (typeof arrays)[number], type: keyof typeof widths, more = {}): number => {
    const componentType = array instanceof Float32Array ? float : unsignedShort;
    accessors.push({ bufferView: arrays.length, componentType, type, count: array.length / widths[type], ...more });
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength });
    byteLength += array.byteLength;
    return arrays.push(array) - 1;
  };

  const surfaces = buildSurfaces();
  const primitives = surfaces.map((surface, material) => {
    const positions = Float32Array.from(surface.positions);
    const [min, max] = [Math.min, Math.max].map((most) =>
      [0, 1, 2].map((axis) => most(...positions.filter((_, at) => at % 3 === axis))),
    );
    const attributes = {
      POSITION: add(positions, 'VEC3', { min, max }),
      NORMAL: add(Float32Array.from(surface.normals), 'VEC3'),
      JOINTS_0: add(Uint16Array.from(surface.joints), 'VEC4'),
      WEIGHTS_0: add(
        Float32Array.from(surface.joints, (_, at) => Number(at % 4 === 0)),
        'VEC4',
      ),
    };
    return { attributes, indices: add(Uint16Array.from(surface.indices), 'SCALAR'), material };
  });
  const inverseBinds = joints.flatMap(([, , place]) => [...mat4.translation(vec3.negate(place))]);
  const skins = [{ joints: [...joints.keys()], inverseBindMatrices: add(Float32Array.from(inverseBinds), 'MAT4') }];
  const skeleton = nodes.map(({ name, translation }, node) => {
    const children = nodes.flatMap(({ parent }, child) => (parent === node ? child : []));
    return { name, translation, children: children.length > 0 ? children : undefined };
  });
  const gltf = {
    asset: { version: '2.0', generator: 'Trihedron' },
    scene: 0,
    scenes: [{ nodes: [0, nodes.length] }],
    nodes: [...skeleton, { name: 'Mannequin', mesh: 0, skin: 0 }],
    skins,
    meshes: [{ primitives }],
    materials: surfaces.map(({ name, color }) => ({
      name,
      pbrMetallicRoughness: { baseColorFactor: color, metallicFactor: 0, roughnessFactor: 0.6 },
    })),
    accessors,
    bufferViews,
    buffers: [{ uri: 'mannequin.bin', byteLength }],
  };
  const files = { 'mannequin.bin': new Blob(arrays) };
  return new File([await writeClips(new Blob([JSON.stringify(gltf)]), buildClips(), { files })], 'Mannequin.glb');
}
