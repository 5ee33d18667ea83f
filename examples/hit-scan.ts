// A small server: players who slide along walls, a rewound shot, a sword's swing and a grenade.
// Run it with `npx tsx examples/hit-scan.ts`.
import { mat4, type Ray, type Vec3, vec3 } from 'trihedron';
import { blockCharacter, ModelInstance } from 'trihedron/animation';
import { Bvh } from 'trihedron/mesh';
import { type SceneEntry, SceneIndex } from 'trihedron/scene';

const TICKS_A_SECOND = 20;
const BODY_RADIUS = 0.5;
const DAMAGE: Record<string, number> = { Head: 60, Body: 30 };

const scene = new SceneIndex({ history: 0.25 });

// One square, placed three times: the floor, a wall along z = −2, and a screen at x = 12.
const square = new Bvh({ positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], indices: [0, 1, 2, 0, 2, 3] });
scene.add(square, mat4.compose({ rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2], scale: [50, 50, 1] }));
scene.add(square, mat4.compose({ translation: [0, 0, -2], scale: [50, 3, 1] }));
scene.add(
  square,
  mat4.compose({ translation: [12, 0, 2], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2], scale: [1, 3, 1] }),
);
const isLevel = (entry: SceneEntry) => entry.object === square;

// A real game would `await loadModel('player.glb')`. The players share the model, and each has only a pose.
const model = blockCharacter();
const join = (name: string, place: Vec3, velocity: Vec3) => {
  return { name, place, velocity, health: 100, entry: scene.add(new ModelInstance(model)) };
};
const red = join('Red', [0, 0, 0], [2, 0, -2]);
const green = join('Green', [10, 0, -1], [0, 0, 3]);
const blue = join('Blue', [13, 0, 2], [0, 0, 0]);
const gold = join('Gold', [10, 0, 3.5], [0, 0, 0]);
const players = [red, green, blue, gold];
type Player = typeof red;

/** Goes as far as the level allows, and then along what it met. A capsule that rests on the floor moves freely. */
function walk({ place, velocity }: Player): void {
  const step = vec3.multiplyScalar(velocity, 1 / TICKS_A_SECOND);
  for (let turns = 0; turns < 3; turns++) {
    const start = vec3.add(place, [0, BODY_RADIUS, 0]);
    const end = vec3.add(place, [0, 2 - BODY_RADIUS, 0]);
    const hit = scene.sweep({ start, end, radius: BODY_RADIUS }, step, { filter: isLevel });
    const share = hit ? hit.distance / vec3.length(step) : 1;
    vec3.addScaled(place, step, share, place);
    if (!hit) return;
    vec3.multiplyScalar(step, 1 - share, step);
    vec3.addScaled(step, hit.normal, -vec3.dot(step, hit.normal), step);
  }
}

function tick(now: number): void {
  for (const player of players) {
    if (now > 0) walk(player);
    player.entry.transform = mat4.translation(player.place);
    player.entry.object.pose({ clip: 'Walk', time: vec3.length(player.velocity) > 0 ? now : 0, loop: true });
  }
  scene.update(now);
}

function hurt(deed: string, hit: { entry: SceneEntry; joint?: string | null } | null): void {
  const victim = players.find(({ entry }) => entry === hit?.entry);
  if (!victim) {
    console.log(`${deed} misses`);
    return;
  }
  victim.health = Math.max(0, victim.health - (DAMAGE[hit?.joint ?? ''] ?? 10));
  console.log(`${deed} hits ${victim.name}'s ${hit?.joint}: ${victim.health} left`);
}

/** The shot is judged against what its shooter saw, as far back as the history goes. */
function shoot(shooter: Player, ray: Ray, seenAt: number): void {
  const time = Math.max(seenAt, scene.earliest ?? seenAt);
  const hit = scene.raycast(ray, { time, far: 50, filter: (entry) => entry !== shooter.entry });
  hurt(`${shooter.name}'s shot at ${time} s`, hit);
}

/** The blade is a capsule, and its sweep misses nothing on its way, however fast it goes. */
function swing(fighter: Player, hilt: Vec3, tip: Vec3, stroke: Vec3): void {
  const blade = { start: vec3.add(fighter.place, hilt), end: vec3.add(fighter.place, tip), radius: 0.03 };
  hurt(`${fighter.name}'s sword`, scene.sweep(blade, stroke, { filter: (entry) => entry !== fighter.entry }));
}

/** It hurts each player within its radius, at the nearest point, unless the level is in the way. */
function explode(center: Vec3, radius: number): void {
  const touches = scene.overlap({ center, radius }, { filter: (entry) => !isLevel(entry) });
  for (const { name, entry } of players) {
    const nearest = touches.find((touch) => touch.entry === entry);
    if (!nearest) continue;
    const ray = { origin: center, direction: vec3.subtract(nearest.point, center) };
    if (scene.raycast(ray, { far: radius - nearest.depth, filter: isLevel })) console.log(`The screen shields ${name}`);
    else hurt('The grenade', nearest);
  }
}

for (let count = 0; count <= TICKS_A_SECOND; count++) tick(count / TICKS_A_SECOND);
console.log(`Red has slid to ${red.place.map((value) => value.toFixed(2)).join(', ')}`);

// Red aims at where Green's head was 200 ms ago. By now Green has gone on.
const eye = vec3.add(red.place, [0, 1.75, 0]);
const shot: Ray = { origin: eye, direction: vec3.subtract([10, 1.75, 1.4], eye) };
shoot(red, shot, 1);
shoot(red, shot, 0.8);
swing(green, [-1, 1, 0.5], [-1, 1, 1.6], [2, 0, 0]);
explode([11.5, 1.75, 2], 1.5);
