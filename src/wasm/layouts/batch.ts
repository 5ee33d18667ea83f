// The kernels import this file too, so it holds plain integers only.

// What `transformDoubles` takes its triples for.
export const POINTS = 0;
export const DIRECTIONS = 1;
export const NORMALS = 2;

// A joint of a dual-quaternion palette, as byte offsets: the real part, the dual part, then three padded columns.
export const DUAL_PART = 16;
export const STRETCH = 32;
export const DUAL_JOINT_BYTES = 80;

// The view of a cull, as byte offsets: six planes of four floats, the sphere of its instances, then 1792 bytes that
// the kernel may write.
export const CULL_SPHERE = 96;
export const CULL_SCRATCH = 128;
