// Files to drop, made for the tests.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { encode } from 'fast-png';
import { onTestFinished } from 'vitest';

/** Writes files into a folder that goes when the test ends, and gives their paths. */
export function onDisk(files) {
  const folder = mkdtempSync(path.join(tmpdir(), 'trihedron-character-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return Object.entries(files).map(([name, contents]) => {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, contents);
    return file;
  });
}

const chain = ([[name, offset], ...rest], end) => ({
  name,
  offset,
  children: rest.length > 0 ? [chain(rest, end)] : [],
  end,
});
const sided = (build) => [build('Left', 1), build('Right', -1)];
const arm = (side, x) =>
  chain(
    [
      [`${side}Arm`, [18 * x, 20, 0]],
      [`${side}ForeArm`, [28 * x, 0, 0]],
      [`${side}Hand`, [25 * x, 0, 0]],
    ],
    [10 * x, 0, 0],
  );
const leg = (side, x) =>
  chain(
    [
      [`${side}UpLeg`, [9 * x, -5, 0]],
      [`${side}Leg`, [0, -42, 0]],
      [`${side}Foot`, [0, -42, 0]],
    ],
    [0, -6, 14],
  );
const head = chain([['Head', [0, 32, 0]]], [0, 20, 0]);
const person = {
  name: 'Hips',
  offset: [0, 95, 0],
  children: [{ name: 'Spine', offset: [0, 25, 0], children: [head, ...sided(arm)] }, ...sided(leg)],
};

/** A T-pose in centimetres that, in `seconds`, raises its left arm straight up and glides a metre forward. */
export function raisedArm(seconds = 1, root = person) {
  const names = [];
  const write = ({ name, offset, children, end }) => {
    const isRoot = names.push(name) === 1;
    const channels = `${isRoot ? '6 Xposition Yposition Zposition' : 3} Zrotation Xrotation Yrotation`;
    const below = children.length > 0 ? children.map(write).join('\n') : `End Site\n{\nOFFSET ${end.join(' ')}\n}`;
    return `${isRoot ? 'ROOT' : 'JOINT'} ${name}\n{\nOFFSET ${offset.join(' ')}\nCHANNELS ${channels}\n${below}\n}`;
  };
  const hierarchy = write(root);
  const last = 20 * seconds;
  const rows = Array.from({ length: last + 1 }, (_, frame) =>
    [
      0,
      95,
      (100 * frame) / last,
      ...names.flatMap((name) => [name === 'LeftArm' ? (90 * frame) / last : 0, 0, 0]),
    ].join(' '),
  );
  return `HIERARCHY\n${hierarchy}\nMOTION\nFrames: ${rows.length}\nFrame Time: 0.05\n${rows.join('\n')}\n`;
}

export const snake = () =>
  raisedArm(
    1,
    chain(
      [
        ['Tail', [0, 0, 0]],
        ['Middle', [0, 0, 9]],
        ['Tip', [0, 0, 9]],
      ],
      [0, 0, 9],
    ),
  );

/** A square that faces +Z, whose texture is magenta above and cyan below, and whose clip morphs it to half its width. */
export function sign(imageUri = 'textures/face.png') {
  const arrays = [
    ['VEC3', [-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0], { min: [-1, 0, 0], max: [1, 2, 0] }],
    ['VEC2', [0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0]],
    ['VEC3', [1, -1, -1, 1, -1, 1].flatMap((x) => [x / 2, 0, 0]), { min: [-0.5, 0, 0], max: [0.5, 0, 0] }],
    ['SCALAR', [0, 1], { min: [0], max: [1] }],
    ['SCALAR', [0, 1]],
  ];
  const bytes = new Uint8Array(Float32Array.from(arrays.flatMap(([, numbers]) => numbers)).buffer);
  const startOf = (index) => 4 * arrays.slice(0, index).flatMap(([, numbers]) => numbers).length;
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, targets: [{ POSITION: 2 }], material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ magFilter: 9728 }],
    images: [{ uri: imageUri }],
    animations: [
      {
        name: 'Narrow',
        samplers: [{ input: 3, output: 4 }],
        channels: [{ sampler: 0, target: { node: 0, path: 'weights' } }],
      },
    ],
    accessors: arrays.map(([type, numbers, bounds], bufferView) => {
      return { bufferView, type, componentType: 5126, count: numbers.length / (Number(type[3]) || 1), ...bounds };
    }),
    bufferViews: arrays.map(([, numbers], index) => ({
      buffer: 0,
      byteOffset: startOf(index),
      byteLength: 4 * numbers.length,
    })),
    buffers: [{ uri: 'sign.bin', byteLength: bytes.length }],
  };
  const face = encode({ width: 1, height: 2, channels: 3, data: Uint8Array.of(255, 0, 255, 0, 255, 255) });
  return { 'sign.gltf': JSON.stringify(gltf), 'sign.bin': bytes, 'textures/face.png': face };
}
