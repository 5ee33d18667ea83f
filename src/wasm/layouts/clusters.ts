// What queries read of a posed model, as byte offsets. The kernels import this file too, so it holds plain integers only.

// A drawn mesh is one source in one place. All are pointers.
export const DRAWN_SOURCE = 0;
/** One matrix for each joint, or the only one. */
export const DRAWN_MATRICES = 4;
/** A double for each of the source's targets. */
export const DRAWN_MORPH_WEIGHTS = 8;
/** 0 for linear skinning. Otherwise a record for each joint, and the matrices are in the model's space. */
export const DRAWN_DUALS = 12;
/** With dual quaternions, the matrix from the model's space to the world. */
export const DRAWN_PLACEMENT = 16;
export const DRAWN_BYTES = 20;

// A source is a mesh's data, which all that draw it share. These are pointers and counts.
/** A cluster of all the vertices, of which only the boxes are read. */
export const SOURCE_HULL = 0;
export const SOURCE_TARGETS = 4;
export const SOURCE_TARGET_COUNT = 8;
/** Joints a vertex, or 0 without a skin. */
export const SOURCE_INFLUENCES = 12;
export const SOURCE_POSITIONS = 16;
export const SOURCE_JOINTS = 20;
export const SOURCE_WEIGHTS = 24;
export const SOURCE_BYTES = 28;

/** A morph target begins with three floats: its largest offset along each axis. This is 0 if it moves no position. */
export const TARGET_OFFSETS = 12;
export const TARGET_BYTES = 16;

// A cluster of triangles: this header, its boxes, and in a leaf each of its vertices once, then its triangles.
/** How many bytes before this cluster each of its two halves begins. */
export const CLUSTER_FIRST = 0;
export const CLUSTER_SECOND = 4;
/** 0 unless it is a leaf. */
export const CLUSTER_TRIANGLE_COUNT = 8;
export const CLUSTER_BOX_COUNT = 12;
export const CLUSTER_VERTEX_COUNT = 16;
export const CLUSTER_BYTES = 24;

/** A query poses every vertex of a leaf that it enters, and moves every box on its way there. This balances the two. */
export const LEAF_TRIANGLES = 12;
/** A leaf's triangle is its number, then a byte for each corner: its place among the leaf's vertices. */
export const TRIANGLE_CORNERS = 4;
export const TRIANGLE_BYTES = 8;

// The box, before posing, of those vertices of a cluster that one joint moves: its middle and half its size, three
// doubles each. The size has room for the rounding of a vertex.
export const BOX_MIDDLE = 0;
export const BOX_HALF = 24;
export const BOX_JOINT = 48;
export const BOX_BYTES = 56;

// A joint for dual quaternions, in doubles: two quaternions, the nine cells of its stretch by column, and two bounds.
export const DUAL_REAL = 0;
export const DUAL_DUAL = 32;
export const DUAL_STRETCH = 64;
/** How far from its linear blend a vertex of this joint may swing, for each unit that its joints' images of it spread. */
export const DUAL_SWING = 136;
/** How far the stretch of a joint that shares a vertex with it may move a unit vector from where its own does. */
export const DUAL_STRETCH_GAP = 144;
export const DUAL_BYTES = 152;

// A query's working space. Each vector is three doubles and room for a fourth.
export const VECTOR_BYTES = 32;
export const SCRATCH_MIN = 0;
export const SCRATCH_MAX = 32;
/** How far the morph targets may move a vertex. */
export const SCRATCH_REACH = 64;
/** The posed vertices of a leaf. */
export const SCRATCH_VERTICES = 96;
/** A byte for each of them: the sides of a ray on which it lies. */
export const SCRATCH_SIDES = SCRATCH_VERTICES + 3 * LEAF_TRIANGLES * VECTOR_BYTES;
export const SCRATCH_BYTES = SCRATCH_SIDES + 3 * LEAF_TRIANGLES;
