// The records that the animation kernels read. The kernels import this file too, so it holds plain integers only.

// A node's local transform `T·R·S·H`, counted in doubles.
export const TRANSLATION = 0;
export const ROTATION = 3;
export const SCALE = 7;
export const SHEAR = 10;
export const LOCAL_SIZE = 13;

/** Sixteen doubles, by column. */
export const MATRIX_BYTES = 128;
/** The nine doubles of a local transform's `R·S·H`. */
export const CELL_BYTES = 72;

// The rest are byte offsets of unsigned integers and pointers. A part is one mesh in one place.
export const PART_SHAPE = 0;
/** One matrix for each joint, or the only one. */
export const PART_MATRICES = 4;
/** A double for each of the shape's targets. */
export const PART_MORPH_WEIGHTS = 8;
export const PART_BYTES = 12;

// A shape is a mesh's data, which its parts share.
/** A cluster of all the vertices, of which only the boxes are read. */
export const SHAPE_HULL = 0;
export const SHAPE_TARGETS = 4;
export const SHAPE_TARGET_COUNT = 8;
/** Joints a vertex, or 0 without a skin. */
export const SHAPE_INFLUENCES = 12;
export const SHAPE_POSITIONS = 16;
export const SHAPE_JOINTS = 20;
export const SHAPE_WEIGHTS = 24;
export const SHAPE_INDICES = 28;
export const SHAPE_BYTES = 32;

/** A morph target begins with three floats: its largest offset along each axis. This is 0 if it moves no position. */
export const TARGET_OFFSETS = 12;
export const TARGET_BYTES = 16;

// A cluster of triangles: this header, its boxes, and in a leaf the index of each triangle.
/** How many bytes before this cluster each of its two halves begins. */
export const CLUSTER_FIRST = 0;
export const CLUSTER_SECOND = 4;
/** 0 unless it is a leaf. */
export const CLUSTER_TRIANGLE_COUNT = 8;
export const CLUSTER_BOX_COUNT = 12;
export const CLUSTER_BYTES = 16;

// The box, before posing, of those vertices of a cluster that one joint moves: its middle and half its size, three
// doubles each. The size has room for the rounding of a vertex.
export const BOX_MIDDLE = 0;
export const BOX_HALF = 24;
export const BOX_JOINT = 48;
export const BOX_BYTES = 56;

// A plan for skinning takes a mesh's distinct vertices in runs that have the same joints, and in blocks of four. It is
// how many runs there are, the runs, and last, for each vertex of the mesh, 16 times its rank in that order.
export const PLAN_RUNS = 16;
export const RUN_BLOCK_COUNT = 0;
export const RUN_JOINT_COUNT = 4;
/** For each joint, the byte offset of its float matrix. */
export const RUN_JOINTS = 16;
/** For each block, four floats for each joint; none if there is only one joint. */
export const RUN_WEIGHTS = 48;

// What a plan skins.
export const POSITIONS = 0;
export const NORMALS = 1;
export const TANGENTS = 2;

// A query's working space. Each vector is three doubles and room for a fourth.
export const SCRATCH_MIN = 0;
export const SCRATCH_MAX = 32;
/** How far the morph targets may move a vertex. */
export const SCRATCH_REACH = 64;
export const SCRATCH_CORNERS = 96;
export const SCRATCH_BYTES = 192;
