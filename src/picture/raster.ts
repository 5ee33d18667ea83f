/** Of two faces in one plane the later wins, where rounding would speckle them. */
const TIE = 1 - 2e-6;

/** Whether a triangle covers a sample, for materials with holes. */
export type Covers = (x: number, y: number) => boolean;

/** A grid of samples, each of which keeps the nearest thing drawn on it. A greater depth is nearer, and 0 is empty. */
export class Raster {
  readonly width: number;
  readonly height: number;
  readonly depths: Float32Array;
  /** What each sample shows, or −1. */
  readonly ids: Int32Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.depths = new Float32Array(width * height);
    this.ids = new Int32Array(width * height).fill(-1);
  }

  /**
   * Fills the samples whose centres lie in the triangle of the vertices `a`, `b` and `c`, which `points` gives as x, y
   * and depth. Triangles that share an edge leave no gap. `nearness` multiplies the depth.
   */
  triangle(points: Float64Array, a: number, b: number, c: number, id: number, nearness = 1, covers?: Covers): void {
    let top = 3 * a;
    let middle = 3 * b;
    let bottom = 3 * c;
    if (points[middle + 1] < points[top + 1]) [top, middle] = [middle, top];
    if (points[bottom + 1] < points[middle + 1]) [middle, bottom] = [bottom, middle];
    if (points[middle + 1] < points[top + 1]) [top, middle] = [middle, top];

    const { width, height, depths, ids } = this;
    const lastRow = Math.min(Math.ceil(points[bottom + 1] - 0.5), height);
    for (let row = Math.max(Math.ceil(points[top + 1] - 0.5), 0); row < lastRow; row++) {
      const y = row + 0.5;
      const from = y < points[middle + 1] ? top : middle;
      const to = from === top ? middle : bottom;
      const longX = alongEdge(points, top, bottom, y, 0);
      const shortX = alongEdge(points, from, to, y, 0);
      const longDepth = alongEdge(points, top, bottom, y, 2) * nearness;
      const slope = (alongEdge(points, from, to, y, 2) * nearness - longDepth) / (shortX - longX);
      const end = Math.min(Math.ceil(Math.max(longX, shortX) - 0.5), width);
      for (let column = Math.max(Math.ceil(Math.min(longX, shortX) - 0.5), 0); column < end; column++) {
        const at = row * width + column;
        const depth = longDepth + slope * (column + 0.5 - longX);
        if (depth > depths[at] * TIE && (covers === undefined || covers(column, row))) {
          depths[at] = depth;
          ids[at] = id;
        }
      }
    }
  }
}

/** Always taken from the upper end, so that both triangles of an edge get the same number. */
function alongEdge(points: Float64Array, from: number, to: number, y: number, part: number): number {
  const share = (y - points[from + 1]) / (points[to + 1] - points[from + 1]);
  return points[from + part] + share * (points[to + part] - points[from + part]);
}
