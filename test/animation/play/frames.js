// Prints how many bytes each kind of frame allocates, once the engine has optimized it.
import { getHeapSpaceStatistics } from 'node:v8';
import { mat4 } from 'trihedron';
import { Animator, ModelInstance } from 'trihedron/animation';
import { figure } from '../../../examples/character/figure.ts';

const FRAMES = 2000;
const used = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;

/** The least of several rounds, leaving out those in which the collector ran. */
function bytesOf(frame) {
  let least = Infinity;
  for (let round = 0; round < 100 && least >= 2; round++) {
    const before = used();
    for (let count = 0; count < FRAMES; count++) frame();
    const bytes = (used() - before) / FRAMES;
    if (bytes >= 0) least = Math.min(least, bytes);
  }
  return least;
}

const hero = new ModelInstance(figure);
// The spine travels with what is above it, and turns in a throw.
const animator = new Animator(hero, { rootMotion: 'spine', events: { Walk: [{ time: 0.1, name: 'step' }] } });
const out = { events: [], motion: mat4.identity() };
const update = () => animator.update(1 / 60, out);
const bytes = { control: bytesOf(() => animator.update(1 / 60)) };

animator.play('Walk');
bytes.clip = bytesOf(update);
animator.play({ Idle: 0, Walk: 1.4, Run: 4 }, { position: 2 });
animator.play('Throw', { track: 'arms', mask: ['spine'] });
bytes.blend = bytesOf(update);
for (const clip of ['Idle', 'Run', 'Walk', 'Throw']) {
  animator.play(clip, { track: 'arms', mask: ['spine'], fade: 1e9 });
  animator.update(1000);
}
animator.play('Throw', { fade: 1e9 });
animator.stop('arms', { fade: 1e9 });
bytes.fade = bytesOf(update);
console.log(JSON.stringify(bytes));
