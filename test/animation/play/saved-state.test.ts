import { expect, test } from 'vitest';
import { seededRandom } from '../../../bench/harness.js';
import { expectClose } from '../../support/close.js';
import { animate, bodyModel, heightOf, interrupt, matricesOf, meterModel, phaseOf, weightsOf } from './support.js';

const [meter, body] = [meterModel(), bodyModel()];

// States of version 1, which every release must read as these tests do. Never edit them.
const PLAIN = `{"version":1,"tracks":[{"name":"base","playback":{"clips":[{"clip":"C4","place":null,"phase":0}],
"loop":true,"additive":false,"mask":null,"time":0.5,"speed":2,"weight":1,"position":0,"fresh":true},"fade":null}]}`;
const FULL = `{"version":1,"tracks":[
{"name":"base",
 "playback":{"clips":[{"clip":"C0","place":0,"phase":0},{"clip":"C4","place":2,"phase":0.5}],
  "loop":true,"additive":false,"mask":null,"time":0.25,"speed":1,"weight":1,"position":1,"fresh":false},
 "fade":{"duration":1,"elapsed":0.125,
  "from":[{"share":0.5,"playback":{"clips":[{"clip":1,"place":null,"phase":0}],
   "loop":false,"additive":false,"mask":null,"time":1,"speed":1,"weight":0.5,"position":0,"fresh":false}}],
  "remnant":{"share":0.5,"changes":[{"joint":"weight2","path":"translation","values":[0,0.5,0]},
   {"joint":"phase8","path":"rotation","values":[0,0.6,0,0.8]}]}}},
{"name":"arms",
 "playback":{"clips":[{"clip":"C5","place":[0,0],"phase":0},{"clip":"C6","place":[0,4],"phase":0}],
  "loop":true,"additive":false,"mask":[{"joint":"weight5","share":0.5}],"time":0,"speed":0,"weight":1,"position":[3,1],"fresh":true},
 "fade":null},
{"name":"extra",
 "playback":{"clips":[{"clip":"C8","place":null,"phase":0}],
  "loop":true,"additive":true,"mask":null,"time":1.875,"speed":-1,"weight":3,"position":0,"fresh":false},
 "fade":null},
{"name":"unused","playback":null,"fade":null}]}`;
const COVERED = `{"version":1,"tracks":[
{"name":"base","playback":null,
 "fade":{"duration":1,"elapsed":0.5,"from":[],
  "remnant":{"share":0.5,"coveredChanges":[{"joint":"weight0","path":"translation","values":[0,8,0]}]}}},
{"name":"arms",
 "playback":{"clips":[{"clip":"C0","place":null,"phase":0}],
  "loop":true,"additive":false,"mask":null,"time":0,"speed":1,"weight":0.75,"position":0,"fresh":true},
 "fade":null}]}`;

test('a state of version 1 with one clip goes on', () => {
  const { instance, animator } = animate(meter, { events: { C4: [{ time: 0.5, name: 'here' }] } });
  animator.restore(JSON.parse(PLAIN));
  expect([phaseOf(instance, 4), animator.save()]).toEqual([0.25, JSON.parse(PLAIN)]);
  expect(animator.update(0.25).events.map(({ name }) => name)).toEqual(['here']);
  expect(phaseOf(instance, 4)).toBe(0.5);
});

test('a state of version 1 with some of everything goes on', () => {
  const { instance, animator } = animate(meter);
  animator.restore(JSON.parse(FULL));
  expect(animator.save()).toEqual(JSON.parse(FULL.replace('"clip":1', '"clip":"C1"')));
  // An event's moment is counted in ticks, of which a loop has four billion.
  expectClose(animator.update(0.375).events, [{ name: 'end', clip: 'C1', track: 'base', weight: 0.15625 }], 1e-9);
  expectClose(weightsOf(instance), [0.25, 0.125, 0.125, 0, 0.25, 0.375, 0, 0, 0]);
  expectClose([phaseOf(instance, 0), phaseOf(instance, 4), heightOf(instance, 'phase8')], [0.5, 0, 1.5]);
  expectClose(instance.localTransform('phase8').rotation[1], Math.sin(Math.asin(0.6) / 4));
});

