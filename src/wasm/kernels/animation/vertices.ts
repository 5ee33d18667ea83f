// Vertices are posed one at a time and in doubles, so a hit is as exact far from the origin as near it, and a vertex has
// the same bits in every cluster that shares it.
import { MATRIX_BYTES } from '../../layouts/animation';
import {
  DRAWN_DUALS,
  DRAWN_MATRICES,
  DRAWN_MORPH_WEIGHTS,
  DRAWN_PLACEMENT,
  DRAWN_SOURCE,
  DUAL_BYTES,
  DUAL_DUAL,
  DUAL_REAL,
  DUAL_STRETCH,
  SOURCE_INFLUENCES,
  SOURCE_JOINTS,
  SOURCE_POSITIONS,
  SOURCE_TARGET_COUNT,
  SOURCE_TARGETS,
  SOURCE_WEIGHTS,
  TARGET_BYTES,
  TARGET_OFFSETS,
} from '../../layouts/clusters';
import {
  addJoint,
  addStretched,
  beginBlend,
  blendedX,
  blendedY,
  blendedZ,
  endBlend,
} from '../../portable/dual-quaternion.js';
import { loadLower, loadUpper, splatFirst, splatSecond } from './boxes';
import { combine } from './matrices';

export function poseVertex(mesh: usize, vertex: u32, out: usize): void {
  const source = load<usize>(mesh, DRAWN_SOURCE);
  const position = load<usize>(source, SOURCE_POSITIONS) + vertex * 12;
  let xy = inline.always(loadUpper(position));
  let z = inline.always(loadLower(position));
  for (let target: u32 = 0; target < load<u32>(source, SOURCE_TARGET_COUNT); target++) {
    const weight = load<f64>(load<usize>(mesh, DRAWN_MORPH_WEIGHTS) + target * 8);
    const offsets = load<usize>(load<usize>(source, SOURCE_TARGETS) + target * TARGET_BYTES, TARGET_OFFSETS);
    if (weight === 0 || !offsets) continue;
    xy = f64x2.add(xy, f64x2.mul(f64x2.splat(weight), inline.always(loadUpper(offsets + vertex * 12))));
    z = f64x2.add(z, f64x2.mul(f64x2.splat(weight), inline.always(loadLower(offsets + vertex * 12))));
  }
  const x = inline.always(splatFirst(xy));
  const y = inline.always(splatSecond(xy));

  if (load<usize>(mesh, DRAWN_DUALS)) {
    blendDuals(mesh, vertex, f64x2.extract_lane(x, 0), f64x2.extract_lane(y, 0), f64x2.extract_lane(z, 0), out);
    return;
  }
  const matrices = load<usize>(mesh, DRAWN_MATRICES);
  const influences = load<u32>(source, SOURCE_INFLUENCES);
  if (influences === 0) {
    inline.always(place(matrices, x, y, z, out));
    return;
  }
  let upper = f64x2.splat(0);
  let lower = f64x2.splat(0);
  for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
    const weight = f64(load<f32>(load<usize>(source, SOURCE_WEIGHTS) + at * 4));
    if (weight === 0) continue;
    const m = matrices + u32(load<u16>(load<usize>(source, SOURCE_JOINTS) + at * 2)) * MATRIX_BYTES;
    const weights = f64x2.splat(weight);
    upper = f64x2.add(upper, f64x2.mul(weights, f64x2.add(inline.always(combine(m, x, y, z)), v128.load(m, 96))));
    lower = f64x2.add(lower, f64x2.mul(weights, f64x2.add(inline.always(combine(m + 16, x, y, z)), v128.load(m, 112))));
  }
  // The fourth lane holds the sum of the weights, which floats leave a little off one: metres, on a planet.
  const sum = inline.always(splatSecond(lower));
  v128.store(out, f64x2.div(upper, sum));
  v128.store(out, f64x2.div(lower, sum), 16);
}

function place(m: usize, x: v128, y: v128, z: v128, out: usize): void {
  v128.store(out, f64x2.add(inline.always(combine(m, x, y, z)), v128.load(m, 96)));
  v128.store(out, f64x2.add(inline.always(combine(m + 16, x, y, z)), v128.load(m, 112)), 16);
}

function blendDuals(mesh: usize, vertex: u32, x: f64, y: f64, z: f64, out: usize): void {
  const source = load<usize>(mesh, DRAWN_SOURCE);
  const duals = load<usize>(mesh, DRAWN_DUALS);
  const influences = load<u32>(source, SOURCE_INFLUENCES);
  const weights = load<usize>(source, SOURCE_WEIGHTS) + vertex * influences * 4;
  const joints = load<usize>(source, SOURCE_JOINTS) + vertex * influences * 2;
  let strongest: u32 = 0;
  for (let at: u32 = 1; at < influences; at++) {
    if (load<f32>(weights + at * 4) > load<f32>(weights + strongest * 4)) strongest = at;
  }
  const pivot = duals + u32(load<u16>(joints + strongest * 2)) * DUAL_BYTES + DUAL_REAL;
  beginBlend(load<f64>(pivot), load<f64>(pivot, 8), load<f64>(pivot, 16), load<f64>(pivot, 24));
  for (let at: u32 = 0; at < influences; at++) {
    const weight = f64(load<f32>(weights + at * 4));
    if (weight === 0) continue;
    const joint = duals + u32(load<u16>(joints + at * 2)) * DUAL_BYTES;
    const real = joint + DUAL_REAL;
    const dual = joint + DUAL_DUAL;
    const stretch = joint + DUAL_STRETCH;
    addJoint(
      weight,
      load<f64>(real),
      load<f64>(real, 8),
      load<f64>(real, 16),
      load<f64>(real, 24),
      load<f64>(dual),
      load<f64>(dual, 8),
      load<f64>(dual, 16),
      load<f64>(dual, 24),
    );
    addStretched(
      weight,
      stretchRow(stretch, x, y, z),
      stretchRow(stretch + 8, x, y, z),
      stretchRow(stretch + 16, x, y, z),
    );
  }
  endBlend();
  place(load<usize>(mesh, DRAWN_PLACEMENT), f64x2.splat(blendedX), f64x2.splat(blendedY), f64x2.splat(blendedZ), out);
}

function stretchRow(row: usize, x: f64, y: f64, z: f64): f64 {
  return load<f64>(row) * x + load<f64>(row, 24) * y + load<f64>(row, 48) * z;
}
