// The records that sampling and blending read. The kernels import this file too, so it holds plain integers only.
// All are byte offsets, and a place in a pose is a byte offset too.

// A compiled clip is how many timelines it has, then a record for each. A timeline is the tracks that have the same
// key times and interpolation. Its offsets are counted from the clip's start.
export const CLIP_TIMELINES = 16;
export const TIMELINE_INTERPOLATION = 0;
export const TIMELINE_KEY_COUNT = 4;
/** A float for each key. */
export const TIMELINE_TIMES = 8;
/** Linear: how many pairs of rotations come first in a row. Cubic: how many rotations its first numbers make. */
export const TIMELINE_ROTATIONS = 12;
export const TIMELINE_NUMBER_PAIRS = 16;
/** The place of each linear rotation, and then of each number. An odd one out is listed twice. */
export const TIMELINE_PLACES = 20;
/** A row for each key; three for a cubic one: the tangents in, the values and the tangents out. */
export const TIMELINE_ROWS = 24;
export const TIMELINE_ROW_BYTES = 28;
export const TIMELINE_BYTES = 32;

export const STEP = 0;
export const LINEAR = 1;
export const CUBIC = 2;

// A row: this header, the pairs of rotations, then the pairs of numbers. A pair has a track in each of two lanes.
/** How many terms of slerp's series the widest turn to the next key needs. */
export const ROW_TERMS = 0;
export const ROW_HEADER_BYTES = 16;
/** After x, y, z and w: `1 − |cos θ|` to the next key, with the sign of `cos θ`. */
export const PAIR_GAP = 64;
export const PAIR_BYTES = 80;
export const MOST_TERMS = 56;

// A list of the properties that a layer sets: how many there are, then a record for each.
export const LIST_PROPERTIES = 4;
export const PROPERTY_PLACE = 0;
/** How many doubles it has: 1, 3, or 4 for a rotation. */
export const PROPERTY_SIZE = 4;
export const PROPERTY_NODE = 8;
export const PROPERTY_BYTES = 12;

// The doubles that a call takes. They come through the memory, since an engine may allocate to pass one.
export const LAYER_TIME = 0;
export const LAYER_WEIGHT = 8;
/** Working space for the coefficients of slerp's series. */
export const LAYER_TERMS = 16;
export const LAYER_BYTES = 16 + 16 * MOST_TERMS;
