// Animator.update, against posing by layers that are already worked out.
import { mat4 } from 'trihedron';
import { Animator, ModelInstance } from 'trihedron/animation';
import { agree, formatRatio, formatTime, printTable } from '../harness.js';
import { timeInRounds } from './rounds.js';

const COUNT = 200;
const SECONDS = 1 / 60;

/** Each has what an animator plays, and the same as layers, with the `rate` at which each one's time runs. */
function jobsOf({ model, clips }) {
  const durationOf = (clip) => model.clips.find(({ name }) => name === clip).duration;
  const inStep = (first, second) => {
    const period = 0.75 * durationOf(first) + 0.25 * durationOf(second);
    const layerOf = (clip, weight) => ({ clip, weight, rate: durationOf(clip) / period });
    return [layerOf(first, 0.75), layerOf(second, 0.25)];
  };
  const gait = () => inStep(clips.walk, clips.run);
  const playGait = (animator) => animator.play({ [clips.idle]: 0, [clips.walk]: 1, [clips.run]: 5 }, { position: 2 });
  const step = (name) => [0.1, 0.4].map((time) => ({ time, name }));
  return {
    'one clip': { play: (animator) => animator.play(clips.run), layers: () => [{ clip: clips.run, rate: 1 }] },
    'a blend space': { play: playGait, layers: gait },
    'a blend space, a masked track and events': {
      options: { events: { [clips.walk]: step('step'), [clips.run]: step('step') } },
      play: (animator) => playGait(animator) && animator.play(clips.throw, { track: 'arms', mask: ['spine'] }),
      layers: () => [...gait(), { clip: clips.throw, mask: ['spine'], rate: 1 }],
    },
    'a fade': {
      play(animator) {
        // So slow that it stays half way while it is timed.
        const both = [animator.play(clips.walk), animator.play(clips.run, { fade: 2e12 })];
        animator.update(1e12);
        for (const playback of both) playback.time = 0;
      },
      layers: () => [clips.walk, clips.run].map((clip) => ({ clip, weight: 0.5, rate: 1 })),
    },
    'one clip that travels, with root motion': {
      options: { rootMotion: true },
      play: (animator) => animator.play(clips.travel),
      layers: () => [{ clip: clips.travel, rate: 1 }],
    },
    'a blend space that travels, with root motion': {
      options: { rootMotion: true },
      play: (animator) => animator.play({ [clips.travel]: 0, [clips.otherTravel]: 4 }, { position: 1 }),
      layers: () => inStep(clips.travel, clips.otherTravel),
    },
  };
}

function crowdsOf(model, { options, play, layers }) {
  const out = { events: [], motion: mat4.identity() };
  const matrices = model.skins.length > 0 ? new Float32Array(model.skins[0].joints.length * 16) : null;
  const read = (instance) => (matrices ? instance.jointMatrices(0, matrices) : instance.bounds());
  const members = Array.from({ length: COUNT }, (_, index) => {
    const [played, posed] = [new ModelInstance(model), new ModelInstance(model)];
    const animator = new Animator(played, options);
    play(animator);
    const start = index * 0.037;
    const { motion } = animator.update(start);
    const own = layers().map(({ clip, weight = 1, mask, rate }) => ({
      clip,
      time: start * rate,
      loop: true,
      weight,
      mask,
      rate,
    }));
    posed.pose(own);
    if (index < 8) {
      played.transform = motion;
      for (const node of model.skins[0]?.joints ?? model.nodes.keys())
        agree('joints', played.worldMatrix(node), posed.worldMatrix(node), 1e-6);
    }
    return { played, posed, animator, layers: own };
  });

  const update = (reads) => () => {
    for (const { animator, played } of members) {
      animator.update(SECONDS, out);
      if (reads) read(played);
    }
  };
  const pose = (reads) => () => {
    for (const { posed, layers } of members) {
      for (let index = 0; index < layers.length; index++) layers[index].time += layers[index].rate * SECONDS;
      posed.pose(layers);
      if (reads) read(posed);
    }
  };
  return { update: update(true), pose: pose(true), updateAlone: update(false), poseAlone: pose(false) };
}

export function raceUpdate(subject) {
  const rows = [];
  for (const [label, job] of Object.entries(jobsOf(subject))) {
    const medianOf = timeInRounds(crowdsOf(subject.model, job));
    const each = (name) => formatTime(medianOf((times) => times[name]) / COUNT);
    rows.push({
      Playing: label,
      update: each('update'),
      pose: each('pose'),
      Cost: formatRatio(medianOf((times) => times.update / times.pose)),
      'update, not read': each('updateAlone'),
      'pose, not read': each('poseAlone'),
    });
  }
  printTable(`A frame of each of ${COUNT} ${subject.name}, with its joint matrices read`, rows);
}
