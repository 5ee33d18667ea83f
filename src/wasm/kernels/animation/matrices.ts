// From a pose to its matrices, in doubles. Every matrix is affine, so the last row of a right factor is never read.
import { CELL_BYTES, LOCAL_SIZE, MATRIX_BYTES, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../layouts/animation';
import { evens, odds } from '../batch/lanes';
import { firsts, opposed, seconds, weighted } from './pairs';

/** Two rows of `m·(x, y, z, 0)`: the upper two, or the lower if `m` is 16 bytes further on. */
export function combine(m: usize, x: v128, y: v128, z: v128): v128 {
  return inline.always(mix(v128.load(m), x, v128.load(m, 32), y, v128.load(m, 64), z));
}

function mix(a: v128, x: v128, b: v128, y: v128, c: v128, z: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(a, x), f64x2.mul(b, y)), f64x2.mul(c, z));
}

/** As `mix`, by three doubles that begin at `vector` and lie `stride` bytes apart. */
function mixAt(a: v128, b: v128, c: v128, vector: usize, stride: u32): v128 {
  const x = v128.load64_splat(vector);
  const y = stride === 8 ? v128.load64_splat(vector, 8) : v128.load64_splat(vector, 16);
  const z = stride === 8 ? v128.load64_splat(vector, 16) : v128.load64_splat(vector, 32);
  return inline.always(mix(a, x, b, y, c, z));
}

function narrow(upper: v128, lower: v128): v128 {
  return firsts(f32x4.demote_f64x2_zero(upper), f32x4.demote_f64x2_zero(lower));
}

function storeColumn(out: usize, column: u32, narrows: bool, upper: v128, lower: v128): void {
  if (narrows) {
    v128.store(out + column * 16, inline.always(narrow(upper, lower)));
  } else {
    v128.store(out + column * 32, upper);
    v128.store(out + column * 32, lower, 16);
  }
}

/**
 * `out = a·b`, in floats if `narrows`. The cells of a column of `b` lie `stride` bytes apart, and its columns
 * `columnStride`, but for the last, which is three doubles at `move`.
 */
function multiply(a: usize, b: usize, stride: u32, columnStride: u32, move: usize, narrows: bool, out: usize): void {
  // `a` is read before anything is written, or the compiler would read it again for each column.
  const xUpper = v128.load(a);
  const xLower = v128.load(a, 16);
  const yUpper = v128.load(a, 32);
  const yLower = v128.load(a, 48);
  const zUpper = v128.load(a, 64);
  const zLower = v128.load(a, 80);
  let upper = inline.always(mixAt(xUpper, yUpper, zUpper, b, stride));
  let lower = inline.always(mixAt(xLower, yLower, zLower, b, stride));
  inline.always(storeColumn(out, 0, narrows, upper, lower));
  upper = inline.always(mixAt(xUpper, yUpper, zUpper, b + columnStride, stride));
  lower = inline.always(mixAt(xLower, yLower, zLower, b + columnStride, stride));
  inline.always(storeColumn(out, 1, narrows, upper, lower));
  upper = inline.always(mixAt(xUpper, yUpper, zUpper, b + 2 * columnStride, stride));
  lower = inline.always(mixAt(xLower, yLower, zLower, b + 2 * columnStride, stride));
  inline.always(storeColumn(out, 2, narrows, upper, lower));
  upper = f64x2.add(inline.always(mixAt(xUpper, yUpper, zUpper, move, 8)), v128.load(a, 96));
  lower = f64x2.add(inline.always(mixAt(xLower, yLower, zLower, move, 8)), v128.load(a, 112));
  inline.always(storeColumn(out, 3, narrows, upper, lower));
}

