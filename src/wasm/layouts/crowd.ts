// The records that the crowd's kernel reads. The kernel imports this file too, so it holds plain integers only.

// The box of the vertices that one matrix moves, before it does, in floats.
export const BOX_MIDDLE = 0;
export const BOX_HALF = 12;
/** 1 if morph targets move those vertices, or else 0. */
export const BOX_MORPHED = 24;
export const BOX_BYTES = 28;

// What is found of a palette: the corners of a box, in floats, and then a byte for each matrix, 1 if it mirrors.
export const SURVEY_MIN = 0;
export const SURVEY_MAX = 16;
export const SURVEY_MIRRORS = 32;
