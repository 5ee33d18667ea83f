import { Matrix3, Matrix4, Vector3 } from 'three';
import { box3, dualQuat, mat4, quat, vec3 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { volume } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { creatureParts, placement, tetrahedron } from './creature.js';
import { posePeer } from './peer.js';

const parts = creatureParts();
const model = createModel(parts);
const METHODS = ['linear', 'dual-quaternion'];
const mirror = mat4.scaleLocal(placement(), [-1, 1, 1]);

function posed(source, layers, transform = mat4.identity(), skinning = 'linear') {
  const instance = new ModelInstance(source, { skinning });
  instance.transform = transform;
  instance.pose(layers);
  return instance;
}

/** For each vertex of the first mesh, what `read` makes of it, and of its joints' matrices and their weights. */
function eachVertex(instance, read) {
  const { positions, joints, weights } = instance.meshes[0].source.attributes;
  const count = positions.length / 3;
  const size = joints.length / count;
  const binds = instance.model.skins[0].inverseBindMatrices;
  const matrixOf = (joint) => mat4.multiply(instance.worldMatrix(joint), mat4.load(binds, joint * 16));
  return Array.from({ length: count }, (_, vertex) => {
    const own = (array) => Array.from(array.subarray(vertex * size, (vertex + 1) * size));
    return read(vertex, vec3.load(positions, vertex * 3), own(joints).map(matrixOf), own(weights));
  }).flat();
}

const mean = (matrices, weights) =>
  matrices.map((m, index) => mat4.multiplyScalar(m, weights[index])).reduce((a, b) => mat4.add(a, b));

describe.each([4, 8])('with %d joints a vertex', (influences) => {
  const source = createModel(creatureParts({ influences }));

  test('linear skinning moves a vertex by the weighted mean of their matrices', () => {
    const instance = posed(source, { clip: 'Coil', time: 0.8 }, placement());
    const expected = eachVertex(instance, (_, point, matrices, weights) =>
      mat4.transformPoint(mean(matrices, weights), point),
    );
    expectClose(instance.meshes[0].positions, expected, 3e-6);
  });

  test('dual quaternions are blended in the space of the model, and then placed', () => {
    const layer = { clip: 'Nod', time: 0.8 };
    const expected = eachVertex(posed(source, layer), (_, point, matrices, weights) => {
      const blend = dualQuat.blend(
        matrices.map((m) => dualQuat.fromMat4(m)),
        weights,
      );
      return mat4.transformPoint(placement(), dualQuat.transformPoint(blend, point));
    });
    expectClose(posed(source, layer, placement(), 'dual-quaternion').meshes[0].positions, expected, 3e-6);
  });

  test.each([1, -1])('normals take the inverse transpose and tangents the matrix, whose sign is %d', (sign) => {
    const instance = posed(source, { clip: 'Coil', time: 0.8 }, sign < 0 ? mirror : placement());
    const { normals, tangents } = source.meshes[0].attributes;
    const blend = (matrices, weights) => new Matrix4().fromArray(mean(matrices, weights));
    const expectedNormals = eachVertex(instance, (vertex, _, ...rest) => {
      const matrix = new Matrix3().getNormalMatrix(blend(...rest));
      return new Vector3()
        .fromArray(normals, vertex * 3)
        .applyNormalMatrix(matrix)
        .toArray();
    });
    const expectedTangents = eachVertex(instance, (vertex, _, ...rest) => {
      const tangent = new Vector3().fromArray(tangents, vertex * 4).transformDirection(blend(...rest));
      return [...tangent, tangents[vertex * 4 + 3] * sign];
    });
    expectClose(instance.meshes[0].normals, expectedNormals, 2e-6);
    expectClose(instance.meshes[0].tangents, expectedTangents, 2e-6);
  });
});

test('a twist narrows a limb by the cosine of half its angle, unless dual quaternions keep it whole', () => {
  const attributes = { positions: [1, 0, 0], normals: [1, 0, 0], joints: [0, 1, 0, 0], weights: [1, 1, 0, 0] };
  const limb = createModel({
    nodes: [{}, { rotation: quat.fromAxisAngle([0, 1, 0], 2) }, { meshes: [0], skin: 0 }],
    skins: [{ joints: [0, 1] }],
    meshes: [{ mode: 'points', attributes }],
  });
  const halfWay = [Math.cos(1), 0, -Math.sin(1)];
  const instance = new ModelInstance(limb);
  expectClose(instance.meshes[0].positions, vec3.multiplyScalar(halfWay, Math.cos(1)), 2e-7);
  instance.skinning = 'dual-quaternion';
  expectClose(instance.meshes[0], { positions: halfWay, normals: halfWay }, 3e-7);
  expect(() => new ModelInstance(limb, { skinning: 'dq' })).toThrow(/skinning is "dq"/);
});

test('vertices at one place stay apart if their joints or weights differ', () => {
  const attributes = {
    positions: new Array(12).fill(0),
    joints: [0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0],
    weights: [1, 1, 0, 0, 1, 3, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0],
  };
  const nodes = [{ meshes: [0], skin: 0 }, { translation: [4, 0, 0] }, { translation: [0, 4, 0] }];
  const points = createModel({ nodes, skins: [{ joints: [0, 1, 2] }], meshes: [{ mode: 'points', attributes }] });
  expect([...new ModelInstance(points).meshes[0].positions]).toEqual([2, 0, 0, 3, 0, 0, 0, 2, 0, 2, 0, 0]);
});

describe('morph weights', () => {
  test('are set by a list or by name, and act before the skin', () => {
    const instance = posed(model, { clip: 'Coil', time: 0.3 });
    instance.setMorphWeights('tube', [0.5, 9]);
    instance.setMorphWeights(0, { lean: -0.75 });
    const clips = [
      { name: 'Hold', channels: [{ node: 5, path: 'weights', times: [0, 1], values: [0.5, -0.75, 0.5, -0.75] }] },
    ];
    const peer = posePeer({ ...parts, clips: [...parts.clips, ...clips] }, [
      { clip: 'Coil', time: 0.3 },
      { clip: 'Hold' },
    ]);
    expect([...instance.meshes[0].morphWeights]).toEqual([0.5, -0.75]);
    expectClose(instance.meshes[0].positions, peer.positions[0], 3e-6);
  });

  test('are refused whole if one is wrong', () => {
    const instance = new ModelInstance(model);
    expect(() => instance.setMorphWeights('tube', { bulge: 1, smile: 1 })).toThrow(/no morph target "smile".*"bulge"/);
    expect(() => instance.setMorphWeights('tube', [1])).toThrow(/has 1 numbers/);
    expect(() => instance.setMorphWeights('tube', { bulge: Number.NaN })).toThrow(/"bulge".* is NaN/);
    expect(() => instance.setMorphWeights('cape', [1])).toThrow(/no mesh "cape"/);
    expect([...instance.meshes[0].morphWeights]).toEqual([0, 0]);
  });
});

test('normals and tangents that a mesh lacks are derived, and follow its default morph and its node', () => {
  const attributes = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], uvs: [[0, 1, 1, 1, 0, 0]] };
  const meshes = [
    { attributes, targets: [{ positions: [0, 0, 0, 0, 0, 1, 0, 0, 0] }] },
    tetrahedron(),
    { mode: 'points', attributes },
  ];
  const nodes = [{ meshes: [0, 1, 2], weights: [1], rotation: quat.fromAxisAngle([0, 0, 1], Math.PI / 2) }];
  const [ramp, bare, points] = new ModelInstance(createModel({ nodes, meshes })).meshes;
  const half = Math.SQRT1_2;
  expectClose(ramp.normals.slice(0, 3), [0, -half, half], 2e-7);
  // The bitangent, normal × tangent, runs up the image.
  expectClose(ramp.tangents.slice(0, 4), [0, half, half, 1], 2e-7);
  expect([bare.tangents, points.normals, points.tangents, points.indices.length]).toEqual([null, null, null, 0]);
});

