// Linear skinning from a plan, four vertices to a vector. They have the same joints, so no branch depends on a vertex.
// `vectors` holds, for each block, the four vertices' x, their y, their z, and for tangents their signs.
import {
  NORMALS,
  PLAN_RUNS,
  POSITIONS,
  RUN_BLOCK_COUNT,
  RUN_JOINT_COUNT,
  RUN_JOINTS,
  RUN_WEIGHTS,
  TANGENTS,
} from '../../layouts/animation';
import { turnNormal, turnTangent } from '../batch/frame';
import { combine3, combineMoved, evens, highHalves, lowHalves, magnitude, minor, odds, store3 } from '../batch/lanes';

function storeBlock(out: usize, x: v128, y: v128, z: v128, w: v128): void {
  v128.store(out, evens(lowHalves(x, y), lowHalves(z, w)));
  v128.store(out, odds(lowHalves(x, y), lowHalves(z, w)), 16);
  v128.store(out, evens(highHalves(x, y), highHalves(z, w)), 32);
  v128.store(out, odds(highHalves(x, y), highHalves(z, w)), 48);
}

/** As `storeBlock`, with any number in the fourth lanes. */
function storeTriples(out: usize, x: v128, y: v128, z: v128): void {
  const low = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
  const high = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
  v128.store(out, lowHalves(low, z));
  v128.store(out, v128.shuffle<f32>(low, z, 2, 3, 5, 7), 16);
  v128.store(out, v128.shuffle<f32>(high, z, 0, 1, 6, 7), 32);
  v128.store(out, v128.shuffle<f32>(high, z, 2, 3, 7, 4), 48);
}

/** One coordinate of four points under the matrix whose row begins at `row`. */
function placeRow(row: usize, x: v128, y: v128, z: v128): v128 {
  const moved = v128.load32_splat(row, 48);
  return combineMoved(v128.load32_splat(row), x, v128.load32_splat(row, 16), y, v128.load32_splat(row, 32), z, moved);
}

function placeRun(palette: usize, run: usize, vectors: usize, out: usize, end: usize): void {
  const lastJoint = run + RUN_JOINTS + load<u32>(run, RUN_JOINT_COUNT) * 4;
  const lead = palette + load<u32>(run, RUN_JOINTS);
  const isRigid = load<u32>(run, RUN_JOINT_COUNT) === 1;
  for (let weights = run + RUN_WEIGHTS; out !== end; out += 64, vectors += 48) {
    const u = v128.load(vectors);
    const v = v128.load(vectors, 16);
    const w = v128.load(vectors, 32);
    let x = inline.always(placeRow(lead, u, v, w));
    let y = inline.always(placeRow(lead + 4, u, v, w));
    let z = inline.always(placeRow(lead + 8, u, v, w));
    if (!isRigid) {
      x = f32x4.mul(x, v128.load(weights));
      y = f32x4.mul(y, v128.load(weights));
      z = f32x4.mul(z, v128.load(weights));
      weights += 16;
      for (let joint = run + RUN_JOINTS + 4; joint !== lastJoint; joint += 4, weights += 16) {
        const matrix = palette + load<u32>(joint);
        const weight = v128.load(weights);
        x = f32x4.add(x, f32x4.mul(inline.always(placeRow(matrix, u, v, w)), weight));
        y = f32x4.add(y, f32x4.mul(inline.always(placeRow(matrix + 4, u, v, w)), weight));
        z = f32x4.add(z, f32x4.mul(inline.always(placeRow(matrix + 8, u, v, w)), weight));
      }
    }
    inline.always(storeTriples(out, x, y, z));
  }
}

/** Whether each is a sum of float squares that has neither overflowed nor lost digits. */
function areSafe(squares: v128): v128 {
  return v128.and(f32x4.gt(squares, f32x4.splat(1e-30)), f32x4.lt(squares, f32x4.splat(1e30)));
}

