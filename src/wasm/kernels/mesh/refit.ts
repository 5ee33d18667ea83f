import {
  LEAF,
  LEAF_COUNT,
  NODE_AXIS,
  NODE_CHILDREN,
  NODE_MAX,
  TREE_NODES,
  TREE_VERTICES,
  TRIANGLE_BYTES,
} from '../../layouts/tree';

/** Makes every box the smallest round its triangles. */
export function refitTree(tree: usize): void {
  const nodes = load<usize>(tree, TREE_NODES);
  fitNode(nodes, nodes, load<usize>(tree, TREE_VERTICES));
}

function fitNode(node: usize, nodes: usize, vertices: usize): void {
  inline.always(fitChild(node, nodes, vertices));
  inline.always(fitChild(node + 4, nodes, vertices));
  inline.always(fitChild(node + 8, nodes, vertices));
  inline.always(fitChild(node + 12, nodes, vertices));
}

function fitChild(lane: usize, nodes: usize, vertices: usize): void {
  const child = load<u32>(lane, NODE_CHILDREN);
  let least = f32x4.splat(Infinity);
  let greatest = f32x4.splat(-Infinity);
  if (child & LEAF) {
    let triangle = nodes + (child & -TRIANGLE_BYTES);
    for (let left = child & LEAF_COUNT; left > 0; left--, triangle += TRIANGLE_BYTES) {
      const a = v128.load(vertices + load<u32>(triangle));
      const b = v128.load(vertices + load<u32>(triangle, 4));
      const c = v128.load(vertices + load<u32>(triangle, 8));
      least = f32x4.pmin(least, f32x4.pmin(a, f32x4.pmin(b, c)));
      greatest = f32x4.pmax(greatest, f32x4.pmax(a, f32x4.pmax(b, c)));
    }
  } else {
    fitNode(nodes + child, nodes, vertices);
    least = inline.always(reduce(nodes + child, false));
    greatest = inline.always(reduce(nodes + child + NODE_MAX, true));
  }
  v128.store32_lane(lane, least, 0);
  v128.store32_lane(lane, least, 1, NODE_AXIS);
  v128.store32_lane(lane, least, 2, 2 * NODE_AXIS);
  v128.store32_lane(lane, greatest, 0, NODE_MAX);
  v128.store32_lane(lane, greatest, 1, NODE_MAX + NODE_AXIS);
  v128.store32_lane(lane, greatest, 2, NODE_MAX + 2 * NODE_AXIS);
}

/** The least or the greatest x, y and z among a node's four children. */
function reduce(side: usize, greatest: bool): v128 {
  const x = v128.load(side);
  const y = v128.load(side, NODE_AXIS);
  const z = v128.load(side, 2 * NODE_AXIS);
  const xy = extreme(v128.shuffle<f32>(x, y, 0, 4, 1, 5), v128.shuffle<f32>(x, y, 2, 6, 3, 7), greatest);
  const zz = extreme(v128.shuffle<f32>(z, z, 0, 0, 1, 1), v128.shuffle<f32>(z, z, 2, 2, 3, 3), greatest);
  return extreme(v128.shuffle<f64>(xy, zz, 0, 2), v128.shuffle<f64>(xy, zz, 1, 3), greatest);
}

function extreme(a: v128, b: v128, greatest: bool): v128 {
  return greatest ? f32x4.pmax(a, b) : f32x4.pmin(a, b);
}
