// What needs no renderer. The pixels are in test/browser/three.
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { mat4 } from 'trihedron';
import { ModelInstance, reach } from 'trihedron/animation';
import { ThreeCrowd } from 'trihedron/three';
import { describe, expect, onTestFinished, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { poseWithMixer } from '../support/three.js';
import { createArm } from './arm.js';
import { aimAt, hitsByThree } from './hits.js';

const coded = (code, text = '') => expect.objectContaining({ code, message: expect.stringContaining(text) });
const spawnAt = (crowd, place) => Object.assign(crowd.spawn(), { transform: mat4.translation(place) });

/** What the camera would draw of one of the arm's meshes: each call's triangles and copies. */
const callsOf = (crowd, name) =>
  crowd.children
    .filter((mesh) => mesh.name === name && mesh.visible && mesh.geometry.instanceCount > 0)
    .map(({ geometry }) => ({ triangles: geometry.index.count / 3, copies: geometry.instanceCount }));

test('members come and go up to the capacity, and only members are taken', () => {
  const crowd = new ThreeCrowd(createArm(), { capacity: 2 });
  const [first, second] = [crowd.spawn(), crowd.spawn()];
  expect(() => crowd.spawn()).toThrow(coded('too-large', 'capacity of 2'));
  expect([crowd.despawn(first), crowd.despawn(first)]).toEqual([true, false]);
  expect(() => crowd.setTint(first, 'red')).toThrow(coded('wrong-model'));
  expect(() => crowd.hold(new ModelInstance(crowd.model), 'Elbow', new THREE.Group())).toThrow(coded('wrong-model'));
  const third = crowd.spawn();
  expect(crowd.members.map((member) => [second, third].indexOf(member))).toEqual([0, 1]);
  for (const member of crowd.members) crowd.despawn(member);
  crowd.update();
  expect(callsOf(crowd, 'Hand')).toEqual([]);
});

test('bad input is refused by name', () => {
  const source = createArm();
  for (const capacity of [0, 1.5, '10', Number.NaN])
    expect(() => new ThreeCrowd(source, { capacity })).toThrow(coded('out-of-range', 'capacity'));
  expect(() => new ThreeCrowd(source, { capacity: 1e9 })).toThrow(coded('too-large', 'capacity'));
  expect(() => new ThreeCrowd(source, { levels: [{ distance: 9, ratio: 50 }] })).toThrow(
    coded('out-of-range', 'levels[0].ratio'),
  );
  expect(() => new ThreeCrowd(undefined)).toThrow(coded('wrong-type'));
  const crowd = new ThreeCrowd(source);
  const member = crowd.spawn();
  for (const color of [undefined, Number.NaN, [1, 0, 0]])
    expect(() => crowd.setTint(member, color)).toThrow(coded('wrong-type'));
  expect(() => crowd.hold(member, 'Knee', new THREE.Group())).toThrow('"Elbow"');
  expect(() => crowd.hold(member, 'Elbow', new THREE.Group().add(crowd))).toThrow(coded('invalid-state'));
  expect(() => crowd.update({})).toThrow(coded('wrong-type', 'Camera'));
  member.skinning = 'dual-quaternion';
  expect(() => crowd.update()).toThrow(coded('unsupported', 'dual-quaternion'));
});

test('a source that draws nothing makes a crowd that still holds things', () => {
  const crowd = new ThreeCrowd(new THREE.Group());
  const lamp = new THREE.PointLight();
  crowd.hold(spawnAt(crowd, [1, 2, 3]), 0, lamp);
  crowd.update(new THREE.PerspectiveCamera());
  expect(lamp.getWorldPosition(new THREE.Vector3()).toArray()).toEqual([1, 2, 3]);
});

test("a member's box holds it under any morph weight and pose", () => {
  const crowd = new ThreeCrowd(createArm());
  const member = spawnAt(crowd, [1, 2, 3]);
  for (const [time, weight] of [
    [0, 9],
    [1, -9],
    [2, 0],
  ]) {
    member.pose({ time });
    member.setMorphWeights('Sleeve', [weight, weight]);
    crowd.update();
    const [min, max] = Object.values(member.bounds()).map((corner) => new THREE.Vector3(...corner));
    expect(new THREE.Box3().setFromObject(crowd).expandByScalar(1e-5).containsBox(new THREE.Box3(min, max))).toBe(true);
  }
});

test('members are culled by their pose, in the place where the crowd stands', () => {
  const crowd = new ThreeCrowd(createArm());
  crowd.position.x = 100;
  const camera = new THREE.OrthographicCamera(98, 99.2, 9, -9, -9, 9);
  const member = crowd.spawn();
  crowd.update(camera);
  expect(callsOf(crowd, 'Hand')).toEqual([]);
  // The hand comes into view from the right.
  reach(member, 'Hand', [-1.5, 1, 0]);
  crowd.update(camera);
  expect(callsOf(crowd, 'Hand')).toMatchObject([{ copies: 1 }]);
  expect(new THREE.Box3().setFromObject(crowd).containsPoint(new THREE.Vector3(98.5, 1, 0))).toBe(true);
});

test('distant members are drawn with the share of triangles that their level asks for', async () => {
  const levels = [
    { distance: 50, ratio: 0.25 },
    { distance: 10, ratio: 0.5 },
  ];
  const crowd = new ThreeCrowd(createArm(), { levels });
  crowd.scale.setScalar(2);
  for (const depth of [3, 6, 7, 30, 31, 32]) spawnAt(crowd, [0, 0, -depth]);
  await crowd.ready;
  crowd.update(new THREE.PerspectiveCamera());
  expect(callsOf(crowd, 'Hand')).toEqual([
    { triangles: 80, copies: 1 },
    { triangles: 40, copies: 2 },
    { triangles: 20, copies: 3 },
  ]);
});

test('with a transparent material, the farthest member is drawn first', () => {
  const source = createArm();
  source.scene.getObjectByName('Hand').material.transparent = true;
  const crowd = new ThreeCrowd(source);
  for (const depth of [5, 9, 7]) spawnAt(crowd, [0, 0, -depth]);
  crowd.update(new THREE.PerspectiveCamera());
  const { crowdPlace } = crowd.getObjectByName('Hand').geometry.attributes;
  expect([0, 1, 2].map((copy) => crowdPlace.getX(copy))).toEqual([1, 2, 0]);
});

test("a member starts with the source's hidden meshes and shadows, and may differ", () => {
  const source = createArm();
  source.scene.getObjectByName('Elbow').visible = false;
  source.scene.getObjectByName('Sleeve').castShadow = true;
  const crowd = new ThreeCrowd(source);
  crowd.spawn();
  crowd.spawn().meshesNamed('Hand')[0].visible = true;
  crowd.update();
  expect(callsOf(crowd, 'Hand')).toMatchObject([{ copies: 1 }]);
  expect(crowd.children.map(({ castShadow }) => castShadow)).toEqual([false, true, true]);
});

test('a held object follows its joint from its own offset, and goes back when its member does', () => {
  const source = createArm();
  const crowd = new ThreeCrowd(source);
  const [rack, sword] = [new THREE.Group(), new THREE.Group().translateY(0.5)];
  rack.add(sword);
  const member = spawnAt(crowd, [3, 0, 0]);
  crowd.hold(member, 'Shoulder', sword);
  crowd.hold(member, 'Elbow', sword);
  member.pose({ time: 1 });
  crowd.position.z = 7;
  crowd.update();

  source.scene.position.set(3, 0, 7);
  poseWithMixer(source.scene, source.animations[0], 1);
  const expected = source.scene.getObjectByName('Elbow').matrixWorld.multiply(sword.matrix);
  expectClose(sword.matrixWorld.elements, expected.elements, 1e-6);
  crowd.despawn(member);
  expect([sword.parent === rack, sword.position.y, crowd.release(sword), crowd.children.length]).toEqual([
    true,
    0.5,
    false,
    3,
  ]);
});

test("an object that passes to another crowd's member still goes back to its first parent", () => {
  const [knights, orcs] = [new ThreeCrowd(createArm()), new ThreeCrowd(createArm())];
  const sword = new THREE.Group();
  const rack = new THREE.Group().add(sword);
  knights.hold(knights.spawn(), 'Hand', sword);
  orcs.hold(orcs.spawn(), 'Hand', sword);
  expect([knights.release(sword), orcs.release(sword), sword.parent === rack]).toEqual([false, true, true]);
});

test('a raycaster finds on the members what it finds on clones, and who and which joint it was', () => {
  const source = createArm();
  source.scene.getObjectByName('Hand').material.side = THREE.DoubleSide;
  const [crowd, clones] = [new ThreeCrowd(source), new THREE.Group()];
  for (const [index, scale] of [
    [1, 1, 1],
    [-1, 1.5, 1],
  ].entries()) {
    const copy = clone(source.scene).translateZ(index);
    copy.scale.fromArray(scale);
    clones.add(copy);
    poseWithMixer(copy, source.animations[0], index + 0.5);
    Object.assign(crowd.spawn(), { transform: copy.matrix.elements }).pose({ time: index + 0.5 });
  }
  for (const group of [crowd, clones]) group.rotateY(1).translateX(4).scale.setScalar(3);
  clones.updateMatrixWorld();
  crowd.update();

  const rays = aimAt(new THREE.Box3().setFromObject(clones, true), 100);
  for (const raycaster of rays.slice(50)) Object.assign(raycaster, { near: 5, far: 14 });
  const fields = ({ distance, point, faceIndex, face: { a, b, c, materialIndex }, uv, barycoord }) => ({
    distance,
    point,
    faceIndex,
    a,
    b,
    c,
    materialIndex,
    uv,
    barycoord,
  });
  const expected = hitsByThree(clones, rays).flat();
  const hits = rays.flatMap((raycaster) => raycaster.intersectObject(crowd));
  expect(expected.length).toBeGreaterThan(30);
  expectClose(hits.map(fields), expected.map(fields), 1e-4);
  expect(hits.map(({ mesh }) => mesh.name)).toEqual(expected.map(({ object }) => object));
  expect(new Set(hits.map(({ instance }) => crowd.members.indexOf(instance)))).toEqual(new Set([0, 1]));
  expect(new Set(hits.map(({ joint }) => joint))).toEqual(new Set(['Shoulder', 'Elbow']));
});

test('a raycaster sees a member that has moved since the last update', () => {
  const crowd = new ThreeCrowd(createArm());
  const member = crowd.spawn();
  const raycaster = new THREE.Raycaster(new THREE.Vector3(9.03, 0.6, 5), new THREE.Vector3(0, 0, -1));
  crowd.update();
  expect(raycaster.intersectObject(crowd)).toHaveLength(0);
  member.transform = mat4.translation([9, 0, 0]);
  expect(raycaster.intersectObject(crowd)).toHaveLength(1);
});

describe('a missing chunk is named, with the version', () => {
  const missing = (chunk) =>
    expect.objectContaining({ code: 'unsupported', message: expect.stringMatching(`<${chunk}>.* r${THREE.REVISION}`) });

  test('at once, if three.js lacks it', () => {
    const { skinning_vertex } = THREE.ShaderChunk;
    onTestFinished(() => Object.assign(THREE.ShaderChunk, { skinning_vertex }));
    delete THREE.ShaderChunk.skinning_vertex;
    expect(() => new ThreeCrowd(createArm())).toThrow(missing('skinning_vertex'));
  });

  test.each(['skinning_pars_vertex', 'skinnormal_vertex', 'morphtarget_vertex', 'color_fragment'])(
    'if a shader lacks %s',
    (chunk) => {
      const { material } = new ThreeCrowd(createArm()).getObjectByName('Hand');
      const [vertexShader, fragmentShader] = ['vertexShader', 'fragmentShader'].map((stage) =>
        THREE.ShaderLib.lambert[stage].replace(`#include <${chunk}>`, ''),
      );
      expect(() => material.onBeforeCompile({ vertexShader, fragmentShader, uniforms: {} })).toThrow(missing(chunk));
    },
  );
});

test('as an object of three.js, it tells of its disposal, and says why it cannot be cloned', () => {
  const crowd = new ThreeCrowd(new THREE.Mesh(new THREE.BoxGeometry()));
  expect(() => new THREE.Scene().add(crowd).clone()).toThrow(coded('unsupported', 'cannot be cloned'));
  const told = [];
  crowd.addEventListener('dispose', ({ target }) => told.push(target));
  crowd.dispose();
  expect(told).toEqual([crowd]);
});
