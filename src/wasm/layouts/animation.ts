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
