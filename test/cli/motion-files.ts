import { vec3 } from 'trihedron';
import { GltfFile } from '../gltf/file.js';
import { build, draw } from '../retarget/rigs.js';

// One usual body, in each format that the commands read. Its left arm is down by 60° after a second, and it goes 2 m ahead.

/** A glTF skeleton with a triangle. `clips` names the clips that it has; `change` may alter the file. */
export function gltfRig(style, clips = [], change = (_file, _bones): unknown => null) {
  const { parts, bones } = build(draw(style));
  const file = new GltfFile();
  file.json.nodes = parts.nodes.map(({ name, translation }, node) => {
    const children = parts.nodes.flatMap(({ parent }, child) => (parent === node ? child : []));
    return { name, translation, ...(children.length > 0 && { children }) };
  });
  const POSITION = file.accessor('VEC3', [0, 0, 0, 0.1, 0, 0, 0, 0.1, 0], { min: [0, 0, 0], max: [0.1, 0.1, 0] });
  file.json.nodes[bones.head].mesh = file.add('meshes', { primitives: [{ attributes: { POSITION } }] });
  file.json.scene = file.add('scenes', { nodes: [parts.nodes.length - 1] });
  for (const name of clips) {
    const input = file.accessor('SCALAR', [0, 1], { min: [0], max: [1] });
    const output = file.accessor('VEC4', [0, 0, 0, 1, 0, 0, -0.5, Math.sqrt(0.75)]);
    const target = { node: bones.leftUpperArm, path: 'rotation' };
    file.add('animations', { name, samplers: [{ input, output }], channels: [{ sampler: 0, target }] });
  }
  change(file, bones);
  return file.glb();
}

export function bvhRig(style, frames = 3) {
  const { joints, bones } = draw(style);
  const order = [];
  const write = (joint) => {
    order.push(joint);
    const offset = vec3.subtract(joint.point, joint.parent?.point ?? [0, 0, 0]).join(' ');
    const channels = `${joint.parent ? '3' : '6 Xposition Yposition Zposition'} Zrotation Xrotation Yrotation`;
    const below = joints.filter(({ parent }) => parent === joint).flatMap(write);
    return [
      `${joint.parent ? 'JOINT' : 'ROOT'} ${joint.name}`,
      '{',
      `OFFSET ${offset}`,
      `CHANNELS ${channels}`,
      ...below,
      '}',
    ];
  };
  const hierarchy = write(joints[0]);
  const rows = Array.from({ length: frames }, (_, frame) => {
    const time = frame / (frames - 1);
    const turns = order.flatMap((joint) => [joint === bones.leftUpperArm ? -60 * time * time : 0, 0, 0]);
    return [...vec3.add(joints[0].point, [0, 0, 2 * time]), ...turns].join(' ');
  });
  return [
    'HIERARCHY',
    ...hierarchy,
    'MOTION',
    `Frames: ${frames}`,
    `Frame Time: ${1 / (frames - 1)}`,
    ...rows,
    '',
  ].join('\n');
}

const FBX_SECOND = 46_186_158_000;

/** A text FBX, with an empty take, a camera, an embedded texture, and one that lies at `textureAddress`. It does not travel. */
export function fbxRig(style, textureAddress) {
  const { joints, bones } = draw(style);
  const idOf = (joint) => (joint ? 100 + joints.indexOf(joint) : 0);
  const block = (head, ...lines) => [`${head} {`, ...lines.flat().map((line) => `\t${line}`), '}'];
  const array = (name, numbers) => block(`${name}: *${numbers.length}`, `a: ${numbers}`);
  const texture = (id, name, ...content) => [
    ...block(`Video: ${id}, "Video::image", "Clip"`, `RelativeFilename: "${name}"`, content),
    ...block(`Texture: ${id + 1}, "Texture::texture", ""`, `FileName: "${name}"`),
  ];
  const objects = [
    ...joints.map((joint) => {
      const offset = vec3.subtract(joint.point, joint.parent?.point ?? [0, 0, 0]);
      const place = block('Properties70: ', `P: "Lcl Translation", "Lcl Translation", "", "A",${offset}`);
      return block(`Model: ${idOf(joint)}, "Model::${joint.name}", "LimbNode"`, place);
    }),
    block('Model: 1, "Model::Camera", "Camera"'),
    block('NodeAttribute: 2, "NodeAttribute::", "Camera"'),
    texture(3, 'skin.png', 'Content: ,', ' "iVBORw0KGgo="'),
    texture(5, textureAddress),
    block('AnimationStack: 7, "AnimStack::Take 001", ""'),
    block('AnimationLayer: 8, "AnimLayer::", ""'),
    block('AnimationStack: 9, "AnimStack::mixamo.com", ""'),
    block('AnimationLayer: 10, "AnimLayer::", ""'),
    block('AnimationCurveNode: 11, "AnimCurveNode::R", ""'),
    ...[0, 0, -60].map((end, axis) =>
      block(
        `AnimationCurve: ${12 + axis}, "AnimCurve::", ""`,
        array('KeyTime', [0, FBX_SECOND]),
        array('KeyValueFloat', [0, end]),
      ),
    ),
  ];
  const links = [
    ...joints.map((joint) => `"OO",${idOf(joint)},${idOf(joint.parent)}`),
    ...['1,0', '2,1', '3,4', '5,6', '8,7', '10,9', '11,10'].map((pair) => `"OO",${pair}`),
    `"OP",11,${idOf(bones.leftUpperArm)}, "Lcl Rotation"`,
    ...['X', 'Y', 'Z'].map((name, axis) => `"OP",${12 + axis},11, "d|${name}"`),
  ];
  return [
    '; FBX 7.4.0 project file',
    `; ${'-'.repeat(250)}`,
    ...block('FBXHeaderExtension: ', 'FBXVersion: 7400'),
    ...block('Objects: ', ...objects),
    ...block(
      'Connections: ',
      links.map((link) => `C: ${link}`),
    ),
  ].join('\n');
}
