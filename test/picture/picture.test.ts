import { deflateSync } from 'node:zlib';
import { decode, encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { mat4 } from 'trihedron';
import { blockCharacter, createModel, ModelInstance } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { drawPicture } from '../../src/picture/index.js';
import { applyTexture, Images } from '../../src/picture/texture.js';
import { expectClose } from '../support/close.js';

const MAGENTA = [1, 0, 1, 1];
const YELLOW = [1, 1, 0, 1];
const isMagenta = (r, g, b) => g === 0 && r > 90 && b > 90;
const isYellow = (r, g, b) => b === 0 && r > 90 && g > 90;

/** A square of side 2 that faces +Z, with its material. */
function square(z, material, fields = {}) {
  const attributes = { positions: [-1, 1, z, 1, 1, z, 1, 3, z, -1, 3, z], uvs: [[0, 1, 1, 1, 1, 0, 0, 0]] };
  return { mesh: { attributes, indices: [0, 1, 2, 0, 2, 3], ...fields }, material };
}

function instanceOf(squares, images = []) {
  const meshes = squares.map(({ mesh }, material) => ({ ...mesh, material }));
  const materials = squares.map(({ material }) => material);
  return new ModelInstance(createModel({ nodes: [{ meshes: [...squares.keys()] }], meshes, materials, images }));
}

/** Draws, and gives a way to count and to place the pixels of a colour. */
function look(instance) {
  const { data, width } = decode(drawPicture(instance).png);
  return (matches) => {
    const found = { count: 0, left: Infinity, right: 0, top: Infinity, bottom: 0 };
    for (let pixel = 0; pixel < data.length / 3; pixel++) {
      if (!matches(data[3 * pixel], data[3 * pixel + 1], data[3 * pixel + 2])) continue;
      found.count++;
      found.left = Math.min(found.left, pixel % width);
      found.right = Math.max(found.right, pixel % width);
      found.bottom = Math.floor(pixel / width);
      found.top = Math.min(found.top, found.bottom);
    }
    return found;
  };
}

test('a model is framed in its colour, with smooth edges and three axes', () => {
  const find = look(instanceOf([square(0, { baseColor: MAGENTA })]));
  const { left, right, top, bottom } = find(isMagenta);
  expect([left > 0, right < 1023, top > 0, bottom < 767, bottom - top > 380]).toEqual(Array(5).fill(true));
  expect(find((r, g, b) => g > 5 && g < 30 && r > 80 && b > 80).count).toBeGreaterThan(300);
  for (const hex of [0xf03e3e, 0x40d050, 0x3d7bff]) {
    // Past the compass, which stands in the lower left corner.
    expect(find((r, g, b) => ((r << 16) | (g << 8) | b) === hex).right).toBeGreaterThan(300);
  }
});

test('the nearer mesh hides the farther, unless it is itself hidden', () => {
  const instance = instanceOf([square(0.01, { baseColor: MAGENTA }), square(0, { baseColor: YELLOW })]);
  const find = look(instance);
  expect(find(isMagenta).count).toBeGreaterThan(50 * find(isYellow).count);
  instance.meshes[0].visible = false;
  expect(look(instance)(isMagenta).count).toBe(0);
});

test('the back of a one-sided mesh shows, but hides nothing', () => {
  const back = square(0.3, { baseColor: MAGENTA }, { indices: [0, 2, 1, 0, 3, 2] });
  const find = look(instanceOf([back, square(0, { baseColor: YELLOW })]));
  expect(find(isMagenta).count).toBeGreaterThan(1000);
  expect(find(isYellow).count).toBeGreaterThan(3 * find(isMagenta).count);
});

test('a texture is drawn the right way up, and its mask cuts holes', () => {
  const data = Uint8Array.of(255, 0, 255, 255, 255, 255, 0, 255, 0, 255, 255, 0);
  const bytes = encode({ width: 1, height: 3, data });
  const find = look(instanceOf([square(0, { baseColorTexture: { image: 0 }, alphaMode: 'mask' })], [{ bytes }]));
  expect(find(isYellow).top - find(isMagenta).top).toBeGreaterThan(100);
  expect(find((r, g, b) => r === 0 && g > 90 && b > 90).count).toBe(0);
});

test('lines and points are drawn', () => {
  const lines = square(0, { baseColor: MAGENTA }, { mode: 'lines', indices: undefined, elements: [0, 2] });
  const find = look(instanceOf([lines, square(1, { baseColor: YELLOW }, { mode: 'points', indices: undefined })]));
  expect(find(isMagenta).count).toBeGreaterThan(100);
  expect(find(isYellow).count).toBeGreaterThanOrEqual(16);
});

test('the unit and the place do not change how a model is drawn', () => {
  const tunicAt = (scale, x) => {
    const instance = new ModelInstance(blockCharacter());
    instance.transform = mat4.compose({ scale: [scale, scale, scale], translation: [x, 0, 0] });
    return look(instance)((r, g, b) => r > 2 * g && r < 220 && g > 1.3 * b);
  };
  const near = tunicAt(1, 10);
  expect(near.count).toBeGreaterThan(10_000);
  for (const other of [tunicAt(1e-9, 1e-8), tunicAt(1, 6378137)]) {
    expectClose({ ...other, count: other.count / 200 }, { ...near, count: near.count / 200 }, 1);
  }
});

test('a model with nothing in it still has a picture', () => {
  expect(look(instanceOf([]))((r, g, b) => r > 200 && g < 90 && b < 90).count).toBeGreaterThan(100);
});

test.each([
  ['grey', { channels: 1, data: Uint8Array.of(0, 255) }, [1, 1, 1, 1]],
  ['grey with alpha', { channels: 2, data: Uint8Array.of(0, 0, 255, 51) }, [1, 1, 1, 0.2]],
  ['one bit', { channels: 1, depth: 1, data: Uint8Array.of(0b01000000) }, [1, 1, 1, 1]],
  ['sixteen bits', { channels: 3, depth: 16, data: Uint16Array.of(0, 0, 0, 65535, 0, 0) }, [1, 0, 0, 1]],
  [
    'a palette',
    {
      channels: 1,
      palette: [
        [0, 188, 0],
        [9, 9, 9],
      ],
      data: Uint8Array.of(1, 0),
    },
    [0, 0.503, 0, 1],
  ],
])('a PNG of %s gives linear colour', (_, image, expected) => {
  const texels = new Images([{ bytes: encode({ width: 2, height: 1, ...image }) }]).get(0);
  const color = [1, 1, 1, 1];
  applyTexture(texels, { transform: null }, -0.25, 0, color);
  expectClose(color, expected, 1e-3);
});

test('an image that cannot be drawn is passed over, with the reason', () => {
  const png = Buffer.from(encode({ width: 1, height: 1, data: new Uint8Array(4) }));
  const files = [null, Buffer.from('GIF89a'), png.subarray(0, 30), Buffer.from(png).fill(127, 16, 24)];
  const images = new Images(files.map((bytes) => ({ bytes })));
  expect(files.map((_, index) => images.get(index))).toEqual(Array(4).fill(undefined));
  expect([...images.faults.values()]).toEqual(['missing', 'not PNG or JPEG', 'damaged', 'too large']);
});

test('a PNG that inflates to more than its size can hold is not decoded', () => {
  const bytes = Buffer.from(encode({ width: 1, height: 10_000, data: new Uint8Array(40_000) }));
  bytes.writeUInt32BE(1, 20);
  const images = new Images([{ bytes }]);
  expect([images.get(0), images.faults.get(0)]).toEqual([undefined, 'damaged']);
});

test('a JPEG gives its colours, and one that is cut off or huge is passed over', () => {
  const data = Buffer.alloc(4 * 16 * 8).map((_, at) => (at % 64 < 32 ? [255, 0, 0, 255] : [0, 188, 255, 255])[at % 4]);
  const bytes = jpeg.encode({ width: 16, height: 8, data }, 100).data;
  const frame = bytes.indexOf(Buffer.of(0xff, 0xc0));
  const files = [bytes, bytes.subarray(0, frame), Buffer.from(bytes).fill(127, frame + 5, frame + 9)];
  const images = new Images(files.map((each) => ({ bytes: each })));
  const colors = [0.25, 0.75].map((u) => {
    const color = [1, 1, 1, 1];
    applyTexture(images.get(0), { transform: null }, u, 0.5, color);
    return color;
  });
  expectClose(colors.flat(), [1, 0, 0, 1, 0, 0.503, 1, 1], 0.02);
  expect([images.get(1), images.get(2), ...images.faults.values()]).toEqual([
    undefined,
    undefined,
    'damaged',
    'too large',
  ]);
});

/** A PNG of two by two texels, from its rows as they are stored. Its checksums are zeros. */
function pngOf({ depth, colorType, interlace = 0, rows, key = null }) {
  const chunk = (type, data) =>
    Buffer.concat([Buffer.of(0, 0, 0, data.length), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', [0, 0, 0, 2, 0, 0, 0, 2, depth, colorType, 0, 0, interlace]),
    ...(key ? [chunk('tRNS', key)] : []),
    chunk('IDAT', deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row])))),
    chunk('IEND', []),
  ]);
}

test.each([
  // Of Adam7's passes, the first, the sixth and the seventh hold the four texels.
  [
    'is interlaced, in four bits',
    { depth: 4, colorType: 0, interlace: 1, rows: [[0x10], [0x20], [0x3f]] },
    [17, 255, 34, 255, 51, 255, 255, 255],
  ],
  [
    'has a grey key',
    { depth: 2, colorType: 0, rows: [[0b00010000], [0b10110000]], key: [0, 2] },
    [0, 255, 85, 255, 170, 0, 255, 255],
  ],
  [
    'has a colour key',
    {
      depth: 8,
      colorType: 2,
      rows: [
        [9, 8, 7, 9, 8, 6],
        [1, 8, 7, 9, 8, 7],
      ],
      key: [0, 9, 0, 8, 0, 7],
    },
    [9, 0, 9, 255, 1, 255, 9, 0],
  ],
])('a PNG that %s gives each red and alpha', (_, image, expected) => {
  const { data } = new Images([{ bytes: pngOf(image) }]).get(0);
  expect([...data].filter((_, at) => at % 4 === 0 || at % 4 === 3)).toEqual(expected);
});
