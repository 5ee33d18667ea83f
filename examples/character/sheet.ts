// Draws frames side by side as SVG, each seen from the character's right.
import { cameras, mat4, triangle3, type Vec3, vec3 } from 'trihedron';
import type { ModelInstance } from 'trihedron/animation';

interface Mesh {
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

const [WIDTH, HEIGHT, COLUMNS, PIXELS_A_UNIT] = [200, 260, 8, 100];

/** The triangles that face the eye, farthest first. */
function polygons(meshes: readonly Mesh[], worldToEye: number[], hue: number): string[] {
  const triangles = meshes.flatMap(({ positions, indices }) =>
    Array.from({ length: indices.length / 3 }, (_, triangle) => {
      const [a, b, c] = [0, 1, 2].map((corner) =>
        mat4.transformPoint(worldToEye, vec3.load(positions, indices[triangle * 3 + corner] * 3)),
      );
      return { corners: [a, b, c], normal: triangle3.normal(a, b, c), depth: a[2] + b[2] + c[2] };
    }),
  );
  return triangles
    .filter(({ corners, normal }) => normal[2] > 0 && Math.abs(corners[0][0]) < 1.5)
    .sort((a, b) => a.depth - b.depth)
    .map(({ corners, normal }) => {
      const points = corners.map(([x, y]) => `${(x * PIXELS_A_UNIT).toFixed(1)},${(-y * PIXELS_A_UNIT).toFixed(1)}`);
      const color = `hsl(${hue} 45% ${(45 + 25 * vec3.dot(normal, [0.5, 0.75, 0.4])).toFixed()}%)`;
      return `<polygon points="${points.join(' ')}" fill="${color}" stroke="${color}" stroke-width="0.5"/>`;
    });
}

export function drawFrame(character: ModelInstance, ground: Mesh, caption: string): string {
  const target: Vec3 = mat4.transformPoint(character.transform, [0, 0.8, 0]);
  const worldToEye = cameras.lookAt({ eye: vec3.add(target, [-5, 0.8, 1]), target });
  const shapes = [
    ...polygons([ground], worldToEye, 100),
    ...polygons(
      character.meshes.filter(({ visible }) => visible),
      worldToEye,
      20,
    ),
  ];
  return `${shapes.join('')}<text x="${6 - WIDTH / 2}" y="${16 - HEIGHT / 2}" font-family="sans-serif" font-size="12">${caption}</text>`;
}

export function drawSheet(frames: readonly string[]): string {
  const cells = frames.map((frame, index) => {
    const place = `x="${(index % COLUMNS) * WIDTH}" y="${Math.floor(index / COLUMNS) * HEIGHT}"`;
    return `<svg ${place} width="${WIDTH - 4}" height="${HEIGHT}" viewBox="${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH - 4} ${HEIGHT}">${frame}</svg>`;
  });
  const size = `width="${COLUMNS * WIDTH}" height="${Math.ceil(frames.length / COLUMNS) * HEIGHT}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} style="background: white">${cells.join('\n')}</svg>\n`;
}
