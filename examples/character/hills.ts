import { Bvh } from 'trihedron/mesh';

const CELL = 0.25;
const [COLUMNS, ROWS] = [9, 101];

const corners = Array.from({ length: COLUMNS * ROWS }, (_, corner) => corner);
const positions = corners.flatMap((corner) => {
  const [x, z] = [(corner % COLUMNS) * CELL - 1, Math.floor(corner / COLUMNS) * CELL - 2];
  return [x, 0.4 * Math.sin(z * 0.9) + 0.15 * x, z];
});
const indices = corners
  .filter((corner) => corner % COLUMNS < COLUMNS - 1 && corner < COLUMNS * (ROWS - 1))
  .flatMap((corner) => [0, COLUMNS, 1, 1, COLUMNS, COLUMNS + 1].map((offset) => corner + offset));

/** A strip of ground along Z, that rolls and leans. */
export const ground = { positions, indices };
export const hills = new Bvh(ground);

export function heightAt(x: number, z: number): number {
  return hills.raycast({ origin: [x, 10, z], direction: [0, -1, 0] })?.point[1] ?? 0;
}
