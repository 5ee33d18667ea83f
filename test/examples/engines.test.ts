import { Euler, MathUtils, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { runExample } from '../support/example.js';

const numbersOf = (line) => line.split(': ')[1].split(', ').map(Number);

test('the Blender camera has the same place, heading and picture in Unity', () => {
  const [position, inspector, quaternion, [fov], pixel] = runExample('blender-camera-to-unity').map(numbersOf);
  // A three.js camera has the axes of Blender's, so it can stand in Blender's world.
  const blender = new PerspectiveCamera(1, 1920 / 1080);
  blender.filmGauge = 36;
  blender.setFocalLength(50);
  blender.position.set(7.358891, -6.925791, 4.958309);
  blender.rotation.set(MathUtils.degToRad(63.559), 0, MathUtils.degToRad(46.692), 'ZYX');
  blender.updateMatrixWorld();
  const toUnity = ({ x, y, z }) => [-x, z, -y];

  expectClose([position, fov], [toUnity(blender.position), blender.fov], 1e-4);
  const fromInspector = new Quaternion().setFromEuler(new Euler(...inspector.map(MathUtils.degToRad), 'YXZ'));
  for (const turn of [new Quaternion(...quaternion), fromInspector]) {
    expectClose(
      new Vector3(0, 0, 1).applyQuaternion(turn).toArray(),
      toUnity(blender.getWorldDirection(new Vector3())),
      3e-4,
    );
    expectClose(
      new Vector3(0, 1, 0).applyQuaternion(turn).toArray(),
      toUnity(new Vector3(0, 1, 0).applyQuaternion(blender.quaternion)),
      3e-4,
    );
  }
  const { x, y } = new Vector3(1, -1, 1).project(blender);
  expectClose(pixel, [960 * (1 + x), 540 * (1 - y)], 0.01);
});

test("three.js draws the landmark where COLMAP's pinhole model puts it", () => {
  const [camera, pixel] = runExample('colmap-to-three').map(numbersOf);
  const [turn, move] = [new Quaternion(0.2, -0.4, -0.4, 0.8), new Vector3(0.5, -1.25, 4)];
  const { x, y, z } = new Vector3(1, 2, 3).applyQuaternion(turn).add(move);
  expectClose(pixel, [812 + (1210.5 * x) / z, 590 + (1190.25 * y) / z], 1e-4);
  // The centre is −Rᵀ·t, in a world that is half a turn about Z from that of three.js.
  const centre = move.negate().applyQuaternion(turn.conjugate());
  expectClose(camera, [-centre.x, -centre.y, centre.z], 1e-4);
});

test('gl-matrix and Babylon.js read our matrices, and we read theirs', () => {
  expect(runExample('other-libraries')).toEqual([
    'gl-matrix moves a point to 1, 3, 3',
    'Its matrix times ours moves it to 2, 6, 6',
    'Stored back, its translation is 2, 4, 6',
    'Babylon.js moves a point to 1, 3, 3',
    'Its product equals ours: true',
    'In its left-handed world the translation is -1, 2, 3',
  ]);
});
