/** A bound on the relative error of a few operations on doubles: about nine roundings. */
export const ROUNDING = 1e-15;