test.each(METHODS)('a mirror turns the indices, so that a %s skin is not inside out', (skinning) => {
  const instance = posed(model, { clip: 'Nod', time: 0.5 }, placement(), skinning);
  const volumes = () => instance.meshes.map(({ positions, indices }) => volume({ positions, indices }));
  const before = volumes();
  expectClose(before[1], (0.5 * 0.25 * 0.75 * 1.5 * 0.75) / 6, 1e-7);
  for (const transform of [mirror, placement()]) {
    instance.transform = transform;
    expectClose(volumes(), before, 1e-6);
    expect(instance.meshes.map(({ mirrors }) => mirrors)).toEqual([transform === mirror, transform === mirror]);
  }
  expect([...model.meshes[1].indices]).toEqual(tetrahedron().indices);
});

test('each copy that a node draws is a mesh, with its own matrix', () => {
  const copies = [mat4.translation([5, 0, 0]), mat4.scaling([-2, 1, 1])];
  const nodes = [{ name: 'rock', meshes: [0], translation: [0, 1, 0], instances: copies.flat() }];
  const instance = new ModelInstance(createModel({ nodes, meshes: [tetrahedron()] }));
  expectClose(
    instance.meshes,
    copies.map((copy, index) => ({ matrix: mat4.translateWorld(copy, [0, 1, 0]), mirrors: index === 1 })),
  );
  expect(instance.bounds()).toEqual({ min: [-2, 1, 0], max: [6, 2, 1] });
  expect([instance.meshesNamed('rock').length, instance.meshesNamed('tetrahedron').length]).toEqual([2, 2]);
  expect(() => instance.meshesNamed('tree')).toThrow(/no mesh "tree".*"rock"/);
});

