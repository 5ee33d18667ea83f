import type { Model } from '../animation/index.js';
import { type Camera, frameCamera } from './camera.js';
import { caption } from './caption.js';
import { develop } from './develop.js';
import { Ground } from './ground.js';
import { Light } from './light.js';
import { encodePng } from './png.js';
import type { Size } from './shape.js';
import { StagedStrip, type Strip } from './strip.js';
import { Images } from './texture.js';

/** In all the strips of a sheet together. */
export const MOST_SHEET_FRAMES = 256;

const FRAME: Size = { width: 254, height: 318 };
/** In pixels: the black line round each frame. */
const BORDER = 1;
const MOST_COLUMNS = 8;

/** Strips that are drawn one above another at the same moments, and from one camera. */
export interface Comparison {
  readonly strips: readonly Strip[];
  readonly times: readonly number[];
}

export interface Sheet {
  readonly png: Uint8Array;
  /** Whether a figure went so far that the camera moved along with it. */
  readonly isFollowed: boolean;
  /** Why each base colour image that was not drawn was not. */
  readonly imageFaults: readonly string[];
}

/** Draws frames side by side. Past eight they go on below, where the strips of a comparison stay together. */
export function drawSheet(
  comparisons: readonly Comparison[],
  onProgress?: (done: number, total: number) => void,
): Sheet {
  const sum = (count: (comparison: Comparison) => number) => comparisons.reduce((all, one) => all + count(one), 0);
  const frames = Math.max(...comparisons.map(({ times }) => times.length));
  const columns = Math.ceil(frames / Math.ceil(frames / MOST_COLUMNS));
  const rowsOf = ({ strips, times }: Comparison): number => strips.length * Math.ceil(times.length / columns);
  const page = new Page(columns, sum(rowsOf));
  const total = sum(({ strips, times }) => strips.length * times.length);
  const decoded = new Map<Model, Images>();
  let [top, done, isFollowed] = [0, 0, false];

  for (const comparison of comparisons) {
    const { strips, times } = comparison;
    const staged = strips.map((strip) => new StagedStrip(strip, times));
    const camera = frameCamera(pointsOf(staged, times), FRAME);
    for (const [index, strip] of staged.entries()) {
      const { model } = strips[index].instance;
      const images = decoded.get(model) ?? new Images(model.images);
      decoded.set(model, images);
      isFollowed ||= strip.isFollowed;
      for (const [frame, time] of times.entries()) {
        onProgress?.(done++, total);
        const row = top + Math.floor(frame / columns) * strips.length + index;
        page.paste(drawFrame(strip, frame, time, camera, images), frame % columns, row);
      }
    }
    top += rowsOf(comparison);
  }
  const imageFaults = [...decoded.values()].flatMap(({ faults }) => [...faults.values()]);
  return { png: encodePng(page.width, page.height, page.pixels), isFollowed, imageFaults };
}

function* pointsOf(strips: readonly StagedStrip[], times: readonly number[]): Generator<Float64Array> {
  for (const strip of strips) {
    for (const frame of times.keys()) {
      const { fromModel, floor } = strip.show(frame);
      yield* [...strip.subject.pointSets(fromModel), Float64Array.of(0, floor, 0)];
    }
  }
}

function drawFrame(strip: StagedStrip, frame: number, time: number, camera: Camera, images: Images): Uint8Array {
  const studio = strip.show(frame);
  const light = new Light();
  const shapes = strip.subject.shapes(strip.subject.pointSets(studio.fromModel), camera, light, images);
  return develop([...shapes, caption(time)], new Ground(studio, camera, light), FRAME);
}

/** Rows and columns of frames, with three bytes a pixel. */
class Page {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;

  constructor(columns: number, rows: number) {
    this.width = columns * (FRAME.width + 2 * BORDER);
    this.height = rows * (FRAME.height + 2 * BORDER);
    this.pixels = new Uint8Array(3 * this.width * this.height);
  }

  paste(frame: Uint8Array, column: number, row: number): void {
    const left = column * (FRAME.width + 2 * BORDER) + BORDER;
    const top = row * (FRAME.height + 2 * BORDER) + BORDER;
    const line = 3 * FRAME.width;
    for (let y = 0; y < FRAME.height; y++)
      this.pixels.set(frame.subarray(y * line, (y + 1) * line), 3 * ((top + y) * this.width + left));
  }
}
