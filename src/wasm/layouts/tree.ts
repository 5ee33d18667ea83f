// A tree's data, as byte offsets. The kernels import this file too, so it holds plain integers only.

// The header. It begins with a ray's record, so one pointer serves for both.
/** Three doubles: the point that `TREE_VERTICES` and the boxes are measured from. */
export const TREE_CENTER = 216;
/** A double: the largest coordinate among `TREE_VERTICES`, in size. */
export const TREE_RADIUS = 240;
/** Points at three singles a vertex, and one spare. */
export const TREE_VERTICES = 248;
/** Points at the vertices as given, if those were doubles. If it is 0, `TREE_VERTICES` are exact. */
export const TREE_DOUBLES = 252;
/** Points at the root. */
export const TREE_NODES = 256;
/** Takes a value that is never read. */
export const TREE_SINK = 260;
/** Room for one vector, whose lanes are then read by index. */
export const TREE_LANES = 272;
/** For each axis, three vectors that describe the query to the boxes. */
export const TREE_QUERY = 288;
/** Children that wait to be visited, each with a single: how near it may be. */
export const TREE_STACK = 432;

/** From this depth on, the triangles are split into even parts. */
export const EVEN_DEPTH = 32;
/** Fourteen even splits in four exhaust the 2^28 triangles that memory could hold. */
export const MOST_DEPTH = EVEN_DEPTH + 14;
/** Each level leaves three children waiting at most. */
export const TREE_BYTES = TREE_STACK + (MOST_DEPTH * 3 + 4) * 8;

// A triangle: the byte offset of each corner in `TREE_VERTICES`, then its number.
export const TRIANGLE_NUMBER = 12;
export const TRIANGLE_BYTES = 16;

// A node has four children. For each axis it holds their four least, then their four greatest singles.
// The triangles of its leaves come straight after it, so that they reach the cache together.
export const NODE_MAX = 16;
export const NODE_AXIS = 32;
export const NODE_CHILDREN = 96;
export const NODE_BYTES = 128;
export const NODE_ALIGNMENT = 64;
/** How far past the end of a node a ray may read. */
export const NODE_LOOKAHEAD = 132;

// A child is the offset from the root of a node, or of a leaf's first triangle plus `LEAF` and its count, which may be 0.
export const LEAF = 8;
export const LEAF_COUNT = 7;
export const LEAF_SIZE = 6;

// Room to work in while building: a box for each triangle, and a fixed part.
export const ITEM_BYTES = 32;
export const BUILD_BYTES = 32768;
