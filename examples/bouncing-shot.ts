// A shot that bounces round a room until its range is spent. Run it with `npx tsx examples/bouncing-shot.ts`.
import { type Ray, ray3, vec3 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';

// A room 10 long, 3 high and 6 wide, with a corner at the origin. Its walls face in.
const room = new Bvh<'world'>({
  positions: [0, 0, 0, 10, 0, 0, 0, 3, 0, 10, 3, 0, 0, 0, 6, 10, 0, 6, 0, 3, 6, 10, 3, 6],
  indices: [0, 1, 2, 1, 3, 2, 4, 6, 5, 5, 6, 7, 0, 4, 1, 1, 4, 5, 2, 3, 6, 3, 7, 6, 0, 2, 4, 2, 6, 4, 1, 5, 3, 3, 5, 7],
});

// The shot turns this far short of a wall, so rounding never puts it behind one. Skipping the start of the next ray
// with `near` would let it out at a corner, where the next wall is no distance away.
const CLEARANCE = 1e-9;

const format = (vector: number[]) => vector.map((value) => value.toFixed(2)).join(', ');

// `bounce` counts in directions and a hit in lengths: with a unit direction the two are the same.
const shot: Ray<'world'> = { origin: [1, 1.5, 1], direction: vec3.normalize([4, 0, 3]) };
let range = 25;

for (let hit = room.raycast(shot, { far: range }); hit; hit = room.raycast(shot, { far: range })) {
  console.log(`Bounces at ${format(hit.point)} off a wall that faces ${format(hit.normal)}`);
  ray3.bounce(shot, Math.max(0, hit.distance - CLEARANCE), hit.normal, shot);
  range -= hit.distance;
}
console.log(`Stops at ${format(ray3.at(shot, range))}`);

room.dispose();
