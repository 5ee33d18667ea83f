import { decode } from 'fast-png';
import { mat4 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { drawSheet, Skeleton } from '../../src/picture/index.js';
import { build, draw } from '../retarget/rigs.js';
import { looseFeet, unreal } from '../retarget/styles.js';

const isMagenta = (r, g, b) => g === 0 && r > 90 && b > 90;
const isCyan = (r, g, b) => r === 0x22 && g === 0xd3 && b === 0xee;
const isOrange = (r, g, b) => r === 0xff && g === 0x92 && b === 0x2b;

/** Draws strips, and gives the count and the middle of a colour's pixels in one frame. */
function look(strips, times) {
  const { png, isFollowed } = drawSheet([{ strips, times }]);
  const { data, width, height } = decode(png);
  const find = (matches, column, row = 0) => {
    let [count, x, y] = [0, 0, 0];
    for (let down = 0; down < 320; down++) {
      for (let across = 0; across < 256; across++) {
        const at = 3 * ((320 * row + down) * width + 256 * column + across);
        if (matches(data[at], data[at + 1], data[at + 2])) [count, x, y] = [count + 1, x + across, y + down];
      }
    }
    return { count, x: x / count, y: y / count };
  };
  return { find, isFollowed, width, height };
}

/** A magenta triangle round the origin, whose one clip takes a property from one value to another in a second. */
function triangle(path, values) {
  const model = createModel({
    nodes: [{ meshes: [0] }],
    meshes: [{ attributes: { positions: [-1, -1, 0, 2, -1, 0, -1, 2, 0] }, material: 0 }],
    materials: [{ baseColor: [1, 0, 1, 1] }],
    clips: [{ channels: [{ node: 0, path, times: [0, 1], values }] }],
  });
  return { instance: new ModelInstance(model), clip: 0 };
}

test('frames have one camera: what doubles in size covers four times the pixels', () => {
  const strip = triangle('scale', [1, 1, 1, 2, 2, 2]);
  const { find, isFollowed } = look([strip], [0, 1]);
  expect(find(isMagenta, 1).count / find(isMagenta, 0).count).toBeCloseTo(4, 0);
  expect([isFollowed, strip.instance.bounds().max]).toEqual([false, [2, 2, 0]]);
});

test('a figure that goes a thousand times its size stays large, and still moves across its frames', () => {
  const { find, isFollowed } = look([triangle('translation', [0, 0, 0, 3000, 0, 0])], [0, 1]);
  const [first, last] = [find(isMagenta, 0), find(isMagenta, 1)];
  expect([isFollowed, first.count > 4000, last.count > 4000, last.x > first.x + 30]).toEqual([true, true, true, true]);
});

test('past eight frames the strips go on below, and stay together', () => {
  const { instance } = triangle('scale', [1, 1, 1, 1, 1, 1]);
  instance.meshes[0].visible = false;
  const strips = [triangle('scale', [1, 1, 1, 1, 1, 1]), { instance, clip: null }];
  const { find, width, height } = look(strips, Array(9).fill(0));
  expect([width, height]).toEqual([5 * 256, 4 * 320]);
  expect([0, 1, 2, 3].map((row) => find(isMagenta, 3, row).count > 0)).toEqual([true, false, true, false]);
});

test('humanoids are drawn alike, whatever their unit and facing, with the left side on the right of the picture', () => {
  const places = [mat4.identity(), mat4.multiply(mat4.rotationX(Math.PI / 2), mat4.scaling([100, 100, 100]))];
  const strips = places.map((place) => {
    const { model, bones, front, up } = build(draw(unreal), { place });
    return {
      instance: new ModelInstance(model),
      clip: null,
      skeleton: new Skeleton(model, bones),
      facing: { front, up },
    };
  });
  const { find } = look(strips, [0]);
  expect(find(isCyan, 0).x).toBeGreaterThan(find(isOrange, 0).x + 20);
  for (const part of ['x', 'y']) expect(find(isCyan, 0, 1)[part]).toBeCloseTo(find(isCyan, 0, 0)[part], 0);
});

test("a humanoid's bones are one tree without its root and controls, even if its feet hang from the root", () => {
  for (const style of [unreal, looseFeet]) {
    const { model, bones } = build(draw(style));
    const skeleton = new Skeleton(model, bones);
    const places = skeleton.places(new ModelInstance(model));
    expect(skeleton.bones.length / 2).toBe(places.length - 1);
    expect(places.filter((place) => Math.hypot(...place) < 1e-6)).toEqual([]);
  }
});
