import { type Mat4, mat4, quat, type Vec3, vec3 } from 'trihedron';
import type { ModelInstance } from 'trihedron/animation';
import { type Ink, rgbOf } from './palette.js';
import { samples } from './shapes.js';
import type { LineStyle, Sketch, SolidStyle } from './sketch.js';

/** The plane y = 0, ruled every `spacing` and fading away from `around`. `matrix` moves it elsewhere. */
export function drawGrid(
  sketch: Sketch,
  { cells = 7, spacing = 1, around = [0, 0, 0], matrix = mat4.identity() } = {},
): void {
  const [middleX, , middleZ] = around.map((value) => Math.round(value / spacing));
  const at = (x: number, z: number): Vec3 =>
    mat4.transformPoint(matrix, [(middleX + x) * spacing, 0, (middleZ + z) * spacing]);
  for (let across = -cells; across <= cells; across++) {
    for (let along = -cells; along < cells; along++) {
      const fade = 1 - (Math.hypot(across, along + 0.5) / cells) ** 2;
      if (fade <= 0) continue;
      const style = (line: number): LineStyle => ({ color: 'grid', width: 1, opacity: fade * (line ? 0.4 : 0.95) });
      sketch.line(at(across, along), at(across, along + 1), style(middleX + across));
      sketch.line(at(along, across), at(along + 1, across), style(middleZ + across));
    }
  }
}

export interface FigureStyle extends SolidStyle {
  /** The model's images, decoded, by index. */
  readonly images?: readonly (ImageBitmap | undefined)[];
  /** Adds its outline on the ground, which shows where it stands. */
  readonly footprint?: boolean;
  /** From 0 for its own colours to 1 for plain clay. */
  readonly paleness?: number;
}

/** A posed model in its own colours, or all in `color` if one is given. */
export function drawFigure(sketch: Sketch, figure: ModelInstance, style: FigureStyle = {}): void {
  const { images, footprint = true, paleness = 0, matrix = mat4.identity(), ...rest } = style;
  const flattened = mat4.scaleWorld(matrix, [1, 0, 1]);
  for (const mesh of figure.meshes) {
    if (!mesh.visible || mesh.indices.length === 0) continue;
    const { attributes, material: index } = mesh.source;
    const material = index === null || rest.color ? null : figure.model.materials[index];
    const texture = material?.baseColorTexture;
    const outline = { positions: mesh.positions, indices: mesh.indices, changing: true };
    const geometry = {
      ...outline,
      normals: attributes.normals && mesh.normals,
      colors: rest.color ? undefined : attributes.colors,
      uvs: attributes.uvs?.[texture?.uvSet ?? 0],
    };
    const own = material ? vec3.load(material.baseColor) : rgbOf(geometry.colors ? [1, 1, 1] : 'clay');
    const color = vec3.lerp(own, rgbOf('clay'), paleness);
    sketch.solid(geometry, { matrix, color, image: texture ? images?.[texture.image] : undefined, ...rest });
    if (footprint) sketch.solid(outline, { matrix: flattened, color: 'shade', shading: 'plain', behind: true });
  }
}

/** A faint copy of a model, to show where it was or should be. */
export function drawGhost(sketch: Sketch, figure: ModelInstance, matrix?: Mat4): void {
  drawFigure(sketch, figure, { matrix, color: 'grid', opacity: 0.12, shading: 'plain', footprint: false });
}

/** The twelve edges between corners in the order of `boxCorners`. */
export function drawEdges(sketch: Sketch, corners: readonly Vec3[], style?: LineStyle): void {
  for (const [index, corner] of corners.entries()) {
    for (const bit of [1, 2, 4]) if (!(index & bit)) sketch.line(corner, corners[index | bit], style);
  }
}

/** The arc at `center` from the direction `from` to the direction `to`, with `label` outside it. */
export function drawAngle(sketch: Sketch, center: Vec3, from: Vec3, to: Vec3, label: string): void {
  const turn = quat.fromTo(from, to);
  const start = vec3.multiplyScalar(vec3.normalize(from), 0.5);
  const points = samples(24, (t) => vec3.add(center, quat.rotate(quat.slerp(quat.identity(), turn, t), start)));
  sketch.path(points, { onTop: true });
  sketch.label(points[12], label, 'muted', center);
}

/** A dashed line from a point to the ground, which tells its height from its distance. */
export function drawPlumbLine(sketch: Sketch, point: Vec3, ink: Ink = 'muted'): void {
  const foot: Vec3 = [point[0], 0, point[2]];
  sketch.line(point, foot, { color: ink, dashed: true, width: 1, opacity: 0.7 });
  sketch.dot(foot, ink, '', { width: 5, onTop: false });
}
