// A query's record, as byte offsets. It begins with a ray's record, whose `RAY_FAR` bounds every kind of query. The
// kernels import this file too, so it holds plain integers only.

export const QUERY_KIND = 216;
export const NEAREST_RAY = 0;
export const CLOSEST_POINT = 1;
export const SWEEP = 2;
// These keep every hit, in the list.
export const EVERY_RAY = 3;
export const OVERLAP = 4;
export const OVERLAP_BOX = 5;

/** The caller's numbers for what is being searched, which its hits take. */
export const QUERY_OBJECT = 220;
export const QUERY_MESH = 224;
/** 1 while triangles are tested with their last two corners swapped, but their weights are wanted as they were. */
export const QUERY_SWAPPED = 228;

/** Points at room for `QUERY_CAPACITY` hits. The count goes on past that, so that the caller can make room. */
export const QUERY_LIST = 232;
export const QUERY_CAPACITY = 236;
export const QUERY_COUNT = 240;
/**
 * A sweep lists the planes that its shape slides on, as a normal and a distance each. When this is 1 it lists no more,
 * and passes over the triangles beneath them.
 */
export const QUERY_SLIDES = 244;

// A shape starts at `RAY_ORIGIN`, and a sweep takes it by `RAY_LENGTH` along `RAY_DIRECTION`, which is of unit length.
/** Three doubles: from a capsule's start to its end. */
export const QUERY_AXIS = 248;
export const QUERY_RADIUS = 272;

// The probe stands for the query in tests of boxes. It is a box, three doubles a corner, and for `OVERLAP_BOX` the box.
export const PROBE_MIN = 280;
export const PROBE_MAX = 304;
/** Three doubles: how far a probe that moves goes for each unit along an axis. */
export const PROBE_SLOPES = 328;
/** 1 if a box is as near as the probe must move to meet it, and 0 if it is as near as the gap between them. */
export const PROBE_MOVES = 352;

/** The corners of the triangle under test, in the world: three doubles each, and room for a fourth. */
export const QUERY_CORNERS = 368;
export const CORNER_BYTES = 32;
/** Sixteen doubles, by column: where the tree that is being searched stands. */
export const QUERY_PLACEMENT = 464;
/** The best hit, for the kinds that keep one. */
export const QUERY_BEST = 592;

// A hit that was kept. All are doubles, but for the last three.
export const FOUND_DISTANCE = 0;
export const FOUND_DEPTH = 8;
export const FOUND_POINT = 16;
/** Of any length. */
export const FOUND_NORMAL = 40;
export const FOUND_WEIGHTS = 64;
/** `NO_TRIANGLE` in the best hit until there is one. */
export const FOUND_TRIANGLE = 88;
export const FOUND_OBJECT = 92;
export const FOUND_MESH = 96;
export const FOUND_BYTES = 104;

// Two doubles about the box that was last measured in JavaScript: how near it is, and how much it was widened for rounding.
export const BOX_NEARNESS = QUERY_BEST + FOUND_BYTES;
export const BOX_MARGIN = BOX_NEARNESS + 8;

export const QUERY_BYTES = BOX_MARGIN + 8;
