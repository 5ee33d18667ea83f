import {
  BOX_BYTES,
  BOX_HALF,
  BOX_MIDDLE,
  BOX_MORPHED,
  SURVEY_MAX,
  SURVEY_MIN,
  SURVEY_MIRRORS,
} from '../../layouts/crowd';

function mix(a: v128, x: v128, b: v128, y: v128, c: v128, z: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(a, x), f32x4.mul(b, y)), f32x4.mul(c, z));
}

function rotate(v: v128): v128 {
  return f32x4.shuffle(v, v, 1, 2, 0, 3);
}

/**
 * Finds which of `count` matrices of floats mirror, and the box round the boxes that they move. A skinned vertex is a
 * weighted mean of points in its joints' boxes, so it lies in that one. `reach` widens the boxes that are morphed.
 */
export function surveyPalette(matrices: usize, boxes: usize, count: u32, reach: f32, out: usize): void {
  let min = f32x4.splat(Infinity);
  let max = f32x4.splat(-Infinity);
  for (let entry: u32 = 0; entry < count; entry++, matrices += 64, boxes += BOX_BYTES) {
    const x = v128.load(matrices);
    const y = v128.load(matrices, 16);
    const z = v128.load(matrices, 32);
    const middleX = v128.load32_splat(boxes, BOX_MIDDLE);
    const middleY = v128.load32_splat(boxes, BOX_MIDDLE + 4);
    const middleZ = v128.load32_splat(boxes, BOX_MIDDLE + 8);
    const middle = f32x4.add(inline.always(mix(x, middleX, y, middleY, z, middleZ)), v128.load(matrices, 48));
    const more = f32x4.splat(reach * load<f32>(boxes, BOX_MORPHED));
    const halfX = f32x4.add(v128.load32_splat(boxes, BOX_HALF), more);
    const halfY = f32x4.add(v128.load32_splat(boxes, BOX_HALF + 4), more);
    const halfZ = f32x4.add(v128.load32_splat(boxes, BOX_HALF + 8), more);
    const half = inline.always(mix(f32x4.abs(x), halfX, f32x4.abs(y), halfY, f32x4.abs(z), halfZ));
    min = f32x4.pmin(min, f32x4.sub(middle, half));
    max = f32x4.pmax(max, f32x4.add(middle, half));

    const cross = inline.always(rotate(f32x4.sub(f32x4.mul(x, rotate(y)), f32x4.mul(rotate(x), y))));
    const terms = f32x4.mul(cross, z);
    const determinant = f32x4.extract_lane(terms, 0) + f32x4.extract_lane(terms, 1) + f32x4.extract_lane(terms, 2);
    store<u8>(out + entry, u8(determinant < 0), SURVEY_MIRRORS);
  }
  v128.store(out, min, SURVEY_MIN);
  v128.store(out, max, SURVEY_MAX);
}
