// The kernels import this file too, so it holds plain integers only.

// What `transformDoubles` takes its triples for.
export const POINTS = 0;
export const DIRECTIONS = 1;
export const NORMALS = 2;

// A joint of a dual-quaternion palette, as byte offsets: the real part, the dual part, then three padded columns.
export const DUAL_PART = 16;
export const STRETCH = 32;
export const DUAL_JOINT_BYTES = 80;

// A plane of a frustum: four floats, then the sizes of the first three.
export const PLANE_SIZES = 16;
export const PLANE_BYTES = 32;