/** Writes the nine cells of `R·S·H` for two local transforms, column by column, with one transform in each lane. */
function composeTwo(first: usize, second: usize, cells: usize): void {
  const x = firsts(v128.load(first, ROTATION * 8), v128.load(second, ROTATION * 8));
  const y = seconds(v128.load(first, ROTATION * 8), v128.load(second, ROTATION * 8));
  const z = firsts(v128.load(first, ROTATION * 8 + 16), v128.load(second, ROTATION * 8 + 16));
  const w = seconds(v128.load(first, ROTATION * 8 + 16), v128.load(second, ROTATION * 8 + 16));
  const x2 = f64x2.add(x, x);
  const y2 = f64x2.add(y, y);
  const z2 = f64x2.add(z, z);
  const one = f64x2.splat(1);
  let scale = firsts(v128.load(first, SCALE * 8), v128.load(second, SCALE * 8));
  v128.store(cells, f64x2.mul(f64x2.sub(f64x2.sub(one, f64x2.mul(y, y2)), f64x2.mul(z, z2)), scale));
  v128.store(cells, f64x2.mul(weighted(x, y2, w, z2), scale), 16);
  v128.store(cells, f64x2.mul(opposed(x, z2, w, y2), scale), 32);
  scale = seconds(v128.load(first, SCALE * 8), v128.load(second, SCALE * 8));
  v128.store(cells, f64x2.mul(opposed(x, y2, w, z2), scale), 48);
  v128.store(cells, f64x2.mul(f64x2.sub(f64x2.sub(one, f64x2.mul(x, x2)), f64x2.mul(z, z2)), scale), 64);
  v128.store(cells, f64x2.mul(weighted(y, z2, w, x2), scale), 80);
  scale = firsts(v128.load(first, SCALE * 8 + 16), v128.load(second, SCALE * 8 + 16));
  v128.store(cells, f64x2.mul(weighted(x, z2, w, y2), scale), 96);
  v128.store(cells, f64x2.mul(opposed(y, z2, w, x2), scale), 112);
  v128.store(cells, f64x2.mul(f64x2.sub(f64x2.sub(one, f64x2.mul(x, x2)), f64x2.mul(y, y2)), scale), 128);
}

function hasShear(local: usize): v128 {
  return v128.or(v128.load(local, SHEAR * 8), v128.load(local, SHEAR * 8 + 8));
}

/** Shears the cells in one lane, if its local transform has a shear. */
function shear(local: usize, cells: usize): void {
  const xy = load<f64>(local, SHEAR * 8);
  const xz = load<f64>(local, SHEAR * 8 + 8);
  const yz = load<f64>(local, SHEAR * 8 + 16);
  if (xy === 0 && xz === 0 && yz === 0) return;
  for (const end = cells + 48; cells < end; cells += 16) {
    store<f64>(cells, load<f64>(cells, 96) + (load<f64>(cells) * xz + load<f64>(cells, 48) * yz), 96);
    store<f64>(cells, load<f64>(cells, 48) + load<f64>(cells) * xy, 48);
  }
}

function localOf(locals: usize, step: usize): usize {
  return locals + load<u32>(step) * (LOCAL_SIZE * 8);
}

/** Writes the cells of every step, two steps side by side. An odd one out fills both lanes. */
function composeSteps(locals: usize, steps: usize, end: usize, cells: usize): void {
  let shears = f64x2.splat(0);
  for (let step = steps, pair = cells; step < end; step += 16, pair += 2 * CELL_BYTES) {
    const first = localOf(locals, step);
    const second = localOf(locals, select<usize>(step + 8, step, step + 8 < end));
    shears = v128.or(shears, v128.or(hasShear(first), hasShear(second)));
    inline.always(composeTwo(first, second, pair));
  }
  if (!v128.any_true(shears)) return;
  for (; steps < end; steps += 16, cells += 2 * CELL_BYTES) {
    shear(localOf(locals, steps), cells);
    if (steps + 8 < end) shear(localOf(locals, steps + 8), cells + 8);
  }
}

function multiplyWhole(a: usize, b: usize, out: usize): void {
  inline.always(multiply(a, b, 8, 32, b + 96, false, out));
}

function place(locals: usize, step: usize, cells: usize, worlds: usize): void {
  const parent = worlds + load<i32>(step, 4) * MATRIX_BYTES;
  const out = worlds + load<u32>(step) * MATRIX_BYTES;
  inline.always(multiply(parent, cells, 16, 48, localOf(locals, step) + TRANSLATION * 8, false, out));
}

