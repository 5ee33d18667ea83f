// The records that sampling and blending read. The kernels import this file too, so it holds plain integers only.
// All are byte offsets, and a place in a pose is a byte offset too.

// A compiled clip. Its offsets are counted from its start.
export const CLIP_TIMELINE_COUNT = 0;
/** A whole pose with the values that it holds still, or 0 if it starts from the rest pose. */
export const CLIP_STILLS = 4;
export const CLIP_TIMELINES = 16;

// A timeline is the tracks that have the same key times and interpolation.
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

// A property is a run of a pose's values that is blended as one. They are counted kind by kind, and each kind begins at
// a multiple of 32: every node's rotation, translation, scale and shear, and last the single numbers.
export const PROPERTY_PLACE = 0;
/** How many doubles it has: 1, 3, or 4 for a rotation. */
export const PROPERTY_SIZE = 4;
export const PROPERTY_NODE = 8;
export const PROPERTY_BYTES = 12;

// A coverage has these words for every 32 properties, with a bit for each.
/** The layer sets it. */
export const COVERAGE_SETS = 0;
/** In a mix: every layer so far has set it with its whole weight, so that its weight is the mix's total. */
export const COVERAGE_EVERY = 4;
export const COVERAGE_BYTES = 8;

// A mask has these words for every 32 nodes, with a bit for each. A double for each node follows them: its share.
export const MASK_SOME = 0;
export const MASK_WHOLE = 4;

// A mix is a blend so far: the weight of its layers, its coverage, and then a double for each property, which
// is the weight of one that is set, but not by every layer.
export const MIX_TOTAL = 0;
export const MIX_COVERAGE = 16;

// The mixer's record. The time and the weight of the layer in hand come through it, since an engine may allocate to
// pass a double.
export const MIXER_TIME = 0;
export const MIXER_WEIGHT = 8;
/** Where the properties' records lie. */
export const MIXER_PROPERTIES = 16;
export const MIXER_COVERAGE_BYTES = 20;
/** The bytes of a coverage that one kind takes, and of a mask's words. */
export const MIXER_KIND_BYTES = 24;
/** How many rotations wait in the queue, which is 0 between calls, and the share of the way that they go. */
export const MIXER_QUEUED = 28;
export const MIXER_QUEUED_SHARE = 32;
/** Working space: the coefficients of slerp's series, and the places of the rotations in the queue. */
export const MIXER_TERMS = 48;
export const MIXER_QUEUE = MIXER_TERMS + 16 * MOST_TERMS;
export const QUEUE_LENGTH = 64;
export const MIXER_BYTES = MIXER_QUEUE + 4 * QUEUE_LENGTH + 4;
/** How many terms after the first a blend of opposite rotations needs. */
export const BLEND_TERMS = 20;
