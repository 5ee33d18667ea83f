// Usage: node --expose-gc bench/crowd/main.js [filter]. A frame of a crowd on one thread, against three.js.
import { loadModel } from 'trihedron/gltf';
import { hasReference } from '../../scripts/reference.js';
import { agree, formatRatio, formatTime, printTable, time } from '../harness.js';
import { aimShots, createCrowd } from './crowd.js';
import { readSubject } from './subject.js';
import { createThreeCrowd } from './three-crowd.js';

const wanted = (name) => name.includes(process.argv[2] ?? '');
const subject = await readSubject();
if (!hasReference) console.log('\nThe reference models are absent, so the crowd is of block characters, not knights.');
const model = await loadModel(subject.bytes);
const shots = aimShots(100);

const joined = (arrays) => arrays.flatMap((array) => Array.from(array));
const jobs = {
  animate: { label: 'animate', frame: (crowd, now) => crowd.animate(now) },
  skin: {
    label: 'animate and skin',
    frame(crowd, now) {
      crowd.pose(now);
      return crowd.skin();
    },
  },
  rays: {
    label: `animate and cast ${shots.length} rays`,
    frame(crowd, now) {
      crowd.pose(now);
      return crowd.cast(shots);
    },
  },
};

/** Each call is the next frame, so that nothing is kept from the last. */
function play({ frame }, crowd) {
  let now = 0;
  return () => {
    now += 1 / 60;
    return frame(crowd, now);
  };
}

function compare(ours, theirs) {
  const both = (job) => [ours, theirs].map((crowd) => job.frame(crowd, 0.31));
  agree('joint matrices', ...both(jobs.animate).map(joined), 1e-4);

  // The libraries list a character's meshes in different orders.
  const bySize = (arrays) => joined(arrays.toSorted((a, b) => a.length - b.length || a[0] - b[0]));
  const positions = ours.instances.flatMap(({ meshes }) => meshes.map((mesh) => mesh.positions));
  agree('positions', bySize(positions), bySize(theirs.skin()), 1e-4);

  const [distances, expected] = both(jobs.rays);
  agree('hits', distances, expected, 1e-4);
  return { vertices: joined(positions).length / 3, hits: distances.filter(Number.isFinite).length };
}

async function raceThree() {
  const ours = createCrowd(model, subject.clip, 100);
  const theirs = await createThreeCrowd(subject, 100);
  const { vertices, hits } = compare(ours, theirs);
  const rows = [];
  for (const [name, job] of Object.entries(jobs)) {
    if (!wanted(`three-${name}`)) continue;
    const times = await time({ ours: play(job, ours), theirs: play(job, theirs) }, { samples: 3 });
    rows.push({
      Job: job.label,
      Trihedron: formatTime(times.ours),
      'three.js': formatTime(times.theirs),
      Ratio: formatRatio(times.theirs / times.ours),
    });
  }
  const size = `${vertices.toLocaleString('en')} vertices, ${hits} of the rays hit`;
  printTable(`A frame of 100 ${subject.name} (${size})`, rows);
}

function bytesInUse() {
  // The second collection waits for the first to free its buffers.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function raceSizes() {
  const build = (count) => {
    const crowd = createCrowd(model, subject.clip, count);
    for (const { frame } of Object.values(jobs)) frame(crowd, 0);
    return crowd;
  };
  // What the instances share is made here, and counted with neither crowd.
  const first = build(100);
  const [small, large] = [100, 1000].map((count) => {
    const before = bytesInUse();
    return { crowd: build(count), bytes: bytesInUse() - before };
  });
  first.pose(0);

  const row = (Job, few, many, format) => ({
    Job,
    '100 of them': format(few),
    '1,000': format(many),
    Ratio: formatRatio(many / few),
  });
  const rows = [];
  for (const job of Object.values(jobs)) {
    const times = await time({ small: play(job, small.crowd), large: play(job, large.crowd) });
    rows.push(row(job.label, times.small, times.large, formatTime));
  }
  rows.push(
    row('memory, with every vertex kept', small.bytes, large.bytes, (bytes) => `${(bytes / 1e6).toFixed(2)} MB`),
  );
  printTable(`Ten times the ${subject.name}`, rows);
}

if (Object.keys(jobs).some((name) => wanted(`three-${name}`))) await raceThree();
if (wanted('sizes')) await raceSizes();
