// Usage: node bench/retarget/main.js. A minute of motion capture, against three.js's retargetClip.
import { execFileSync } from 'node:child_process';
import { AnimationMixer, Bone, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { retargetClip } from 'three/addons/utils/SkeletonUtils.js';
import { createModel, ModelInstance } from 'trihedron/animation';
import { parseMocap, retarget } from 'trihedron/retarget';
import { agree, formatRatio, formatTime, printTable, time } from '../harness.js';
import { captureText, skeleton } from './capture.js';

const SCALE = 0.01;

function characterOf(joints) {
  const indexOf = (name) => joints.findIndex((joint) => joint[0] === name);
  return createModel({
    nodes: joints.map(([name, parent, translation]) => ({ name, parent: indexOf(parent), translation })),
  });
}

function peerCharacterOf(joints) {
  const mesh = new SkinnedMesh();
  const bones = joints.map(([name, parent, offset]) => {
    const bone = Object.assign(new Bone(), { name });
    bone.position.fromArray(offset);
    (parent ? mesh.getObjectByName(parent) : mesh).add(bone);
    return bone;
  });
  mesh.updateMatrixWorld(true);
  mesh.bind(new Skeleton(bones));
  return mesh;
}

/** The two rigs rest alike and the peer is given the map, since only then is its answer right. */
async function race(sourceFingers, targetFingers, rate, rounds = 2) {
  const [from, to] = [skeleton({ fingers: sourceFingers }), skeleton({ fingers: targetFingers, scale: SCALE })];
  const text = captureText(from, 60, rate);
  const [source, target] = [parseMocap(text), characterOf(to)];
  const [loaded, mesh] = [new BVHLoader().parse(text), peerCharacterOf(to)];
  const names = Object.fromEntries(from.map(([name]) => [name, name]));
  const contenders = {
    // New models each time, so that finding the humanoids and compiling the clip are timed too.
    own: () => {
      const fresh = createModel(source);
      const result = retarget(createModel(target), fresh);
      fresh.dispose();
      return result;
    },
    peer: () => retargetClip(mesh, loaded.skeleton, loaded.clip, { names, hip: 'Hips', scale: SCALE }),
  };

  const instance = new ModelInstance(contenders.own());
  instance.pose({ time: 0.25 });
  const mixer = new AnimationMixer(mesh);
  mixer.clipAction(contenders.peer()).play();
  mixer.update(0.25);
  const ends = ['Head', 'LeftHand', 'RightFoot'];
  const reach = (pointOf) => ends.flatMap((name) => pointOf(name).sub(pointOf('Hips')).toArray());
  const reached = reach((name) => new Vector3().fromArray(instance.worldMatrix(name), 12));
  agree(
    'the pose',
    reached,
    reach((name) => mesh.getObjectByName(name).getWorldPosition(new Vector3())),
    0.03,
  );
  mixer.stopAllAction();

  const { own, peer } = await time(contenders, { rounds, milliseconds: 1, samples: 1 });
  return {
    Joints: `${from.length} on ${to.length}`,
    'Frames a second': rate,
    Trihedron: formatTime(own),
    retargetClip: formatTime(peer),
    Faster: formatRatio(peer / own),
  };
}

/** Run in a process of its own for each length, since a process's peak of memory never falls. */
function grow(minutes) {
  const source = parseMocap(captureText(skeleton(), 60, 120));
  const [{ channels }] = source.clips;
  const times = Float32Array.from({ length: minutes * 7200 }, (_, frame) => frame / 120);
  const repeated = channels.map((channel) => {
    const length = (channel.values.length / channel.times.length) * 7200;
    return {
      ...channel,
      times,
      values: new Float32Array(minutes * length).map((_, at) => channel.values[at % length]),
    };
  });
  const [long, target] = [
    createModel({ ...source, clips: [{ channels: repeated }] }),
    characterOf(skeleton({ scale: SCALE })),
  ];
  retarget(target, source);
  const start = process.cpuUsage();
  retarget(target, long);
  const { user, system } = process.cpuUsage(start);
  return { frames: times.length, nanoseconds: 1000 * (user + system), bytes: 1024 * process.resourceUsage().maxRSS };
}

if (process.argv[2]) {
  console.log(JSON.stringify(grow(Number(process.argv[2]))));
} else {
  printTable('A minute of motion capture', [
    await race(false, true, 120),
    await race(true, true, 60),
    await race(false, false, 30, 6),
  ]);
  const runs = [1, 4, 16].map((minutes) =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, String(minutes)])),
  );
  const rows = runs.map(({ frames, nanoseconds, bytes }, index) => ({
    Frames: frames,
    'Time a frame': formatTime(nanoseconds / frames),
    "The process's peak": `${Math.round(bytes / 1e6)} MB`,
    'Bytes for each frame more':
      index === 0 ? '' : Math.round((bytes - runs[index - 1].bytes) / (frames - runs[index - 1].frames)),
  }));
  printTable('Growth, for 22 joints at 120 frames a second', rows);
}
