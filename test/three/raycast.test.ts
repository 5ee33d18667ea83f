import * as THREE from 'three';
import { speedUpRaycast } from 'trihedron/three';
import { expect, test, vi } from 'vitest';
import { poseWithMixer } from '../support/three.js';
import { createArm } from './arm.js';
import { aimAt, hitsByThree, hitsOn } from './hits.js';

function createPair() {
  const [ours, theirs] = [createArm(), createArm()].map((source) => ({
    ...source,
    sleeve: source.scene.getObjectByName('Sleeve'),
  }));
  return { ours, theirs, undo: speedUpRaycast(ours.scene) };
}

const changes = {
  'a new pose': ({ scene, animations }) => poseWithMixer(scene, animations[0], 1.9),
  'a morph weight': ({ sleeve }) => sleeve.morphTargetInfluences.fill(1.5),
  'a mirror, far off': ({ scene }) => scene.translateX(5000).scale.set(-1, 2, 0.5),
  "a bone's inverse": ({ sleeve }) => sleeve.skeleton.boneInverses[1].setPosition(0.5, -1, 0),
  'a detached mesh': ({ sleeve }) => Object.assign(sleeve.translateZ(1), { bindMode: THREE.DetachedBindMode }),
  'edited vertices': ({ sleeve }) => sleeve.geometry.translate(0.5, 0, 0),
  'a geometry with no indices': ({ sleeve }) => Object.assign(sleeve, { geometry: sleeve.geometry.toNonIndexed() }),
  'a draw range': ({ sleeve }) => sleeve.geometry.setDrawRange(90, 300),
  'other sides': ({ sleeve }) =>
    sleeve.material.map((each, at) => Object.assign(each, { side: at ? THREE.BackSide : THREE.DoubleSide })),
  'weights that do not sum to one': ({ sleeve: { geometry } }) => {
    const { array } = geometry.attributes.skinWeight;
    geometry.setAttribute(
      'skinWeight',
      new THREE.BufferAttribute(
        array.map((weight) => weight * 0.8),
        4,
      ),
    );
  },
  'one material, under a mirror': ({ scene, sleeve }) => {
    sleeve.material = sleeve.material[0];
    scene.scale.x = -1;
  },
  'one material of back faces, on mirrored bones': ({ sleeve }) => {
    sleeve.material = Object.assign(sleeve.material[0], { side: THREE.BackSide });
    sleeve.skeleton.bones[0].scale.x = -1;
  },
  'a bone of no size': ({ sleeve }) => sleeve.skeleton.bones[1].scale.setScalar(0),
};

test.each(Object.keys(changes))("every field of every hit is three.js's, before and after %s", (name) => {
  const { ours, theirs } = createPair();
  for (const change of [() => {}, changes[name]]) {
    for (const arm of [ours, theirs]) {
      change(arm);
      arm.scene.updateMatrixWorld();
    }
    const rays = aimAt(new THREE.Box3().setFromObject(theirs.sleeve, true), 30);
    const expected = hitsByThree(theirs.sleeve, rays);
    expect(expected.flat().length).toBeGreaterThan(5);
    expect(hitsOn(ours.sleeve, rays)).toEqual(expected);
  }
});

test('rays through edges and corners, and between near and far, give what three.js gives', () => {
  const { ours, theirs } = createPair();
  const along = (y, ...range) => new THREE.Raycaster(new THREE.Vector3(0, y, 5), new THREE.Vector3(0, 0, -1), ...range);
  const rays = [along(1), along(1.1), along(0.25), along(1.1, 4.9), along(1.1, 0, 4)];
  const expected = hitsByThree(theirs.sleeve, rays);
  expect(expected[0].length).toBeGreaterThan(1);
  expect(hitsOn(ours.sleeve, rays)).toEqual(expected);
});

test('few vertices are skinned until the last call is undone, and the mesh is left as it was', () => {
  const {
    ours: { scene, sleeve },
    undo,
  } = createPair();
  const undoSecond = speedUpRaycast(scene);
  const skinned = vi.spyOn(sleeve, 'applyBoneTransform');
  const countSkinned = () => {
    skinned.mockClear();
    expect(
      new THREE.Raycaster(new THREE.Vector3(0.03, 0.6, 5), new THREE.Vector3(0, 0, -1)).intersectObject(sleeve),
    ).toHaveLength(1);
    return skinned.mock.calls.length;
  };
  undo();
  undo();
  expect(countSkinned()).toBeLessThan(20);
  expect([sleeve.boundingSphere, sleeve.geometry.drawRange]).toEqual([null, { start: 0, count: Infinity }]);
  undoSecond();
  expect(Object.hasOwn(sleeve, 'raycast')).toBe(false);
  expect(countSkinned()).toBeGreaterThan(500);
});
