import { type Mat4, mat4, type Vec3, vec3 } from 'trihedron';
import { columnInks, columnNames } from '../ui/matrix-grid.js';
import type { Camera } from './camera.js';
import { type Color, type Ink, rgbOf } from './palette.js';

/** Triangles. Without normals they are shaded flat. */
export interface Geometry {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly normals?: Float32Array | null;
  /** Linear red, green, blue and alpha. */
  readonly colors?: Float32Array;
  readonly uvs?: Float32Array;
  /** The positions and normals are rewritten in place, so they are sent to the GPU at every draw. */
  readonly changing?: boolean;
}

export interface SolidStyle {
  readonly matrix?: Mat4;
  readonly color?: Color;
  readonly backColor?: Color;
  readonly opacity?: number;
  readonly image?: ImageBitmap;
  /** `'lit'` unless given. `'depth'` shows the depth buffer's value as a grey. */
  readonly shading?: 'lit' | 'plain' | 'depth';
  /** Drawn first, and hides nothing. */
  readonly behind?: boolean;
  /** Drawn last, and shows through whatever stands before it. */
  readonly onTop?: boolean;
  /** Makes the surface a window: each of its pixels shows that pixel of another camera's picture. */
  readonly window?: { readonly sketch: Sketch; readonly camera: Camera };
}

export interface Solid extends SolidStyle {
  readonly geometry: Geometry;
}

export interface LineStyle {
  readonly color?: Color;
  /** In CSS pixels. */
  readonly width?: number;
  readonly opacity?: number;
  readonly dashed?: boolean;
  /** Shows through whatever stands in front. Arrows and dots do unless told not to. */
  readonly onTop?: boolean;
}

export interface Label {
  readonly text: string;
  readonly at: Vec3;
  readonly ink: Ink;
  /** The label stands on the side of `at` that is away from this point, and above it if there is none. */
  readonly awayFrom?: Vec3;
}

/** How the stroke shader reads a stroke. */
export const strokeKinds = { line: 0, dashed: 1, shaft: 2, head: 3, dot: 4 };

/** Everything in one picture, in world space: a list to fill, which a `Renderer` then draws from any camera. */
export class Sketch {
  readonly solids: Solid[] = [];
  /** Twelve numbers a stroke: its start and width, its end and kind, its colour and opacity. */
  readonly strokes: number[] = [];
  readonly topStrokes: number[] = [];
  readonly labels: Label[] = [];
  /** Shapes that no label may cover, each as its corners. */
  readonly keptClear: Vec3[][] = [];
  /** Toward the light. */
  light: Vec3 = [0.45, 0.8, 0.6];
  /** The light's own camera. What it cannot see is in shadow. */
  shadowCamera: Camera | null = null;

  solid(geometry: Geometry, style: SolidStyle = {}): void {
    this.solids.push({ geometry, ...style });
  }

  line(from: Vec3, to: Vec3, style: LineStyle = {}): void {
    this.#stroke(from, to, style.dashed ? strokeKinds.dashed : strokeKinds.line, style);
  }

  path(points: readonly Vec3[], style?: LineStyle): void {
    for (let index = 1; index < points.length; index++) this.line(points[index - 1], points[index], style);
  }

  loop(points: readonly Vec3[], style?: LineStyle): void {
    this.path([...points, points[0]], style);
  }

  arrow(from: Vec3, to: Vec3, ink: Ink, label = '', style: LineStyle = {}): void {
    const full = { color: ink, width: 3, onTop: true, ...style };
    // A rim of the background keeps it clear over a model of any colour.
    this.#stroke(from, to, strokeKinds.shaft, { ...full, color: 'stage', width: full.width + 2.5, opacity: 0.8 });
    this.#stroke(from, to, strokeKinds.shaft, full);
    this.#stroke(from, to, strokeKinds.head, full);
    if (label) this.label(to, label, ink, from);
  }

  dot(at: Vec3, ink: Ink, label = '', style: LineStyle = {}): void {
    this.#stroke(at, at, strokeKinds.dot, { color: ink, width: 9, onTop: true, ...style });
    if (label) this.label(at, label, ink);
  }

  label(at: Vec3, text: string, ink: Ink = 'ink', awayFrom?: Vec3): void {
    this.labels.push({ at, text, ink, awayFrom });
  }

  /** The first three columns of `matrix`, as arrows that start at the fourth. */
  axes(matrix: Mat4, { length = 1, names = columnNames, ...style }: AxesStyle = {}): void {
    const origin = mat4.transformPoint(matrix, [0, 0, 0]);
    for (const axis of [0, 1, 2]) {
      const tip = mat4.transformPoint(matrix, vec3.multiplyScalar(unitAxis(axis), length));
      this.arrow(origin, tip, columnInks[axis], names[axis] ?? '', style);
    }
  }

  #stroke(from: Vec3, to: Vec3, kind: number, style: LineStyle): void {
    const { color = 'muted', width = 1.5, opacity = 1, onTop = false } = style;
    const list = onTop ? this.topStrokes : this.strokes;
    list.push(from[0], from[1], from[2], width, to[0], to[1], to[2], kind, ...rgbOf(color), opacity);
  }
}

export interface AxesStyle extends LineStyle {
  readonly length?: number;
  readonly names?: readonly string[];
}

export function unitAxis(axis: number): Vec3 {
  return [Number(axis === 0), Number(axis === 1), Number(axis === 2)];
}