/** A block that floats cannot hold, one vertex at a time. */
function turnCarefully(palette: usize, run: usize, weights: usize, vectors: usize, isTangent: bool, out: usize): void {
  const jointCount = load<u32>(run, RUN_JOINT_COUNT);
  for (let lane: u32 = 0; lane < 16; lane += 4, out += 16) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    for (let joint: u32 = 0; joint < jointCount; joint++) {
      const matrix = palette + load<u32>(run + joint * 4, RUN_JOINTS);
      const weight = jointCount === 1 ? f32x4.splat(1) : v128.load32_splat(weights + joint * 16 + lane);
      a = f32x4.add(a, f32x4.mul(v128.load(matrix), weight));
      b = f32x4.add(b, f32x4.mul(v128.load(matrix, 16), weight));
      c = f32x4.add(c, f32x4.mul(v128.load(matrix, 32), weight));
    }
    for (let at: u32 = 0; at < select<u32>(16, 12, isTangent); at += 4)
      store<f32>(out + at, load<f32>(vectors + at * 4 + lane));
    v128.store(out, isTangent ? turnTangent(a, b, c, out) : turnNormal(a, b, c, out));
  }
}

function pull(sum: v128, cell: usize, weight: v128): v128 {
  return f32x4.add(sum, f32x4.mul(v128.load32_splat(cell), weight));
}

/** Normals go by the inverse transpose of each vertex's blended matrix, and tangents by that matrix. */
function turnRun(palette: usize, run: usize, vectors: usize, isTangent: bool, out: usize, end: usize): void {
  const jointCount = load<u32>(run, RUN_JOINT_COUNT);
  const lead = palette + load<u32>(run, RUN_JOINTS);
  const weightBytes = jointCount === 1 ? 0 : jointCount * 16;
  for (
    let weights = run + RUN_WEIGHTS;
    out !== end;
    out += 64, vectors += isTangent ? 64 : 48, weights += weightBytes
  ) {
    let ax = v128.load32_splat(lead);
    let ay = v128.load32_splat(lead, 4);
    let az = v128.load32_splat(lead, 8);
    let bx = v128.load32_splat(lead, 16);
    let by = v128.load32_splat(lead, 20);
    let bz = v128.load32_splat(lead, 24);
    let cx = v128.load32_splat(lead, 32);
    let cy = v128.load32_splat(lead, 36);
    let cz = v128.load32_splat(lead, 40);
    // The results are brought to unit length, so the plan has divided the weights by the first, which needs no product.
    for (let joint: u32 = 1; joint < jointCount; joint++) {
      const matrix = palette + load<u32>(run + joint * 4, RUN_JOINTS);
      const weight = v128.load(weights + joint * 16);
      ax = pull(ax, matrix, weight);
      ay = pull(ay, matrix + 4, weight);
      az = pull(az, matrix + 8, weight);
      bx = pull(bx, matrix + 16, weight);
      by = pull(by, matrix + 20, weight);
      bz = pull(bz, matrix + 24, weight);
      cx = pull(cx, matrix + 32, weight);
      cy = pull(cy, matrix + 36, weight);
      cz = pull(cz, matrix + 40, weight);
    }
    const acrossX = minor(ay, bz, az, by);
    const acrossY = minor(az, bx, ax, bz);
    const acrossZ = minor(ax, by, ay, bx);
    const volume = combine3(acrossX, cx, acrossY, cy, acrossZ, cz);
    const u = v128.load(vectors);
    const v = v128.load(vectors, 16);
    const w = v128.load(vectors, 32);
    let x: v128;
    let y: v128;
    let z: v128;
    if (isTangent) {
      x = combine3(ax, u, bx, v, cx, w);
      y = combine3(ay, u, by, v, cy, w);
      z = combine3(az, u, bz, v, cz, w);
    } else {
      // u·(b × c) + v·(c × a) + w·(a × b), with the first two as one cross product.
      const dx = minor(bx, u, ax, v);
      const dy = minor(by, u, ay, v);
      const dz = minor(bz, u, az, v);
      x = f32x4.add(minor(dy, cz, dz, cy), f32x4.mul(acrossX, w));
      y = f32x4.add(minor(dz, cx, dx, cz), f32x4.mul(acrossY, w));
      z = f32x4.add(minor(dx, cy, dy, cx), f32x4.mul(acrossZ, w));
    }
    const squares = combine3(x, x, y, y, z, z);
    if (!i32x4.all_true(isTangent ? v128.and(areSafe(squares), areSafe(magnitude(volume))) : areSafe(squares))) {
      turnCarefully(palette, run, weights, vectors, isTangent, out);
      continue;
    }
    const flip = i32x4.shl(f32x4.lt(volume, f32x4.splat(0)), 31);
    let scale = f32x4.div(f32x4.splat(1), f32x4.sqrt(squares));
    if (!isTangent) scale = v128.xor(scale, flip);
    x = f32x4.mul(x, scale);
    y = f32x4.mul(y, scale);
    z = f32x4.mul(z, scale);
    if (isTangent) inline.always(storeBlock(out, x, y, z, v128.xor(v128.load(vectors, 48), flip)));
    else inline.always(storeTriples(out, x, y, z));
  }
}