/** It has a loop of its own: beside the usual product, the compiler would merge the two into a slow one. */
function placePinned(locals: usize, steps: usize, count: u32, pins: usize, cells: usize, worlds: usize): void {
  for (let index: u32 = 0; index < count; index++, steps += 8) {
    const at = load<u32>(steps) * MATRIX_BYTES;
    if (load<f64>(pins + at, 120) !== 0) multiplyWhole(worlds - MATRIX_BYTES, pins + at, worlds + at);
    else place(locals, steps, cells + (index & ~1) * CELL_BYTES + (index & 1) * 8, worlds);
  }
}

/**
 * The world matrix of the node of each step: a node and its parent, parents first. The matrix just before `worlds`, that
 * of the parent −1, places the roots. Unless `pins` is 0, it has a matrix for each node, and one whose last cell is not
 * zero places its node as a root. `cells` is working space of `CELL_BYTES` a step, for an even number of them.
 */
export function resolveNodes(locals: usize, steps: usize, count: u32, pins: usize, cells: usize, worlds: usize): void {
  const end = steps + count * 8;
  inline.always(composeSteps(locals, steps, end, cells));
  if (pins) {
    placePinned(locals, steps, count, pins, cells, worlds);
    return;
  }
  // The cells go to the second lane, and then to the next pair.
  for (let stride: u32 = 8; steps !== end; steps += 8, cells += stride, stride = 2 * CELL_BYTES - stride) {
    inline.always(place(locals, steps, cells, worlds));
  }
}

/** `out[i] = worlds[nodes[i]]·offsets[i]`. */
export function resolvePalette(worlds: usize, nodes: usize, offsets: usize, count: u32, out: usize): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4, offsets += MATRIX_BYTES, out += MATRIX_BYTES) {
    inline.always(multiplyWhole(worlds + load<u32>(nodes) * MATRIX_BYTES, offsets, out));
  }
}

/** As `resolvePalette`, rounded to floats. */
export function resolveFloatPalette(worlds: usize, nodes: usize, offsets: usize, count: u32, out: usize): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4, offsets += MATRIX_BYTES, out += 64) {
    inline.always(multiply(worlds + load<u32>(nodes) * MATRIX_BYTES, offsets, 8, 32, offsets + 96, true, out));
  }
}

/** Rounds matrices to floats, after moving the origin to the three doubles at `origin`. */
export function narrowMatrices(matrices: usize, count: u32, origin: usize, out: usize): void {
  const upper = v128.load(origin);
  const lower = v128.load64_zero(origin, 16);
  for (const end = out + count * 64; out < end; out += 64, matrices += MATRIX_BYTES) {
    v128.store(out, inline.always(narrow(v128.load(matrices), v128.load(matrices, 16))));
    v128.store(out, inline.always(narrow(v128.load(matrices, 32), v128.load(matrices, 48))), 16);
    v128.store(out, inline.always(narrow(v128.load(matrices, 64), v128.load(matrices, 80))), 32);
    const xy = f64x2.sub(v128.load(matrices, 96), upper);
    v128.store(out, inline.always(narrow(xy, f64x2.sub(v128.load(matrices, 112), lower))), 48);
  }
}

/** Writes the upper three rows of each matrix, as four floats each. */
export function narrowRows(matrices: usize, count: u32, out: usize): void {
  for (const end = out + count * 48; out < end; out += 48, matrices += MATRIX_BYTES) {
    const left = inline.always(narrow(v128.load(matrices), v128.load(matrices, 32)));
    const right = inline.always(narrow(v128.load(matrices, 64), v128.load(matrices, 96)));
    const lowerLeft = firsts(v128.load(matrices, 16), v128.load(matrices, 48));
    const lowerRight = firsts(v128.load(matrices, 80), v128.load(matrices, 112));
    v128.store(out, evens(left, right));
    v128.store(out, odds(left, right), 16);
    v128.store(out, inline.always(narrow(lowerLeft, lowerRight)), 32);
  }
}
