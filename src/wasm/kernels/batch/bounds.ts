import { load3, store3 } from './lanes';

// `pmin` and `pmax` are one instruction each, and keep their first operand when the second is NaN.
export function bounds(points: usize, count: u32, box: usize): void {
  let low = load3(box);
  let high = load3(box + 12);
  let otherLow = low;
  let otherHigh = high;
  // A whole vector is read for each point, so the last point is left to the tail.
  for (; count > 4; count -= 4, points += 48) {
    const p = v128.load(points);
    const q = v128.load(points, 12);
    const r = v128.load(points, 24);
    const s = v128.load(points, 36);
    low = f32x4.pmin(f32x4.pmin(low, p), r);
    high = f32x4.pmax(f32x4.pmax(high, p), r);
    otherLow = f32x4.pmin(f32x4.pmin(otherLow, q), s);
    otherHigh = f32x4.pmax(f32x4.pmax(otherHigh, q), s);
  }
  for (; count > 0; count--, points += 12) {
    low = f32x4.pmin(low, load3(points));
    high = f32x4.pmax(high, load3(points));
  }
  // Adding zero turns −0 to 0, which would otherwise depend on the order of the points.
  store3(box, f32x4.add(f32x4.pmin(low, otherLow), f32x4.splat(0)));
  store3(box + 12, f32x4.add(f32x4.pmax(high, otherHigh), f32x4.splat(0)));
}
