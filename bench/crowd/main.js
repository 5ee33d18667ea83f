// Usage: node --expose-gc bench/crowd/main.js [posing|frames|sizes] [subject]. A frame of a crowd on one thread.
import * as animation from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { hasReference } from '../../scripts/reference.js';
import { agree, formatRatio, formatTime, printTable, time } from '../harness.js';
import { importRelease } from '../release.js';
import { aimShots, createCrowd } from './crowd.js';
import { createInstancedCrowd } from './instanced-crowd.js';
import { readSubjects } from './subject.js';
import { createThreeCrowd } from './three-crowd.js';
import { createCaster } from './three-rays.js';

// A second copy of the module, so that neither build's calls are compiled for both.
const { createCrowd: createReleasedCrowd } = await import('./crowd.js?release');
const release = { ...(await importRelease('animation')), ...(await importRelease('gltf')) };
const shots = aimShots(100);
const joined = (arrays) => arrays.flatMap((array) => Array.from(array));

const animate = (crowd, now) => crowd.animate(now);
const posed = (read) => (crowd, now) => {
  crowd.pose(now);
  return read(crowd);
};
const skin = posed((crowd) => crowd.skin());
const light = posed((crowd) => crowd.light());
const cast = posed((crowd) => crowd.cast(shots));

/** Times a job for each crowd. Each call is the next frame, so that nothing is kept from the last. */
function race(frame, crowds, options) {
  const play =
    (crowd, now = 0) =>
    () => {
      now += 1 / 60;
      return frame(crowd, now);
    };
  return time(Object.fromEntries(Object.entries(crowds).map(([name, crowd]) => [name, play(crowd)])), options);
}

const against = (times, name, scale = 1) =>
  name in times ? `${formatTime(times[name] / scale)} (${formatRatio(times[name] / times.ours)})` : '';

async function createBoth(subject, count, clipCount) {
  subject.model ??= await loadModel(subject.bytes);
  subject.releasedModel ??= await release.loadModel(subject.bytes);
  return {
    ours: createCrowd(animation, subject.model, subject, count, clipCount),
    released: createReleasedCrowd(release, subject.releasedModel, subject, count, clipCount),
  };
}

async function racePosing(subject) {
  const count = 1000;
  const rows = [];
  for (const [index, Clips] of ['one', 'two', 'two, and a masked third'].entries()) {
    const { ours, released } = await createBoth(subject, count, index + 1);
    const three = await createThreeCrowd(subject, count, index + 1);
    const untrimmed = await createThreeCrowd(subject, count, index + 1, false);
    const instanced = await createInstancedCrowd(subject, count, index + 1);
    // The first hundred, since floats lose digits further out.
    const [actual, ...expected] = [
      ours.animate(0.31),
      released.animate(0.31),
      three.animate(0.31),
      untrimmed.animate(0.31),
      instanced.palettes(0.31),
    ];
    for (const palettes of expected)
      agree('joint matrices', joined(actual.slice(0, 100)), joined(palettes.slice(0, 100)), 1e-4);
    const times = await race(animate, { ours, three, untrimmed, instanced, released }, { rounds: 5, samples: 3 });
    rows.push({
      Clips,
      Trihedron: formatTime(times.ours / count),
      'three.js': against(times, 'three', count),
      'three.js, every track': against(times, 'untrimmed', count),
      '@three.ez/instanced-mesh': against(times, 'instanced', count),
      Release: against(times, 'released', count),
    });
  }
  printTable(`Joint matrices for each of 1,000 ${subject.name}`, rows);
}

async function raceFrames(subject) {
  const { ours, released } = await createBoth(subject, 100, 1);
  const three = await createThreeCrowd(subject, 100);
  three.pose(0);
  three.cast = createCaster(three);

  const read = ({ instances }, attribute) => instances.flatMap(({ meshes }) => meshes.map((mesh) => mesh[attribute]));
  const [distances, ...expected] = [ours, released, three].map((crowd) => cast(crowd, 0.31));
  for (const others of expected) agree('hits', distances, others, 1e-4);
  agree('normals', joined(read(ours, 'normals')), joined(read(released, 'normals')), 1e-5);
  // The libraries list a character's meshes in different orders.
  const bySize = (arrays) => joined(arrays.toSorted((a, b) => a.length - b.length || a[0] - b[0]));
  const positions = bySize(read(ours, 'positions'));
  agree('positions', positions, bySize(three.skin()), 1e-4);

  const rows = [];
  for (const [Job, frame, peers] of [
    ['pose, and read positions', skin, { three }],
    ['pose, and read positions and normals', light, {}],
    [`pose, and cast ${shots.length} rays`, cast, { three }],
  ]) {
    const times = await race(frame, { ours, released, ...peers }, { rounds: 5, samples: 2 });
    rows.push({
      Job,
      Trihedron: formatTime(times.ours),
      'three.js': against(times, 'three'),
      Release: against(times, 'released'),
    });
  }
  const size = `${(positions.length / 3).toLocaleString('en')} vertices, ${distances.filter(Number.isFinite).length} of the rays hit`;
  printTable(`A frame of 100 ${subject.name} (${size})`, rows);
}

function bytesInUse() {
  // The second collection waits for the first to free its buffers.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function raceSizes(subject) {
  const jobs = { 'joint matrices': animate, positions: skin, [`${shots.length} rays`]: cast };
  // What the instances share is made here, and counted with no crowd.
  const first = await createBoth(subject, 100, 1);
  for (const crowd of Object.values(first)) for (const frame of Object.values(jobs)) frame(crowd, 0);
  const large = {};
  const bytes = {};
  for (const [name, create, library, model] of [
    ['ours', createCrowd, animation, subject.model],
    ['released', createReleasedCrowd, release, subject.releasedModel],
  ]) {
    const before = bytesInUse();
    large[name] = create(library, model, subject, 1000);
    for (const frame of [animate, cast]) frame(large[name], 0);
    bytes[name] = `${((bytesInUse() - before) / 1e6).toFixed(1)} kB`;
  }

  const rows = [];
  for (const [Job, frame] of Object.entries(jobs)) {
    const times = await race(frame, { ours: first.ours, large: large.ours });
    rows.push({ Job, '100 of them': formatTime(times.ours), '1,000': against(times, 'large') });
  }
  printTable(`Ten times the ${subject.name}`, rows);
  console.log(`\nAn instance that is posed and shot at keeps ${bytes.ours}, and ${bytes.released} in the release.`);
}

if (!hasReference) console.log('\nThe reference models are absent, so the crowd is of block characters.');
const [, , table = '', name = ''] = process.argv;
const subjects = (await readSubjects()).filter((subject) => subject.name.includes(name));
if ('posing'.includes(table)) for (const subject of subjects) await racePosing(subject);
if ('frames'.includes(table)) for (const subject of subjects) await raceFrames(subject);
if ('sizes'.includes(table)) await raceSizes(subjects[0]);
