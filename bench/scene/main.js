// Usage: node bench/scene/main.js [filter]. A server's tick with a SceneIndex, against scans of the last release.
import { mat4, quat, vec3 } from 'trihedron';
import * as animation from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { SceneIndex } from 'trihedron/scene';
import { readSubject } from '../crowd/subject.js';
import { agree, formatRatio, formatTime, printTable, seededRandom, time } from '../harness.js';
import { importRelease, RELEASE } from '../release.js';

const TICK = 1 / 60;
const SPACING = 3;

const subject = await readSubject();
const ours = { ...animation, model: await loadModel(subject.bytes) };
const release = {
  ...(await importRelease('animation')),
  model: await (await importRelease('gltf')).loadModel(subject.bytes),
};

const plays = {
  clip: (time) => ({ clip: subject.clip, time, loop: true }),
  blend: (time) => [
    { clip: subject.clip, time, loop: true, weight: 0.75 },
    { clip: 0, time, loop: true, weight: 0.25 },
  ],
};

/** A square of characters, each of which plays from its own phase and, if it `walks`, goes to and fro. */
function createCrowd({ ModelInstance, model }, { count, play, walks }) {
  const side = Math.ceil(Math.sqrt(count));
  const instances = Array.from({ length: count }, () => new ModelInstance(model));
  const matrices = instances.map((_, index) => mat4.compose({ rotation: quat.fromAxisAngle([0, 1, 0], index * 0.7) }));
  const place = (index, now) => {
    matrices[index][12] = (index % side) * SPACING + Math.sin(now + index);
    matrices[index][14] = Math.floor(index / side) * SPACING;
    instances[index].transform = matrices[index];
  };
  for (let index = 0; index < count; index++) place(index, 0);
  const pose = (now) => {
    for (let index = 0; index < count; index++) {
      if (walks) place(index, now);
      instances[index].pose(play(now + index * 0.037));
    }
  };
  return { instances, pose };
}

/** Shots from head height anywhere in the square, each at a spot within 30 of it, and so through the ranks between. */
function aimShots(count, crowdSize) {
  const random = seededRandom();
  const width = Math.sqrt(crowdSize) * SPACING;
  const nearby = (at) => Math.min(Math.max(at + (random() - 0.5) * 60, random() * SPACING), width - random() * SPACING);
  return Array.from({ length: count }, () => {
    const origin = [random() * width, 2.6, random() * width];
    const target = [nearby(origin[0]), 0.2 + random() * 1.6, nearby(origin[2])];
    return { origin, direction: vec3.normalize(vec3.subtract(target, origin)) };
  });
}

const distanceOf = (hit) => hit?.distance ?? Infinity;

function withIndex(job, shots) {
  const crowd = createCrowd(ours, job);
  const scene = new SceneIndex({ history: job.lag ? 0.25 : 0 });
  for (const instance of crowd.instances) scene.add(instance);
  let tick = 0;
  const advance = () => {
    crowd.pose(++tick * TICK);
    scene.update(tick * TICK);
  };
  if (job.lag) while (tick < 20) advance();
  return () => {
    advance();
    return shots.map((ray, shot) => distanceOf(scene.raycast(ray, { time: tick * TICK - (job.lag?.(shot) ?? 0) })));
  };
}

function withScans(job, shots) {
  const crowd = createCrowd(release, job);
  let tick = job.lag ? 20 : 0;
  return () => {
    crowd.pose(++tick * TICK);
    return shots.map((ray, shot) => {
      if (job.lag) crowd.pose(tick * TICK - job.lag(shot));
      return distanceOf(release.raycastInstances(crowd.instances, ray));
    });
  };
}

const crowd = { count: 10_000, shots: 1000, play: plays.clip };
const players = { count: 64, shots: 16, play: plays.clip, walks: true, lag: () => 0.2 };
const jobs = {
  crowd: { ...crowd, label: `pose 10,000 ${subject.name}, update, and cast 1,000 rays` },
  'crowd-blend': { ...crowd, play: plays.blend, walks: true, label: '… each on the move, in a blend of two clips' },
  rewind: { ...players, label: 'a tick of 64 players, with 16 shots rewound by 200 ms' },
  'rewind-blend': { ...players, play: plays.blend, label: '… each in a blend of two clips' },
  'rewind-between': {
    ...players,
    lag: (shot) => 0.05 + shot * 0.0113,
    label: '… each shot by its own lag, between two ticks',
  },
};

/** Between ticks a blend of two poses is near the clip's own pose, so a few shots may meet another part. */
function compare(name, actual, expected) {
  if (name !== 'rewind-between') return agree(name, actual, expected, 1e-4);
  const apart = actual.filter(
    (distance, shot) => distance !== expected[shot] && !(Math.abs(distance - expected[shot]) < 0.05),
  );
  agree(`${name}: shots that differ`, [apart.length], [0], 1);
}

const rows = [];
for (const [name, job] of Object.entries(jobs)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  const shots = aimShots(job.shots, job.count);
  const contenders = {
    index: withIndex(job, shots),
    release: withScans(job, shots),
  };
  const distances = contenders.index();
  compare(name, distances, contenders.release());
  // The first ticks compile the code, and survey the clip.
  for (let tick = 0; tick < 5; tick++) contenders.index();
  const times = await time(contenders, { rounds: 2, samples: 2 });
  rows.push({
    Job: job.label,
    Hits: `${distances.filter(Number.isFinite).length} of ${shots.length}`,
    SceneIndex: formatTime(times.index),
    [`Scans of ${RELEASE}`]: formatTime(times.release),
    Ratio: formatRatio(times.release / times.index),
  });
}
printTable('A tick of a server', rows);
