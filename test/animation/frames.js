// Prints the bytes that each kind of frame allocates, in the built package.
import { mat4, quat } from 'trihedron';
import { createModel, ModelInstance, Pose } from 'trihedron/animation';
import { variedParts } from './release-cases.js';

const model = createModel(variedParts(1));
const instance = new ModelInstance(model);
const [saved, reference] = [new Pose(model), new Pose(model)];
// An engine allocates to read a fraction from a record by its key, or from objects of more than four shapes.
const plain = [0, 1, 2].map((clip) => ({
  clip,
  time: 0.5,
  loop: true,
  weight: 0.5,
  mask: clip === 2 ? ['n3'] : undefined,
}));
const whole = [
  { pose: saved, weight: 0.3 },
  { layers: plain, mask: { n0: 1, n1: 0 } },
  { clip: 1, time: 0.25, additive: true, reference },
];
const [joints, matrix, box, parts] = [
  instance.jointMatrices(0),
  mat4.identity(),
  instance.bounds(),
  instance.localTransform(0),
];
const [turn, inWorld, weights] = [{ rotation: quat.fromAxisAngle([0, 1, 0], 1) }, { space: 'world' }, [0.5, 0.25, 0]];
const kept = [];

function pose(layers) {
  plain[0].time += 0.01;
  instance.pose(layers);
}

const jobs = {
  control: () => kept.splice(0, 1, [plain[0].time]),
  clip() {
    pose(plain[0]);
    instance.jointMatrices(0, joints);
  },
  blend() {
    instance.transform = matrix;
    pose(plain);
    instance.jointMatrices(0, joints);
  },
  poses() {
    pose(whole);
    instance.savePose(saved);
  },
  joints() {
    pose(plain);
    instance.setJoint('n9', turn, inWorld);
    instance.setMorphWeights('strip', weights);
    instance.localTransform('n9', parts);
    instance.worldMatrix('n4', matrix);
  },
  meshes() {
    pose(plain);
    const [mesh] = instance.meshes;
    kept[0] = mesh.positions && mesh.normals && mesh.tangents && mesh.indices && mesh.morphWeights;
    instance.bounds(box);
  },
};

function bytesEach(job) {
  const FRAMES = 5000;
  const rounds = Array.from({ length: 6 }, () => {
    globalThis.gc({ type: 'minor' });
    const before = process.memoryUsage().heapUsed;
    for (let frame = 0; frame < FRAMES; frame++) job();
    return (process.memoryUsage().heapUsed - before) / FRAMES;
  });
  // The first rounds run in the interpreter, which allocates for every double.
  return Math.min(...rounds.slice(3).map(Math.abs));
}

console.log(JSON.stringify(Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, bytesEach(job)]))));
