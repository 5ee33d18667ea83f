import { expect, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import {
  cells,
  centroid,
  drag,
  facts,
  go,
  isColorful,
  isNear,
  isOrange,
  named,
  numbersIn,
  open,
  picture,
} from './site.js';

/** What a user can do on a lesson's page, and read from it. */
function reader(page) {
  const text = async (name) => (await facts(page))[name];
  return {
    page,
    text,
    numbers: async (name) => numbersIn(await text(name)),
    pull: (name, right, down) => drag(named(page, 'button', name), right, down),
    /** Drags a slider to its left end, −1, or to its right end, 1. */
    slide: (name, end) => drag(named(page, 'slider', name), 200 * end),
    choose: (name) => named(page, 'radio', name).check(),
  };
}

const purple = isNear([128, 52, 201]);
const toDegrees = 180 / Math.PI;

/** For each part, its task done by hand, and the law that it claims. The mistakes that it names are shown to be wrong. */
export const parts = {
  async 'vectors/sum'({ page, pull, numbers }) {
    await pull('The tip of b', -200, 60);
    const [x, y] = await numbers('b');
    expect(x).toBeLessThan(-0.5);
    expectClose(await numbers('a + b'), [x + 2, y + 0.5, 0]);
    expect((await picture(page)).where(purple).length).toBeGreaterThan(100);
  },
  async 'vectors/dot'({ page, pull, numbers, text }) {
    await pull('The tip of b', -280, 0);
    const [x, y] = await numbers('b');
    const angle = Math.atan2(y, x) * toDegrees;
    expect(angle).toBeGreaterThan(100);
    expectClose(await numbers('a · b'), [2.5 * x], 0.006);
    expectClose(await numbers('The angle, by atan2'), [angle], 0.06);
    expectClose(await numbers('What asin says'), [180 - angle], 0.06);
    const tip = named(page, 'button', 'The tip of b');
    // From (1.2, 1.6) to the origin, 0.4 at a time.
    await page.reload();
    for (const key of [...Array(3).fill('Shift+ArrowLeft'), ...Array(4).fill('Shift+ArrowDown')]) await tip.press(key);
    expect([await text('b'), await text('The angle, by atan2')]).toEqual(['(0, 0, 0)', 'none: b has no direction']);
  },
  async 'vectors/cross'({ page, pull, numbers }) {
    const height = async () => centroid((await picture(page)).where(purple))[1];
    const before = await height();
    await pull('The tip of b', -80, 160);
    const [, , z] = await numbers('b');
    expect(z).toBeGreaterThan(0);
    expectClose(await numbers('a × b'), [0, -1.5 * z, 0], 0.006);
    expect(await height()).toBeGreaterThan(before + 100);
  },
  async 'vectors/reflection'({ pull, numbers }) {
    await pull('The start of d', 90, -40);
    const [x, y] = await numbers('d');
    expectClose(await numbers('r'), [x, -y, 0]);
  },
  async 'vectors/triangle'({ pull, numbers, text }) {
    expectClose(await numbers('Area'), [(2.6 * 1.8) / 2]);
    expectClose(await numbers('Half of AB times AC'), [(2.6 * Math.hypot(1.7, 1.8)) / 2], 0.006);
    expect(await text('Winding, from above')).toBe('counter-clockwise');
    await pull('Corner C', -60, 240);
    expectClose(await numbers('Normal'), [0, -1, 0]);
    expect(await text('Winding, from above')).toMatch(/^clockwise/);
  },
  async 'columns/axes'({ page, pull }) {
    await named(page, 'button', 'Move').click();
    await pull('The tip of X', 0, -90);
    const matrix = await cells(page, 'The matrix');
    expect(matrix[4]).toBeGreaterThan(0.4);
    expectClose(matrix, [matrix[0], 0, 0, 1.5, matrix[4], 1, 0, 0.5, 0, 0, 1, 0, 0, 0, 0, 1]);
  },
  async 'columns/points'({ page, pull, numbers }) {
    await pull('The origin', -120, 50);
    const matrix = await cells(page, 'M');
    const cosine = Math.sqrt(3) / 2;
    expectClose(await numbers('M · (0, 1, 1, 0)'), [-0.5, 1, cosine, 0], 0.006);
    expectClose(await numbers('M · (0, 1, 1, 1)'), [matrix[3] - 0.5, 1, matrix[11] + cosine, 1], 0.006);
  },
  async 'order/two-orders'({ page, slide, numbers }) {
    await slide('Turn', 1);
    expectClose(await numbers('Turn, then move: T · R'), [1.6, 0, 0]);
    expectClose(await numbers('Move, then turn: R · T'), [-1.6, 0, 0]);
    const [first, second] = [await picture(page, 0), await picture(page, 1)];
    expect(centroid(first.where(isOrange))[0]).toBeGreaterThan(first.width / 2);
    expect(centroid(second.where(isOrange))[0]).toBeLessThan(second.width / 2);
  },
  async 'order/local'({ page, slide, numbers }) {
    await slide('Step along Z', 1);
    expectClose(await numbers('Local: M · S'), [Math.sqrt(3), 0, 1], 0.006);
    expectClose(await numbers('World: S · M'), [0, 0, 2]);
    await slide('Step along Z', -1);
    await named(page, 'slider', 'Already turned by').fill('90');
    const seen = await picture(page);
    expect(Math.min(...seen.where(isOrange).map(([x]) => x))).toBeGreaterThan(5);
  },
  async 'determinant/volume'({ page, pull, numbers, text }) {
    for (const [right, down] of [
      [150, 0],
      [-400, 20],
      [200, 0],
    ]) {
      await pull('The tip of Y', right, down);
      expect([await text('Determinant'), await text('The box, measured as a mesh')]).toEqual(['2.1', '2.1']);
    }
    await pull('The tip of Y', 0, 380);
    const height = (await cells(page, 'The matrix'))[4];
    expectClose(await numbers('Determinant'), [1.5 * height]);
    expectClose(await numbers('The box, measured as a mesh'), [1.5 * height]);
    expect(await text('The model is')).toBe('mirrored');
  },
  async 'determinant/mirror'({ pull, numbers, text }) {
    expect(await text('Mirrors')).toBe('yes');
    await pull('The corner of the scale', 0, 220);
    const [x, y] = await numbers('The scale given');
    expect(await text('Mirrors')).toBe('no');
    expectClose(await numbers('The scale from decompose'), [-x, -y, 1]);
    expect(await text('The turn from decompose')).toBe('180°');
  },
  async 'determinant/transpose'({ slide, text }) {
    await slide('Turn', 1);
    expect(await text('Back where it began')).toBe('yes');
    await slide('Stretch along X', 1);
    expect(await text('Back where it began')).toBe('no');
  },
  async 'determinant/inverse'({ pull, slide, choose, text }) {
    const homeBy = (method) => choose(method).then(() => text('Back where it began'));
    await pull('The character', -50, 30);
    expect([await homeBy('Rigid shortcut'), await homeBy('Negated move')]).toEqual(['yes', 'no']);
    await slide('Scale', 1);
    expect([await homeBy('Rigid shortcut'), await homeBy('Inverse')]).toEqual(['no', 'yes']);
  },
  async 'hierarchies/limbs'({ page, pull, numbers }) {
    await pull('The hand', 0, -110);
    const arm = Number(await named(page, 'slider', 'ArmLeft').inputValue());
    expect(arm).toBeGreaterThan(100);
    const [x, y] = await numbers('Body · ArmLeft');
    const angle = (arm + 8) / toDegrees;
    const hand = [x + 0.55 * Math.sin(angle), y - 0.55 * Math.cos(angle), 0];
    expectClose(await numbers('Body · ArmLeft · Flag'), hand, 0.011);
    await named(page, 'slider', 'The walk has reached').press('ArrowRight');
    expect(Object.keys(await facts(page))).toEqual(['Body · ArmRight', 'Body']);
  },
  async 'spaces/journey'({ page, pull, choose, numbers }) {
    await pull('The character', 90, -10);
    const [x, y, z, w] = await numbers('Clip');
    expectClose(w, -(await numbers('Eye'))[2]);
    expectClose(await numbers('Divided by w'), [x / w, y / w, z / w], 0.01);
    const pixel = (await numbers('Screen')).slice(0, 2);
    expectClose(pixel, [300 + (300 * x) / w, 200 - (200 * y) / w], 1.5);
    const screen = await picture(page, 1);
    const scale = (0.88 * screen.height) / 400;
    const drawn = [screen.width / 2 + (pixel[0] - 300) * scale, screen.height / 2 + (pixel[1] - 200) * scale];
    expectClose(centroid(screen.where(purple)), drawn, 2);

    let before = await picture(page);
    for (const space of ['Object', 'Eye', 'Clip', 'Screen']) {
      await choose(space);
      const after = await picture(page);
      expect(after.changedFrom(before), space).toBeGreaterThan(1000);
      before = after;
    }
  },
  async 'spaces/divide'({ page, slide, numbers }) {
    const clip = await numbers('Clip x, y, z');
    const [w] = await numbers('w, the distance ahead');
    expectClose(await numbers('As drawn'), clip);
    await slide('The divide', 1);
    expectClose(
      await numbers('As drawn'),
      clip.map((part) => part / w),
      0.01,
    );
    expect((await cells(page, 'The lens')).slice(12)).toEqual([0, 0, -1, 0]);
  },
  async 'depth/fighting'({ page, pull, slide, choose, numbers, text }) {
    /** The farthest poster's area, as a part of the nearest's. */
    async function farthest() {
      const seen = await picture(page);
      const posters = seen.where(isColorful).map(([x]) => (5 * x) / seen.width);
      return posters.filter((fifth) => fifth > 3.9).length / posters.filter((fifth) => fifth < 1.1).length;
    }
    // One step is about distance² / (near · 2²⁴).
    expectClose(await numbers('One step at 320 m'), [(100 * 320 ** 2) / (0.02 * 2 ** 24)], 1);
    expect(await farthest()).toBeLessThan(0.8);
    await choose('32-bit float');
    expect(await farthest()).toBeLessThan(0.8);
    await named(page, 'checkbox', 'Reversed depth').check();
    expectClose(await farthest(), 1, 0.1);
    await choose('24 bits');
    expect(await farthest()).toBeLessThan(0.8);
    await pull('The near plane', 150, 0);
    expectClose(await farthest(), 1, 0.1);
    await slide('Near', 1);
    expect(await text('One step at 4 m')).toBe('none: it is clipped');
  },
  async 'normals/scale'({ page, pull, numbers }) {
    await pull('The corner of the wrong ball', -20, -15);
    const [x, y] = await numbers('Scale');
    // At 45° the tangent goes to (−x, y), and the wrong normal to (x, y).
    expectClose(await numbers('Wrong: by the matrix'), [2 * Math.atan2(x, y) * toDegrees], 1);
    expectClose(await numbers('Right: by its inverse transpose'), [90]);
    expect((await picture(page, 0)).changedFrom(await picture(page, 1))).toBeGreaterThan(2000);
  },
  async 'normals/tangent-space'({ page, pull, numbers }) {
    await pull('The point on the map', -42, -30);
    const [x, y, z] = await numbers('Stored in the map');
    const frame = await cells(page, 'The frame at the point');
    const carried = [0, 3, 6].map((row) => frame[row] * x + frame[row + 1] * y + frame[row + 2] * z);
    expectClose(await numbers('Used for the light'), carried, 0.02);
  },
  async 'rotations/gimbal-lock'({ page, pull, numbers, text }) {
    expectClose(await numbers('Between the yaw and roll axes'), [60]);
    // The second yaw is that of the view, from which the nose's swing is seen edge on.
    for (const yaw of ['0', '52']) {
      await named(page, 'slider', 'Yaw').fill(yaw);
      await named(page, 'slider', 'Pitch').fill('30');
      await pull('The nose', 0, -30);
      expectClose(await numbers('Between the yaw and roll axes'), [45], 6);
      await pull('The nose', 0, -70);
      expect(await text('Locked')).toBe('yes');
    }
    const locked = await numbers('The quaternion');
    for (const name of ['Yaw', 'Roll']) await named(page, 'slider', name).press('PageUp');
    expectClose(await numbers('The quaternion'), locked, 0.011);
  },
  async 'rotations/interpolation'({ slide, numbers }) {
    await slide('From start to end', 1);
    // The nose starts 15° above the horizon and ends 80° above the opposite one, with no roll between them.
    expectClose(await numbers('Quaternion slerp: turns through'), [180 - 15 - 80], 0.06);
    expectClose(await numbers('Quaternion slerp: speed now'), [1]);
    expect((await numbers('Euler angles: turns through'))[0]).toBeGreaterThan(120);
    expect((await numbers('Euler angles: speed now'))[0]).toBeLessThan(0.6);
  },
  async 'skinning/weights'({ page, pull, numbers }) {
    await pull('The wrist', -80, -160);
    const bend = Number(await named(page, 'slider', 'Bend').inputValue()) / toDegrees;
    expectClose(await numbers('The vertex'), [-0.16 * (1 + Math.cos(bend)), 1.2 + 0.16 * Math.sin(bend), 0], 0.006);
  },
  async 'skinning/dual-quaternion'({ page, slide, numbers }) {
    await slide('Twist', 1);
    expectClose(await numbers('Dual quaternion: volume kept'), [100], 2);
    expect((await numbers('Linear: volume kept'))[0]).toBeLessThan(80);
    const girth = async (pane) => {
      const seen = await picture(page, pane);
      return seen.where((color, _, y) => y === Math.round(seen.height / 2) - 8 && color[1] < 190).length;
    };
    expect(await girth(0)).toBeLessThan((await girth(1)) / 2);
  },
  async 'skinning/morphs'({ page, pull, numbers }) {
    await pull('The vertex', 10, 50);
    const [cube, tall] = await Promise.all(['Cube', 'Tall'].map((name) => named(page, 'slider', name).inputValue()));
    const [rest, first, second] = [
      await numbers('At rest'),
      await numbers('Cube’s offset'),
      await numbers('Tall’s offset'),
    ];
    expectClose(
      await numbers('The vertex'),
      rest.map((part, axis) => part + cube * first[axis] + tall * second[axis]),
      0.02,
    );
  },
  async 'engines/memory'({ page, pull, choose, text }) {
    const memory = async () =>
      (await named(page, 'list', 'In memory').locator('li').allInnerTexts()).map((cell) => numbersIn(cell)[1]);
    await pull('The character', -90, -30);
    const rows = await cells(page, 'On paper');
    const byColumn = await memory();
    expect(byColumn.slice(12, 15)).toEqual([rows[3], rows[7], rows[11]]);
    await choose('By row');
    expect(await text('The translation is in cells')).toBe('3, 7, 11');
    expect(await memory()).toEqual(rows);
    await choose('Rows: v · M');
    expect(await cells(page, 'On paper')).toEqual(byColumn);
    expect(await memory()).toEqual(byColumn);
  },
  async 'engines/handedness'({ page, pull, numbers, text }) {
    await pull('The point, before', -20, 70);
    const [x, y, z] = await numbers('Blender');
    expectClose(await numbers('Unity'), [-x, z, -y]);
    expect(await text('The conversion mirrors')).toMatch(/^yes/);
    await named(page, 'combobox', 'To').selectOption('ROS');
    expectClose(await numbers('ROS'), [-y, x, z]);
    expect(await text('The conversion mirrors')).toBe('no');
  },
  async 'viewpoints/shadow'({ page, pull }) {
    const shadowAcross = async () => centroid((await picture(page)).where(isNear([158, 160, 163], 3)))[0];
    const before = await shadowAcross();
    await pull('The sun', 300, 0);
    expect(await shadowAcross()).toBeLessThan(before - 50);
  },
  async 'viewpoints/stereo'({ page, pull, numbers }) {
    /** Between the dots in the two pictures, as a percentage of one. */
    async function shift() {
      const pictures = [await picture(page, 1), await picture(page, 2)];
      const [left, right] = pictures.map((seen) => centroid(seen.where(purple)));
      const percent = (100 * (right[0] - left[0])) / pictures[0].width;
      expectClose(left[1], right[1], 1);
      expectClose(await numbers('Its shift sideways'), [percent], 0.3);
      return percent;
    }
    expect(await shift()).toBeGreaterThan(2);
    await pull('The character', -130, 40);
    expect(await shift()).toBeLessThan(-2);
    expectClose(await numbers('Its shift upward'), [0]);
  },
  async 'viewpoints/mirror'({ page, pull, numbers, text }) {
    const crateInView = async () => (await picture(page, 1)).where(([red, green]) => green > red + 30).length;
    const reflection = await picture(page, 1);
    await pull('The character', 30, 10);
    expect((await picture(page, 1)).changedFrom(reflection)).toBeGreaterThan(500);
    const [x, , z] = await numbers('The character');
    expectClose(await numbers('Its image'), [x, 0, -2.4 - z], 1e-9);
    const clipped = await crateInView();
    await named(page, 'checkbox', 'Move the near plane onto the mirror').uncheck();
    expect(await crateInView()).toBeGreaterThan(clipped + 500);
    await pull('The character', 60, -60);
    expect(await text('Its image')).toBe('none: it is behind the glass');
  },
  async 'viewpoints/portal'({ page, pull }) {
    const inEntrance = async () => {
      const seen = await picture(page);
      return centroid(seen.where((color, x) => x < 0.45 * seen.width && isOrange(color)));
    };
    const before = await inEntrance();
    await pull('The exit', -170, 20);
    const after = await inEntrance();
    // The exit circles the character, which stays in the entrance's picture.
    expectClose(after, before, 25);
    expect(after).not.toEqual(before);
  },
};

export function lessonTests() {
  test('no label covers the F on the character’s chest', async () => {
    const page = await open('lessons');
    const isMark = (color) => Math.max(...color) < 80;
    for (const name of ['columns/axes', 'order/two-orders', 'determinant/mirror', 'engines/memory']) {
      await go(page, `lessons/${name}`);
      const seen = await picture(page);
      const pane = await page.locator('.surface').first().boundingBox();
      const label = await page.locator('.labels').first().getByText('Y', { exact: true }).boundingBox();
      const isUnder = (x, y) => x > label.x && x < label.x + label.width && y > label.y && y < label.y + label.height;
      const marks = seen.where(isMark);
      expect(marks.length, name).toBeGreaterThan(20);
      expect(marks.filter(([x, y]) => isUnder(pane.x + x, pane.y + y)).length, name).toBe(0);
    }
  });

  test.each(Object.keys(parts))('%s follows its drag, and its numbers obey its law', async (name) => {
    const page = await open(`lessons/${name}`);
    const before = await picture(page);
    await parts[name](reader(page));
    expect((await picture(page)).changedFrom(before)).toBeGreaterThan(300);
  });
}
