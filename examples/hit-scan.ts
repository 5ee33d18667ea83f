// A server that decides where shots land on walking players. Run it with `npx tsx examples/hit-scan.ts`.
import { mat4, type Ray } from 'trihedron';
import { blockCharacter, ModelInstance, raycastInstances } from 'trihedron/animation';

const WALKING_SPEED = 1;
const DAMAGE: Record<string, number> = { Head: 100, Body: 40 };

// A real game would `await loadModel('player.glb')`. The players share the model, and each has only a pose.
const model = blockCharacter();
const players = [
  { name: 'Red', x: 0, z: 0 },
  { name: 'Green', x: 4, z: 0 },
  { name: 'Blue', x: 8, z: 0 },
].map((player) => ({ ...player, health: 100, body: new ModelInstance<'world'>(model) }));
const [red, , blue] = players;

/** A pose depends on the time alone, so going back to what the shooter saw costs no more than going on. */
function rewind(time: number): void {
  for (const { body, x, z } of players) {
    body.transform = mat4.translation([x, 0, z + WALKING_SPEED * time]);
    body.pose({ clip: 'Walk', time, loop: true });
  }
}

function fire(shooter: (typeof players)[number], time: number, ray: Ray<'world'>): void {
  rewind(time);
  const living = players.filter(({ health }) => health > 0).map(({ body }) => body);
  // The ray starts inside the shooter. Only the triangles that it comes near are skinned.
  const hit = raycastInstances(living, ray, { far: 50, filter: (body) => body !== shooter.body });
  const victim = players.find(({ body }) => body === hit?.instance);
  if (!hit || !victim) {
    console.log(`${shooter.name} misses`);
    return;
  }
  victim.health = Math.max(0, victim.health - (DAMAGE[hit.joint ?? ''] ?? 15));
  console.log(
    `${shooter.name} hits ${victim.name}'s ${hit.joint} at ${hit.distance.toFixed(2)} m: ${victim.health} left`,
  );
}

// At ankle height: the legs are together at a whole second, and a quarter later the shot passes between them.
fire(red, 1, { origin: [0, 0.2, 1], direction: [1, 0, 0] });
fire(red, 1.25, { origin: [0, 0.2, 1.25], direction: [1, 0, 0] });
// Green stands between Blue and Red, and takes the first shot.
fire(blue, 2, { origin: [8, 1.75, 2], direction: [-1, 0, 0] });
fire(blue, 3, { origin: [8, 1.75, 3], direction: [-1, 0, 0] });