test("an instance's arrays are its own: reused by its next pose, untouched by another's, replaced if transferred", () => {
  const [first, second] = [0.2, 0.9].map((time) => posed(model, { clip: 'Sway', time }));
  const { positions } = first.meshes[0];
  const kept = positions.slice();
  expect(second.meshes[0].positions).not.toEqual(kept);
  expect(positions).toEqual(kept);
  expect(positions.buffer.byteLength).toBe(positions.byteLength);
  first.pose({ clip: 'Sway', time: 0.9 });
  expect(first.meshes[0].positions).toBe(positions);
  structuredClone(positions, { transfer: [positions.buffer] });
  expect(first.meshes[0].positions).toEqual(second.meshes[0].positions);
});

describe.each(METHODS)('bounds, with %s skinning,', (skinning) => {
  const boxOf = (meshes) =>
    box3.fromPoints(
      meshes.flatMap(({ positions }) =>
        Array.from({ length: positions.length / 3 }, (_, at) => vec3.load(positions, at * 3)),
      ),
    );

  test('are those of the visible positions, to the bit', () => {
    const instance = posed(model, { clip: 'Sway', time: 1.4 }, placement(), skinning);
    expect(instance.bounds()).toEqual(boxOf(instance.meshes));
    instance.meshes[0].visible = false;
    instance.pose({ clip: 'Coil', time: 1 });
    const out = box3.empty();
    expect(instance.bounds(out)).toBe(out);
    expect(out).toEqual(boxOf([instance.meshes[1]]));
    instance.meshes[1].visible = false;
    expect(instance.bounds()).toEqual(box3.empty());
  });

  test.each(['transform', 'root joint'])('keep their digits a million kilometres out, by the %s', (by) => {
    const far = [1e9, -3e8, 6.4e6];
    const [near, moved] = [0, 1].map(() => posed(model, { clip: 'Coil', time: 0.4 }, undefined, skinning));
    if (by === 'transform') moved.transform = mat4.translation(far);
    else moved.setJoint('hips', { translation: far });
    const { min, max } = moved.bounds();
    expectClose({ min: vec3.subtract(min, far), max: vec3.subtract(max, far) }, near.bounds(), 2e-6);
  });
});

test('a model with no nodes, or a mesh with no vertices, is empty', () => {
  const attributes = { positions: [], joints: [], weights: [] };
  const hollow = {
    nodes: [{ meshes: [0], skin: 0 }, { meshes: [0] }],
    skins: [{ joints: [0] }],
    meshes: [{ attributes }],
  };
  for (const empty of [{ nodes: [] }, hollow]) {
    for (const skinning of METHODS) {
      const instance = posed(createModel(empty), { time: 1 }, placement(), skinning);
      expect(instance.bounds()).toEqual(box3.empty());
      expect(instance.raycast({ origin: [0, 0, 1], direction: [0, 0, -1] })).toBeNull();
      for (const { positions, normals } of instance.meshes) expect([positions.length, normals.length]).toEqual([0, 0]);
    }
  }
});