test('a state of version 1 with a remnant that a track covers goes on', () => {
  const { instance, animator } = animate(meter);
  animator.restore(JSON.parse(COVERED));
  expect([heightOf(instance, 'weight0'), animator.save()]).toEqual([2 * 0.25 + 0.75, JSON.parse(COVERED)]);
  animator.update(0.25);
  expect(heightOf(instance, 'weight0')).toBe(1 * 0.25 + 0.75);
});

test('a state that has passed through JSON goes on to the same bits, in the same animator or another', () => {
  const options = {
    rootMotion: 'hips',
    events: {
      Walk: [
        { time: 0, name: 'left' },
        { time: 0.5, name: 'right' },
      ],
    },
  };
  const run = ({ instance, animator }, seed, frames) => {
    const random = seededRandom(seed);
    return Array.from({ length: frames }, () => {
      const frame = [animator.update((random() - 0.2) * 0.2), matricesOf(instance)];
      const playback = interrupt(animator, random);
      if (playback && random() < 0.3) playback.speed = -Math.round(random());
      return frame;
    });
  };
  const [first, second] = [animate(body, options), animate(bodyModel(), options)];
  for (let seed = 1; seed < 16; seed++) {
    const state = first.animator.save();
    const text = JSON.stringify(state);
    expect(JSON.parse(text)).toEqual(state);
    const expected = run(first, seed, 12);
    first.animator.restore(state);
    second.animator.restore(JSON.parse(text));
    expect([run(first, seed, 12), run(second, seed, 12)]).toEqual([expected, expected]);
    expect(JSON.stringify(state)).toBe(text);
  }
});

test('a playback that is held stays in use after a restore', () => {
  const { instance, animator } = animate(meter);
  const gait = animator.play({ C0: 0, C1: 1 }, { position: 0.25 });
  const state = animator.save();
  gait.position = 1;
  animator.update(0.5);
  animator.restore(state);
  expect([animator.playing() === gait, gait.time, gait.position]).toEqual([true, 0, 0.25]);
  gait.position = 0.5;
  animator.update(0);
  expect(weightsOf(instance, 2)).toEqual([0.5, 0.5]);
});

test('damage anywhere, a later version and an unknown name each throw, and change nothing', () => {
  const { instance, animator } = animate(meter);
  animator.play('C3', { fade: 1 });
  animator.update(0.25);
  const before = [animator.save(), matricesOf(instance)];
  const refuses = (state, code, message = '') => {
    const error = { code, caller: 'Animator.restore', message: expect.stringContaining(message) };
    expect(() => animator.restore(state)).toThrow(expect.objectContaining(error));
  };

  const state = JSON.parse(FULL);
  const damage = (holder) => {
    for (const [key, value] of Object.entries(holder)) {
      for (const wrong of [undefined, NaN]) {
        holder[key] = wrong;
        refuses(state, 'invalid-state');
      }
      holder[key] = value;
      if (typeof value === 'object' && value !== null) damage(value);
    }
  };
  damage(state);
  for (const other of [null, FULL, [], { version: 0, tracks: [] }, { version: 1, tracks: [] }])
    refuses(other, 'invalid-state');
  const edited = (from, to) => JSON.parse(FULL.replace(from, to));
  refuses(edited('"time":0.25', '"time":null'), 'invalid-state', 'state.tracks[0].playback.time');
  refuses(edited('"elapsed":0.125', '"elapsed":2'), 'invalid-state', 'elapsed');
  refuses(edited('"extra"', '"arms"'), 'invalid-state', 'repeats no name');
  refuses(edited('0.6', '6'), 'invalid-state', 'unit length');
  refuses({ version: 2 }, 'later-version', 'version 2');
  refuses(edited('C8', 'Fly'), 'unknown-name', 'no clip "Fly"');
  refuses(edited('weight5', 'tail'), 'unknown-name', 'no joint or node "tail"');
  expect([animator.save(), matricesOf(instance)]).toEqual(before);
});
