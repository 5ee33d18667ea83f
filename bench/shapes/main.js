// Usage: node bench/shapes/main.js [filter]. Sweeps and overlaps in the reference level, against Rapier and three-mesh-bvh.
import { Box3, BufferAttribute, BufferGeometry, Line3, Sphere, Vector3 } from 'three';
import { AVERAGE, CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import { vec3 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';
import { hasReference } from '../../scripts/reference.js';
import { fastest, formatRatio, formatTime, printTable, seededRandom, time } from '../harness.js';
import { loadArena, PLAYER, playerAt, randomStep, standingPlaces } from './arena.js';
import { RAPIER, UPRIGHT, vector, worldOf } from './rapier.js';

if (!hasReference) {
  console.log('The shapes need the reference level.');
  process.exit();
}

const QUERIES = 1000;
const { mesh, bounds } = await loadArena();
const tree = new Bvh(mesh);
const random = seededRandom();
const places = standingPlaces(tree, bounds, QUERIES, random);

/** Throws unless each peer gives our answer to 99 queries in 100. The reference tests hold ours to brute force. */
function compare(job, expected, peers, tolerance) {
  for (const [name, peer] of Object.entries(peers)) {
    const apart = peer().filter((answer, index) => !(Math.abs(answer - expected[index]) <= tolerance)).length;
    if (apart > QUERIES / 100) throw new Error(`${job}: ${name} differs on ${apart} of ${QUERIES} queries`);
  }
}

async function race(job, found, peer, ours, theirs) {
  const times = await time({ ours, ...theirs }, { milliseconds: 60, samples: 3 });
  const best = fastest(times, Object.keys(theirs));
  return {
    Job: job,
    Finds: found,
    Trihedron: formatTime(times.ours / QUERIES),
    Peer: `${formatTime(times[best] / QUERIES)} (${peer}, ${best})`,
    Ratio: formatRatio(times[best] / times.ours),
  };
}

function sweeps(job, length) {
  const { world, collider } = worldOf(mesh);
  const players = places.map(playerAt);
  const steps = places.map(() => randomStep(random, length));
  const [middles, velocities] = [places.map(vector), steps.map(vector)];
  const capsule = new RAPIER.Capsule(PLAYER.halfHeight, PLAYER.radius);
  const still = vector([0, 0, 0]);
  const each = (distanceOf) => () => {
    const distances = new Float64Array(QUERIES);
    for (let index = 0; index < QUERIES; index++) distances[index] = distanceOf(index);
    return distances;
  };
  const ours = each((index) => tree.sweep(players[index], steps[index])?.distance ?? length);
  const travel = (hit) => (hit?.time_of_impact ?? 1) * length;
  const theirs = {
    World: each((index) => travel(world.castShape(middles[index], UPRIGHT, velocities[index], capsule, 0, 1, true))),
    Collider: each((index) =>
      travel(collider.castShape(still, capsule, middles[index], UPRIGHT, velocities[index], 0, 1, true)),
    ),
  };
  // Rapier iterates in singles, and errs most on a glancing touch.
  const expected = ours();
  compare(job, expected, theirs, 0.01);
  const stopped = expected.filter((distance) => distance < length).length;
  return race(job, `${Math.round((100 * stopped) / QUERIES)}% stopped`, 'Rapier', ours, theirs);
}

let peerTrees;

/** The peer lists only the triangles' numbers, unless `contacts` asks a sphere for points, normals and depths in order. */
function overlaps(job, shapes, contacts = false) {
  peerTrees ??= Object.entries({ CENTER, AVERAGE, SAH }).map(([name, strategy]) => {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(mesh.positions, 3));
    return [name, new MeshBVH(geometry.setIndex(new BufferAttribute(mesh.indices.slice(), 1)), { strategy })];
  });
  const sphere = new Sphere();
  const segment = new Line3();
  const box = new Box3();
  const point = new Vector3();
  let touched;
  const onSphere = {
    intersectsBounds: (bounds) => sphere.intersectsBox(bounds),
    intersectsTriangle(triangle, index) {
      if (!sphere.containsPoint(triangle.closestPointToPoint(sphere.center, point))) return;
      if (!contacts) return void touched.push(index);
      const normal = new Vector3().subVectors(sphere.center, point);
      const gap = normal.length();
      touched.push({ index, point: point.clone(), normal: normal.divideScalar(gap), depth: sphere.radius - gap });
    },
  };
  const onCapsule = {
    intersectsBounds: (bounds) => box.intersectsBox(bounds),
    intersectsTriangle(triangle, index) {
      if (triangle.closestPointToSegment(segment) <= sphere.radius) touched.push(index);
    },
  };
  const peerCount = (peer, { center, start, end, radius }) => {
    touched = [];
    sphere.radius = radius;
    if (center) {
      sphere.center.fromArray(center);
    } else {
      box.makeEmpty().expandByPoint(segment.start.fromArray(start)).expandByPoint(segment.end.fromArray(end));
      box.expandByScalar(radius);
    }
    peer.shapecast(center ? onSphere : onCapsule);
    if (contacts) touched.sort((a, b) => b.depth - a.depth);
    return touched.length;
  };
  const ours = () => shapes.map((shape) => tree.overlap(shape).length);
  const theirs = Object.fromEntries(
    peerTrees.map(([name, peer]) => [name, () => shapes.map((shape) => peerCount(peer, shape))]),
  );
  // three.js misjudges some of the level's triangles that have no area.
  compare(job, ours(), theirs, 0);
  const mean = ours().reduce((sum, count) => sum + count) / QUERIES;
  return race(job, `${mean.toFixed(1)} triangles`, 'three-mesh-bvh', ours, theirs);
}

const lowered = (drop) => places.map((place) => vec3.add(place, [0, -drop, 0]));
const spheres = (radius) => lowered(0.6).map((center) => ({ center, radius }));
const blade = (start) => ({ start, end: vec3.add(vec3.add(start, randomStep(random, 1.2)), [0, -1, 0]), radius: 0.05 });
const jobs = {
  'sweep a capsule by 0.2': (job) => sweeps(job, 0.2),
  'sweep a capsule by 5': (job) => sweeps(job, 5),
  'overlap a sphere of radius 0.5': (job) => overlaps(job, spheres(0.5)),
  'overlap a sphere of radius 1': (job) => overlaps(job, spheres(1)),
  'overlap a sphere of radius 3': (job) => overlaps(job, spheres(3)),
  'overlap a sphere of radius 3, the peer making contacts too': (job) => overlaps(job, spheres(3), true),
  "overlap a player's capsule": (job) => overlaps(job, lowered(0.1).map(playerAt)),
  "overlap a blade's capsule": (job) => overlaps(job, places.map(blade)),
};

const rows = [];
for (const [job, run] of Object.entries(jobs)) if (job.includes(process.argv[2] ?? '')) rows.push(await run(job));
printTable(`A level of ${(mesh.indices.length / 3).toLocaleString('en')} triangles`, rows);
