// From a pose to its matrices, in doubles. Every matrix is affine, so the last row of a right factor is never read.
import { LOCAL_SIZE, MATRIX_BYTES, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../layouts/animation';

/** Two rows of `m·(x, y, z, 0)`: the upper two, or the lower if `m` is 16 bytes further on. */
export function combine(m: usize, x: v128, y: v128, z: v128): v128 {
  return inline.always(mix(v128.load(m), x, v128.load(m, 32), y, v128.load(m, 64), z));
}

function mix(a: v128, x: v128, b: v128, y: v128, c: v128, z: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(a, x), f64x2.mul(b, y)), f64x2.mul(c, z));
}

function mixBy(a: v128, b: v128, c: v128, x: f64, y: f64, z: f64): v128 {
  return inline.always(mix(a, f64x2.splat(x), b, f64x2.splat(y), c, f64x2.splat(z)));
}

/** As `mix`, by the three doubles at `vector`. */
function mixAt(a: v128, b: v128, c: v128, vector: usize): v128 {
  const x = v128.load64_splat(vector);
  return inline.always(mix(a, x, b, v128.load64_splat(vector, 8), c, v128.load64_splat(vector, 16)));
}

/** `out = a·b`. */
function multiply(a: usize, b: usize, out: usize): void {
  const xUpper = v128.load(a);
  const xLower = v128.load(a, 16);
  const yUpper = v128.load(a, 32);
  const yLower = v128.load(a, 48);
  const zUpper = v128.load(a, 64);
  const zLower = v128.load(a, 80);
  for (let at: u32 = 0; at < 96; at += 32) {
    const upper = inline.always(mixAt(xUpper, yUpper, zUpper, b + at));
    const lower = inline.always(mixAt(xLower, yLower, zLower, b + at));
    v128.store(out + at, upper);
    v128.store(out + at, lower, 16);
  }
  const upper = f64x2.add(inline.always(mixAt(xUpper, yUpper, zUpper, b + 96)), v128.load(a, 96));
  const lower = f64x2.add(inline.always(mixAt(xLower, yLower, zLower, b + 96)), v128.load(a, 112));
  v128.store(out, upper, 96);
  v128.store(out, lower, 112);
}

/** `out = parent·T·R·S·H`. */
function place(parent: usize, local: usize, out: usize): void {
  const x = load<f64>(local, ROTATION * 8);
  const y = load<f64>(local, ROTATION * 8 + 8);
  const z = load<f64>(local, ROTATION * 8 + 16);
  const w = load<f64>(local, ROTATION * 8 + 24);
  const sx = load<f64>(local, SCALE * 8);
  const sy = load<f64>(local, SCALE * 8 + 8);
  const sz = load<f64>(local, SCALE * 8 + 16);
  const x2 = x + x;
  const y2 = y + y;
  const z2 = z + z;
  const ax = (1 - y * y2 - z * z2) * sx;
  const ay = (x * y2 + w * z2) * sx;
  const az = (x * z2 - w * y2) * sx;
  let bx = (x * y2 - w * z2) * sy;
  let by = (1 - x * x2 - z * z2) * sy;
  let bz = (y * z2 + w * x2) * sy;
  let cx = (x * z2 + w * y2) * sz;
  let cy = (y * z2 - w * x2) * sz;
  let cz = (1 - x * x2 - y * y2) * sz;

  if (load<u64>(local, SHEAR * 8) | load<u64>(local, SHEAR * 8 + 8) | load<u64>(local, SHEAR * 8 + 16)) {
    const xy = load<f64>(local, SHEAR * 8);
    const xz = load<f64>(local, SHEAR * 8 + 8);
    const yz = load<f64>(local, SHEAR * 8 + 16);
    cx += ax * xz + bx * yz;
    cy += ay * xz + by * yz;
    cz += az * xz + bz * yz;
    bx += ax * xy;
    by += ay * xy;
    bz += az * xy;
  }
  // The parent is read before anything is written, or the compiler would read it again for each column.
  const xUpper = v128.load(parent);
  const xLower = v128.load(parent, 16);
  const yUpper = v128.load(parent, 32);
  const yLower = v128.load(parent, 48);
  const zUpper = v128.load(parent, 64);
  const zLower = v128.load(parent, 80);
  v128.store(out, inline.always(mixBy(xUpper, yUpper, zUpper, ax, ay, az)));
  v128.store(out, inline.always(mixBy(xLower, yLower, zLower, ax, ay, az)), 16);
  v128.store(out, inline.always(mixBy(xUpper, yUpper, zUpper, bx, by, bz)), 32);
  v128.store(out, inline.always(mixBy(xLower, yLower, zLower, bx, by, bz)), 48);
  v128.store(out, inline.always(mixBy(xUpper, yUpper, zUpper, cx, cy, cz)), 64);
  v128.store(out, inline.always(mixBy(xLower, yLower, zLower, cx, cy, cz)), 80);
  const upper = inline.always(mixAt(xUpper, yUpper, zUpper, local + TRANSLATION * 8));
  const lower = inline.always(mixAt(xLower, yLower, zLower, local + TRANSLATION * 8));
  v128.store(out, f64x2.add(upper, v128.load(parent, 96)), 96);
  v128.store(out, f64x2.add(lower, v128.load(parent, 112)), 112);
}

/**
 * Each node's world matrix. `steps` lists a node and its parent, parents first. The matrix just before `worlds`, that
 * of the parent −1, places the roots. Unless `pins` is 0, it has a matrix for each node, and one whose last cell is not
 * zero places its node as a root.
 */
export function resolveNodes(locals: usize, steps: usize, count: u32, pins: usize, worlds: usize): void {
  for (const end = steps + count * 8; steps < end; steps += 8) {
    const node = load<u32>(steps);
    const out = worlds + node * MATRIX_BYTES;
    if (pins && load<f64>(pins + node * MATRIX_BYTES, 120) !== 0) {
      multiply(worlds - MATRIX_BYTES, pins + node * MATRIX_BYTES, out);
    } else {
      inline.always(place(worlds + load<i32>(steps, 4) * MATRIX_BYTES, locals + node * LOCAL_SIZE * 8, out));
    }
  }
}

/** `out[i] = worlds[nodes[i]]·offsets[i]`. */
export function resolveSlots(worlds: usize, nodes: usize, offsets: usize, count: u32, out: usize): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4, offsets += MATRIX_BYTES, out += MATRIX_BYTES) {
    inline.always(multiply(worlds + load<u32>(nodes) * MATRIX_BYTES, offsets, out));
  }
}

function narrow(upper: v128, lower: v128): v128 {
  return i64x2.shuffle(f32x4.demote_f64x2_zero(upper), f32x4.demote_f64x2_zero(lower), 0, 2);
}

/** Rounds matrices to floats, after moving the origin to `x, y, z`. */
export function narrowMatrices(matrices: usize, count: u32, x: f64, y: f64, z: f64, out: usize): void {
  const upper = f64x2(x, y);
  const lower = f64x2(z, 0);
  for (const end = out + count * 64; out < end; out += 64, matrices += MATRIX_BYTES) {
    v128.store(out, inline.always(narrow(v128.load(matrices), v128.load(matrices, 16))));
    v128.store(out, inline.always(narrow(v128.load(matrices, 32), v128.load(matrices, 48))), 16);
    v128.store(out, inline.always(narrow(v128.load(matrices, 64), v128.load(matrices, 80))), 32);
    const xy = f64x2.sub(v128.load(matrices, 96), upper);
    v128.store(out, inline.always(narrow(xy, f64x2.sub(v128.load(matrices, 112), lower))), 48);
  }
}
