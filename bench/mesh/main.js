// Usage: node bench/mesh/main.js [filter]. A tree over 100,000 triangles, against three-mesh-bvh.
import { DoubleSide, Ray, TorusKnotGeometry, Vector3 } from 'three';
import { AVERAGE, CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import { Bvh } from 'trihedron/mesh';
import { agree, fastest, formatRatio, formatTime, printTable, seededRandom, time } from '../harness.js';

const QUERIES = 10_000;
const strategies = { CENTER, AVERAGE, SAH };

const knot = new TorusKnotGeometry(1, 0.3, 1000, 50);
knot.deleteAttribute('normal');
knot.deleteAttribute('uv');
const meshOf = (geometry) => ({ positions: geometry.attributes.position.array, indices: geometry.index.array });

// From all round the knot toward points within its bounds, in no order: some rays miss, and none follows the last.
const random = seededRandom();
const within = (x, y, z) => new Vector3((random() * 2 - 1) * x, (random() * 2 - 1) * y, (random() * 2 - 1) * z);
const peerRays = Array.from({ length: QUERIES }, () => {
  const origin = within(1, 1, 1).setLength(5);
  return new Ray(origin, within(1.5, 1.5, 0.7).sub(origin).normalize());
});
const plain = ({ x, y, z }) => [x, y, z];
const rays = peerRays.map((ray) => ({ origin: plain(ray.origin), direction: plain(ray.direction) }));

const mesh = meshOf(knot.clone());
const tree = new Bvh(mesh);
// The peer reorders a geometry's indices, so each of its trees has its own.
const peers = mapValues(strategies, (strategy) => new MeshBVH(knot.clone(), { strategy }));

function mapValues(record, change) {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

const distances = new Float64Array(QUERIES);

function cast(bvh) {
  for (let index = 0; index < QUERIES; index++) distances[index] = bvh.raycast(rays[index])?.distance ?? Infinity;
  return distances;
}

function peerCast(peer) {
  for (let index = 0; index < QUERIES; index++) {
    distances[index] = peer.raycastFirst(peerRays[index], DoubleSide)?.distance ?? Infinity;
  }
  return distances;
}

function compareHits(label, bvh, peer) {
  const ours = cast(bvh).slice();
  if (ours.filter(Number.isFinite).length < QUERIES / 2) throw new Error(`${label}: most of the rays miss`);
  agree(label, ours, peerCast(peer), 1e-9);
}

/** A row for `ours` against whichever strategy is quickest at this job. */
async function race(job, each, ours, theirs) {
  const times = await time({ ours, ...theirs });
  const peer = fastest(times, Object.keys(theirs));
  return {
    Job: job,
    Trihedron: formatTime(times.ours / each),
    'three-mesh-bvh': `${formatTime(times[peer] / each)} (${peer})`,
    Ratio: formatRatio(times[peer] / times.ours),
  };
}

const jobs = {
  cast() {
    for (const peer of Object.values(peers)) compareHits('cast', tree, peer);
    const theirs = mapValues(peers, (peer) => () => peerCast(peer));
    return race('cast a ray', QUERIES, () => cast(tree), theirs);
  },

  closest() {
    const peerPoints = Array.from({ length: QUERIES / 10 }, () => within(1.8, 1.8, 0.8));
    const points = peerPoints.map(plain);
    const target = {};
    const ours = () => points.map((point) => tree.closestPoint(point).distance);
    const theirs = mapValues(
      peers,
      (peer) => () => peerPoints.map((p) => peer.closestPointToPoint(p, target).distance),
    );
    for (const contender of Object.values(theirs)) agree('closest', ours(), contender(), 1e-9);
    return race('find a closest point', points.length, ours, theirs);
  },

  async refit() {
    for (const { positions } of [mesh, ...Object.values(peers).map((peer) => meshOf(peer.geometry))]) {
      for (let at = 0; at < positions.length; at += 3) positions[at + 2] += 0.2 * Math.sin(3 * positions[at]);
    }
    const theirs = mapValues(peers, (peer) => () => peer.refit());
    const row = await race('refit', 1, () => tree.refit(), theirs);
    for (const peer of Object.values(peers)) compareHits('refit', tree, peer);
    return row;
  },

  build() {
    const source = meshOf(knot);
    const geometry = knot.clone();
    // Restoring the order takes microseconds, and keeps the peer from building on triangles that it has sorted.
    const theirs = mapValues(strategies, (strategy) => () => {
      geometry.index.array.set(source.indices);
      return new MeshBVH(geometry, { strategy, setBoundingBox: false });
    });
    compareHits('build', new Bvh(source), theirs.CENTER());
    return race('build', 1, () => new Bvh(source).dispose(), theirs);
  },
};

const rows = [];
for (const [name, job] of Object.entries(jobs)) if (name.includes(process.argv[2] ?? '')) rows.push(await job());
printTable('A mesh of 100,000 triangles', rows);
