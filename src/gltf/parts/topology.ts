import type { MeshParts } from '../../animation/model/model-types.js';

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];

/** Turns strips, loops and fans into plain lists, in the order that the glTF specification gives their vertices. */
export function readTopology(
  mode: number = TRIANGLES,
  listed: ArrayLike<number> | undefined,
  vertices: number,
): Pick<MeshParts, 'mode' | 'indices' | 'elements'> {
  if (mode === POINTS) return { mode: 'points', elements: listed };

  const count = listed?.length ?? vertices;
  const unroll = (shapes: number, corners: number, place: (shape: number, corner: number) => number): Uint32Array =>
    new Uint32Array(Math.max(shapes, 0) * corners).map((_, at) => {
      const found = place(Math.floor(at / corners), at % corners);
      return listed ? listed[found] : found;
    });
  // Vertices past the last whole shape are not drawn, by any GPU, and the Khronos validator only warns of them.
  const whole = (corners: number) =>
    count % corners === 0 ? listed : unroll(Math.floor(count / corners), corners, (shape, at) => shape * corners + at);
  if (mode === LINES) return { mode: 'lines', elements: whole(2) };
  if (mode === TRIANGLES) return { mode: 'triangles', indices: whole(3) };
  if (mode === LINE_LOOP || mode === LINE_STRIP) {
    const lines = mode === LINE_LOOP ? count : count - 1;
    return { mode: 'lines', elements: unroll(lines, 2, (line, end) => (line + end) % count) };
  }
  // Every other triangle of a strip swaps its last two corners, to face the same way.
  const inStrip = (triangle: number, corner: number) => triangle + (triangle % 2 && corner ? 3 - corner : corner);
  const inFan = (triangle: number, corner: number) => (corner === 2 ? 0 : triangle + corner + 1);
  return { mode: 'triangles', indices: unroll(count - 2, 3, mode === TRIANGLE_STRIP ? inStrip : inFan) };
}
