// Each kernel takes `count` new vertices from `source`. If a coordinate is NaN or past `limit`, it changes nothing and
// gives 0.
import { TREE_CENTER, TREE_DOUBLES, TREE_RADIUS, TREE_VERTICES } from '../../layouts/tree';

export function placeSingles(tree: usize, source: usize, count: u32, limit: f64): i32 {
  // As integers, sizes keep their order and NaN is above them all.
  const end = source + count * 12;
  let sizes = i32x4.splat(0);
  let at = source;
  for (; end - at >= 16; at += 16) sizes = i32x4.max_s(sizes, f32x4.abs(v128.load(at)));
  for (; at < end; at += 4) sizes = i32x4.max_s(sizes, f32x4.abs(v128.load32_splat(at)));
  sizes = i32x4.max_s(sizes, v128.shuffle<i32>(sizes, sizes, 2, 3, 0, 1));
  sizes = i32x4.max_s(sizes, v128.shuffle<i32>(sizes, sizes, 1, 0, 3, 2));
  const radius = f64(f32x4.extract_lane(sizes, 0));
  if (!(radius <= limit)) return 0;

  memory.copy(load<usize>(tree, TREE_VERTICES), source, count * 12);
  memory.fill(tree + TREE_CENTER, 0, 24);
  store<f64>(tree, radius, TREE_RADIUS);
  store<usize>(tree, 0, TREE_DOUBLES);
  return 1;
}

/** It keeps them at `doubles`, for the triangles, and as singles, for the boxes. */
export function placeDoubles(tree: usize, source: usize, count: u32, limit: f64, doubles: usize): i32 {
  const end = source + count * 24;
  for (let at = source; at < end; at += 8) if (!(abs(load<f64>(at)) <= limit)) return 0;
  memory.copy(doubles, source, count * 24);

  let radius: f64 = 0;
  for (let axis: u32 = 0; axis < 3; axis++) {
    let least = limit;
    let greatest = -limit;
    for (let at = source + axis * 8; at < end; at += 24) {
      const value = load<f64>(at);
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    // The place in the mesh's bounds that is nearest the origin: no coordinate grows by being measured from it.
    const center = min(max(0, least), greatest);
    let to = load<usize>(tree, TREE_VERTICES) + axis * 4;
    for (let at = source + axis * 8; at < end; at += 24, to += 12) store<f32>(to, f32(load<f64>(at) - center));
    store<f64>(tree + axis * 8, center, TREE_CENTER);
    radius = max(radius, max(greatest - center, center - least));
  }
  store<f64>(tree, radius, TREE_RADIUS);
  store<usize>(tree, doubles, TREE_DOUBLES);
  return 1;
}
