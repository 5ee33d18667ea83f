// A character that idles, walks and runs over hills with its feet planted, looks at a target, and throws with its upper
// body. Run it with `npx tsx examples/character/main.ts`, and add a file's name, such as `frames.svg`, to see it.
import { writeFileSync } from 'node:fs';
import { degrees, mat4, radians, type Vec3, vec3 } from 'trihedron';
import { Animator, aimJoint, ModelInstance, plantFeet } from 'trihedron/animation';
import { figure } from './figure.js';
import { ground, heightAt, hills } from './hills.js';
import { drawFrame, drawSheet } from './sheet.js';

const hero = new ModelInstance(figure);
const bird: Vec3 = [-3, 3.5, 9];
const animator = new Animator(hero, { rootMotion: true, events: { Throw: [{ time: 0.4, name: 'release' }] } });
const gait = animator.play({ Idle: 0, Walk: 1.4, Run: 4 });

/** All the animation of one frame. */
function animate(seconds: number, speed: number, throws: boolean) {
  gait.position = speed;
  if (throws) animator.play('Throw', { track: 'arms', mask: ['spine'], loop: false, fade: 0.15 });
  const { events, motion } = animator.update(seconds);
  if (events.some(({ name }) => name === 'end')) animator.stop('arms', { fade: 0.2 });
  const moved = mat4.multiply(hero.transform, motion);
  moved[13] = heightAt(moved[12], moved[14]);
  hero.transform = moved;
  plantFeet(hero, hills);
  return { events, lookMisses: aimJoint(hero, 'head', bird, { maxAngle: radians(75) }) };
}

// The player stands for a second, walks for three, runs for three, and stops.
const wantedSpeed = (second: number) => (second <= 1 || second > 7 ? 0 : second <= 4 ? 1.4 : 4);
const placeOf = (joint: string) => vec3.load(hero.worldMatrix(joint), 12);
const frames: string[] = [];
let speed = 0;
for (let frame = 1; frame <= 480; frame++) {
  const second = frame / 60;
  speed += Math.min(Math.max(wantedSpeed(second) - speed, -0.1), 0.1);
  const { events, lookMisses } = animate(1 / 60, speed, frame === 151);

  for (const { name, clip } of events) console.log(`${second.toFixed(2)} s: ${clip} gives ${name}`);
  if (frame % 60 === 0) {
    const soles = ['leftFoot', 'rightFoot'].map(placeOf).map(([x, y, z]) => y - 0.08 - heightAt(x, z));
    const place = `at ${hero.transform[14].toFixed(1)} m, the lower sole ${Math.abs(Math.min(...soles)).toFixed(2)} m over the ground`;
    console.log(
      `${second.toFixed(2)} s: ${speed.toFixed(1)} m/s ${place}, looking ${degrees(lookMisses).toFixed()}° from the bird`,
    );
  }
  if (process.argv[2] && frame % 12 === 0)
    frames.push(drawFrame(hero, ground, `${second.toFixed(1)} s, ${speed.toFixed(1)} m/s`));
}
if (process.argv[2]) writeFileSync(process.argv[2], drawSheet(frames));
hills.dispose();