/** Puts the results in the mesh's own order. Each store of three floats covers the spare lane of the one before. */
function gather(ranks: usize, distinct: usize, stride: u32, out: usize, count: u32): void {
  for (; count > 4; count -= 4, ranks += 16, out += 4 * stride) {
    v128.store(out, v128.load(distinct + load<u32>(ranks)));
    v128.store(out + stride, v128.load(distinct + load<u32>(ranks, 4)));
    v128.store(out + 2 * stride, v128.load(distinct + load<u32>(ranks, 8)));
    v128.store(out + 3 * stride, v128.load(distinct + load<u32>(ranks, 12)));
  }
  for (; count > 0; count--, ranks += 4, out += stride) {
    if (stride === 16) v128.store(out, v128.load(distinct + load<u32>(ranks)));
    else store3(out, v128.load(distinct + load<u32>(ranks)));
  }
}

function skin(
  attribute: u32,
  palette: usize,
  plan: usize,
  vectors: usize,
  distinct: usize,
  out: usize,
  count: u32,
): void {
  let run = plan + PLAN_RUNS;
  let free = distinct;
  for (let left = load<u32>(plan); left > 0; left--) {
    const blocks = load<u32>(run, RUN_BLOCK_COUNT);
    const jointCount = load<u32>(run, RUN_JOINT_COUNT);
    const end = free + blocks * 64;
    if (attribute === POSITIONS) placeRun(palette, run, vectors, free, end);
    else inline.always(turnRun(palette, run, vectors, attribute === TANGENTS, free, end));
    free = end;
    vectors += blocks * (attribute === TANGENTS ? 64 : 48);
    run += RUN_WEIGHTS + (jointCount === 1 ? 0 : blocks * jointCount * 16);
  }
  inline.always(gather(run, distinct, attribute === TANGENTS ? 16 : 12, out, count));
}

/**
 * Writes the `count` positions of a plan under a palette of float matrices, and no byte more. `distinct` is working
 * space of 64 bytes a block.
 */
export function skinPositions(
  palette: usize,
  plan: usize,
  vectors: usize,
  distinct: usize,
  out: usize,
  count: u32,
): void {
  inline.always(skin(POSITIONS, palette, plan, vectors, distinct, out, count));
}

export function skinNormals(
  palette: usize,
  plan: usize,
  vectors: usize,
  distinct: usize,
  out: usize,
  count: u32,
): void {
  inline.always(skin(NORMALS, palette, plan, vectors, distinct, out, count));
}

export function skinTangents(
  palette: usize,
  plan: usize,
  vectors: usize,
  distinct: usize,
  out: usize,
  count: u32,
): void {
  inline.always(skin(TANGENTS, palette, plan, vectors, distinct, out, count));
}
