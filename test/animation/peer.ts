import * as three from 'three';

const TRACKS = {
  translation: ['position', three.VectorKeyframeTrack],
  rotation: ['quaternion', three.QuaternionKeyframeTrack],
  scale: ['scale', three.VectorKeyframeTrack],
  weights: ['morphTargetInfluences', three.NumberKeyframeTrack],
};

/** The same parts posed by three.js, which gives the expected values. A node draws one mesh at most. */
export function posePeer(parts, layers = [], transform = new three.Matrix4().elements) {
  const root = new three.Group();
  root.matrixAutoUpdate = false;
  root.matrix.fromArray(transform);
  const nodes = parts.nodes.map(
    ({ meshes, skin, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }) => {
      const Mesh = skin === undefined ? three.Mesh : three.SkinnedMesh;
      const node = meshes ? new Mesh(geometryOf(parts.meshes[meshes[0]])) : new three.Bone();
      node.position.fromArray(translation);
      node.quaternion.fromArray(rotation);
      node.scale.fromArray(scale);
      return node;
    },
  );
  parts.nodes.forEach(({ parent, skin }, index) => {
    (nodes[parent] ?? root).add(nodes[index]);
    if (skin === undefined) return;
    const { joints, inverseBindMatrices } = parts.skins[skin];
    const inverses = joints.map((_, joint) => new three.Matrix4().fromArray(inverseBindMatrices, joint * 16));
    const bones = joints.map((node) => nodes[node]);
    nodes[index].bind(new three.Skeleton(bones, inverses), new three.Matrix4());
  });

  const mixer = new three.AnimationMixer(root);
  for (const { clip: name, time = 0, weight = 1, additive } of layers) {
    const tracks = parts.clips
      .find((clip) => clip.name === name)
      .channels.map(({ node, path, times, values }) => {
        const [property, Track] = TRACKS[path];
        return new Track(`${nodes[node].uuid}.${property}`, times, values);
      });
    const clip = new three.AnimationClip(name, -1, tracks);
    if (additive) three.AnimationUtils.makeClipAdditive(clip);
    Object.assign(mixer.clipAction(clip).play(), { time, weight });
  }
  mixer.update(0);
  root.updateMatrixWorld(true);
  const meshes = nodes.filter((node) => node.isMesh);
  return { nodes, meshes, positions: meshes.map(worldPositions) };
}

/** Three doubles a vertex. */
export function worldPositions(mesh) {
  return Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) =>
    mesh.getVertexPosition(vertex, new three.Vector3()).applyMatrix4(mesh.matrixWorld).toArray(),
  ).flat();
}

function geometryOf({ attributes, indices, targets = [] }) {
  const floats = (values, size) => new three.Float32BufferAttribute(values, size);
  const geometry = new three.BufferGeometry()
    .setAttribute('position', floats(attributes.positions, 3))
    .setIndex(indices);
  if (attributes.joints) {
    geometry.setAttribute('skinIndex', new three.Uint16BufferAttribute(attributes.joints, 4));
    geometry.setAttribute('skinWeight', floats(attributes.weights, 4));
  }
  if (targets.length > 0) geometry.morphAttributes.position = targets.map(({ positions }) => floats(positions, 3));
  geometry.morphTargetsRelative = true;
  return geometry;
}
