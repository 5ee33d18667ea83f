import type { Raster } from './raster.js';

/** In pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A pixel is the mean of this many samples across, and as many down. */
export const SAMPLES = 3;

/** Linear red, green, blue and alpha. */
export type Color = [number, number, number, number];

/** Triangles, lines or points. All are drawn before any is shaded, so that what is hidden costs little. */
export interface Shape {
  readonly count: number;
  /** Marks the samples of each element with its number plus `firstId`. */
  draw(raster: Raster, firstId: number): void;
  /** The colour of an element at a sample. */
  shade(element: number, x: number, y: number, out: Color): void;
}
