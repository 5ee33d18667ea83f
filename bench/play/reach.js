// A two-joint reach, against three.js's CCDIKSolver with just the iterations that bring it within a millimetre.
import { Bone, Skeleton, Vector3 } from 'three';
import { CCDIKSolver } from 'three/addons/animation/CCDIKSolver.js';
import { vec3 } from 'trihedron';
import { ModelInstance, reach } from 'trihedron/animation';
import { agree, formatRatio, formatTime, printTable, seededRandom } from '../harness.js';
import { timeInRounds } from './rounds.js';

const COUNT = 64;
const MILLIMETRE = 1e-3;
const MOST_ITERATIONS = 1000;

/** The instance's pose as three.js's bones, and a function that solves for one target from that pose. */
function threeLimb(instance, end) {
  const { nodes } = instance.model;
  const bones = [...nodes, null].map(() => new Bone());
  nodes.forEach(({ parent }, node) => {
    const { translation, rotation, scale } = instance.localTransform(node);
    bones[node].position.fromArray(translation);
    bones[node].quaternion.fromArray(rotation);
    bones[node].scale.fromArray(scale);
    bones[parent]?.add(bones[node]);
  });
  for (const bone of bones) if (!bone.parent) bone.updateMatrixWorld(true);
  const middle = nodes[end].parent;
  const links = [middle, nodes[middle].parent].map((index) => ({ index, posed: bones[index].quaternion.clone() }));
  const chain = { target: nodes.length, effector: end, links, iteration: 1 };
  const solver = new CCDIKSolver({ skeleton: new Skeleton(bones) }, [chain]);
  const place = new Vector3();
  return {
    reset(target) {
      for (const { index, posed } of links) bones[index].quaternion.copy(posed);
      bones[links[1].index].updateMatrixWorld(true);
      bones[chain.target].matrixWorld.setPosition(target[0], target[1], target[2]);
    },
    solve(iterations) {
      chain.iteration = iterations;
      solver.update();
    },
    place: () => place.setFromMatrixPosition(bones[end].matrixWorld).toArray(),
  };
}

function race(model, clip, name, pickTarget) {
  const instance = new ModelInstance(model);
  const layer = { clip, time: 0.2 };
  const end = model.nodes.findIndex((node) => node.name === name);
  const placeOf = (node) => vec3.load(instance.worldMatrix(node), 12);
  instance.pose(layer);
  const middle = model.nodes[end].parent;
  const [root, knee, tip] = [model.nodes[middle].parent, middle, end].map(placeOf);
  const length = vec3.distance(root, knee) + vec3.distance(knee, tip);
  const three = threeLimb(instance, end);

  const jobs = [];
  while (jobs.length < COUNT) {
    const target = pickTarget(root, tip, length);
    if (vec3.distance(target, root) > 0.95 * length) continue;
    instance.pose(layer);
    reach(instance, end, target);
    agree('reach', placeOf(end), target, 1e-9);
    three.reset(target);
    let iterations = 0;
    for (; vec3.distance(three.place(), target) > MILLIMETRE && iterations < MOST_ITERATIONS; iterations++)
      three.solve(1);
    if (iterations < MOST_ITERATIONS) jobs.push({ target, iterations });
  }

  // Each sets its two joints back to the clip's pose before it solves. That is timed alone too, and taken off.
  instance.pose(layer);
  const links = [middle, model.nodes[middle].parent].map((node) => ({
    node,
    posed: { rotation: instance.localTransform(node).rotation },
  }));
  const ours = (solves) => () => {
    for (const { target } of jobs) {
      for (const { node, posed } of links) instance.setJoint(node, posed);
      if (solves) reach(instance, end, target);
    }
  };
  const theirs = (solves) => () => {
    for (const { target, iterations } of jobs) {
      three.reset(target);
      if (solves) three.solve(iterations);
    }
  };
  const contenders = { ours: ours(true), ourReset: ours(false), theirs: theirs(true), theirReset: theirs(false) };
  const medianOf = timeInRounds(contenders);
  const ourTime = (times) => times.ours - times.ourReset;
  const theirTime = (times) => times.theirs - times.theirReset;
  return {
    reach: formatTime(medianOf(ourTime) / COUNT),
    CCDIKSolver: formatTime(medianOf(theirTime) / COUNT),
    'Its iterations': (jobs.reduce((sum, { iterations }) => sum + iterations, 0) / COUNT).toFixed(1),
    Ratio: formatRatio(medianOf((times) => theirTime(times) / ourTime(times))),
  };
}

export function raceReach({ name, model, clips, limbs }) {
  const random = seededRandom(3);
  const direction = () => vec3.normalize([random() - 0.5, random() - 0.5, random() - 0.5]);
  const targets = {
    anywhere: (root, _, length) => vec3.addScaled(root, direction(), length * (0.3 + 0.65 * random())),
    'a fifth of its length away': (_, tip, length) => vec3.addScaled(tip, direction(), length / 5),
  };
  const rows = [];
  for (const [limb, end] of Object.entries(limbs)) {
    for (const [where, pickTarget] of Object.entries(targets)) {
      rows.push({ Limb: limb, Target: where, ...race(model, clips.walk, end, pickTarget) });
    }
  }
  printTable(`Two joints of one of the ${name}, to within a millimetre`, rows);
}
