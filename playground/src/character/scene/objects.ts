// A model as three.js's objects. The file is read once, by `loadModel`, so the picture and the download cannot disagree.
import * as THREE from 'three';
import type { ModelMaterial, ModelMesh, ModelNode, ModelTexture } from 'trihedron/animation';
import type { Look } from '../work/read.js';

const wraps: Record<number, THREE.Wrapping> = { 33071: THREE.ClampToEdgeWrapping, 33648: THREE.MirroredRepeatWrapping };
const nearest = 9728;
/** There are no surroundings to mirror, in which a true metal is black. */
const mostMetallic = 0.4;

export const nodeLabel = (node: number): string => `node-${node}`;
export const meshLabel = (node: number, mesh: number): string => `mesh-${node}-${mesh}`;

/** The model at rest. Its objects are named by `nodeLabel` and `meshLabel`. `dispose` frees what the GPU holds. */
export function buildObjects(model: Look): { root: THREE.Object3D; dispose(): void } {
  const root = new THREE.Group();
  const bones = model.nodes.map(createBone);
  const skeletons = model.skins.map(({ joints, inverseBindMatrices }) => {
    const inverses = joints.map((_, joint) => new THREE.Matrix4().fromArray(inverseBindMatrices, joint * 16));
    return new THREE.Skeleton(
      joints.map((node) => bones[node]),
      inverses,
    );
  });
  const sources = model.images.map((image) => image && new THREE.TextureSource(image));
  const made: { dispose(): void }[] = [];

  for (const [index, node] of model.nodes.entries()) {
    (bones[node.parent] ?? root).add(bones[index]);
    for (const at of node.meshes) {
      const mesh = model.meshes[at];
      const material = createMaterial(mesh, model.materials[mesh.material ?? -1], (texture, colorSpace) => {
        const source = texture && sources[texture.image];
        if (!source || !mesh.attributes.uvs?.[texture.uvSet]) return null;
        const map = createTexture(texture, source, colorSpace);
        made.push(map);
        return map;
      });
      made.push(material);
      const object = createObject(mesh, material, node, skeletons[node.skin ?? -1]);
      object.name = meshLabel(index, at);
      bones[index].add(object);
    }
  }
  return {
    root,
    dispose() {
      for (const each of made) each.dispose();
    },
  };
}

function createBone({ translation, rotation, scale, matrix }: ModelNode, node: number): THREE.Bone {
  const bone = new THREE.Bone();
  bone.name = nodeLabel(node);
  bone.position.fromArray(translation);
  bone.quaternion.fromArray(rotation);
  bone.scale.fromArray(scale);
  bone.matrixAutoUpdate = !matrix;
  if (matrix) bone.matrix.fromArray(matrix);
  return bone;
}

function createObject(
  mesh: ModelMesh,
  material: THREE.Material,
  node: ModelNode,
  skeleton?: THREE.Skeleton,
): THREE.Object3D {
  const geometry = createGeometry(mesh);
  if (mesh.mode === 'lines') return new THREE.LineSegments(geometry, material);
  if (mesh.mode === 'points') return new THREE.Points(geometry, material);
  if (skeleton && mesh.attributes.joints) {
    const skinned = new THREE.SkinnedMesh(geometry, material);
    skinned.bind(skeleton, new THREE.Matrix4());
    return skinned;
  }
  if (!node.instances) return new THREE.Mesh(geometry, material);
  const copies = new THREE.InstancedMesh(geometry, material, node.instances.length / 16);
  copies.instanceMatrix.set(node.instances);
  return copies;
}

function createGeometry({ mode, attributes, indices, elements, targets }: ModelMesh): THREE.BufferGeometry {
  const { positions, normals, tangents, colors, joints, weights, uvs = [] } = attributes;
  const geometry = new THREE.BufferGeometry();
  const attribute = (array: THREE.TypedArray) =>
    new THREE.BufferAttribute(array, (3 * array.length) / positions.length);
  const [uv, uv1, uv2, uv3] = uvs;
  const arrays = { position: positions, normal: normals, tangent: tangents, color: colors, uv, uv1, uv2, uv3 };
  for (const [name, array] of Object.entries({ ...arrays, skinIndex: joints, skinWeight: weights })) {
    if (array) geometry.setAttribute(name, attribute(array));
  }
  geometry.setIndex(new THREE.BufferAttribute(mode === 'triangles' ? indices : elements, 1));
  geometry.morphTargetsRelative = true;
  if (targets.length > 0) {
    const offsets = (part: 'positions' | 'normals') =>
      targets.map((target) => attribute(target[part] ?? new Float32Array(positions.length)));
    geometry.morphAttributes.position = offsets('positions');
    if (normals && targets.some((target) => target.normals)) geometry.morphAttributes.normal = offsets('normals');
  }
  return geometry;
}

function createMaterial(
  { mode, attributes }: ModelMesh,
  source: ModelMaterial | undefined,
  textureOf: (texture: ModelTexture | null, colorSpace?: THREE.ColorSpace) => THREE.Texture | null,
): THREE.Material {
  const [red, green, blue, opacity] = source?.baseColor ?? [0.6, 0.6, 0.6, 1];
  const common = { color: new THREE.Color(red, green, blue), vertexColors: attributes.colors !== undefined };
  if (mode === 'lines') return new THREE.LineBasicMaterial(common);
  if (mode === 'points') return new THREE.PointsMaterial({ ...common, size: 2, sizeAttenuation: false });
  const material = new THREE.MeshStandardMaterial({ ...common, flatShading: !attributes.normals });
  if (!source) return material;
  const surface = textureOf(source.metallicRoughnessTexture);
  material.setValues({
    opacity,
    map: textureOf(source.baseColorTexture, THREE.SRGBColorSpace),
    metalness: Math.min(source.metallic, mostMetallic),
    roughness: source.roughness,
    metalnessMap: surface,
    roughnessMap: surface,
    normalMap: textureOf(source.normalTexture),
    // glTF's V runs down the image, so tangents that three.js works out for itself are upside down.
    normalScale: new THREE.Vector2(1, attributes.tangents ? 1 : -1),
    aoMap: textureOf(source.occlusionTexture),
    emissive: new THREE.Color(...source.emissive),
    emissiveMap: textureOf(source.emissiveTexture, THREE.SRGBColorSpace),
    transparent: source.alphaMode === 'blend',
    alphaTest: source.alphaMode === 'mask' ? source.alphaCutoff : 0,
    side: source.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
  });
  return material;
}

function createTexture(
  { uvSet, transform, wrapS, wrapT, magFilter }: ModelTexture,
  source: THREE.TextureSource<ImageBitmap>,
  colorSpace: THREE.ColorSpace = THREE.NoColorSpace,
): THREE.Texture {
  const texture = Object.assign(new THREE.Texture(), {
    source,
    colorSpace,
    channel: uvSet,
    flipY: false,
    wrapS: wraps[wrapS] ?? THREE.RepeatWrapping,
    wrapT: wraps[wrapT] ?? THREE.RepeatWrapping,
    magFilter: magFilter === nearest ? THREE.NearestFilter : THREE.LinearFilter,
    needsUpdate: true,
  });
  if (transform) {
    texture.offset.fromArray(transform.offset);
    texture.repeat.fromArray(transform.scale);
    texture.rotation = transform.rotation;
  }
  return texture;
}
