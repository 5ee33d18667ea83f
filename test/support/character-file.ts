import { Document, NodeIO } from '@gltf-transform/core';
import { blockCharacter } from 'trihedron/animation';

/** The block character and its clips as the bytes of a GLB file. */
export function characterFile() {
  const model = blockCharacter();
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);

  const nodes = model.nodes.map(({ name, translation, rotation, scale }) =>
    document.createNode(name).setTranslation(translation).setRotation(rotation).setScale(scale),
  );
  const skins = model.skins.map(({ joints, inverseBindMatrices }) => {
    const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', inverseBindMatrices));
    for (const joint of joints) skin.addJoint(nodes[joint]);
    return skin;
  });
  const primitives = model.meshes.map(({ attributes, indices, material }) => {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', attributes.positions))
      .setIndices(accessor('SCALAR', indices))
      .setMaterial(document.createMaterial().setBaseColorFactor(model.materials[material].baseColor));
    if (!attributes.joints) return primitive;
    return primitive
      .setAttribute('JOINTS_0', accessor('VEC4', attributes.joints))
      .setAttribute('WEIGHTS_0', accessor('VEC4', attributes.weights));
  });
  for (const [index, { parent, meshes, skin }] of model.nodes.entries()) {
    (nodes[parent] ?? scene).addChild(nodes[index]);
    if (meshes.length === 0) continue;
    const mesh = document.createMesh(model.meshes[meshes[0]].name);
    for (const drawn of meshes) mesh.addPrimitive(primitives[drawn]);
    nodes[index].setMesh(mesh).setSkin(skins[skin] ?? null);
  }
  for (const { name, channels } of model.clips) {
    const animation = document.createAnimation(name);
    for (const { node, path, interpolation, times, values } of channels) {
      const sampler = document
        .createAnimationSampler()
        .setInterpolation({ step: 'STEP', linear: 'LINEAR', cubic: 'CUBICSPLINE' }[interpolation])
        .setInput(accessor('SCALAR', times))
        .setOutput(accessor(path === 'rotation' ? 'VEC4' : 'VEC3', values));
      const channel = document.createAnimationChannel().setTargetNode(nodes[node]).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
  }
  return new NodeIO().writeBinary(document);
}
