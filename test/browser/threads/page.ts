import { blockCharacter, ModelInstance } from 'trihedron/animation';
import * as batch from 'trihedron/batch';
import { createPool } from 'trihedron/threads';
import { calls, makers, sameBits } from '../../threads/jobs.js';

/** The labels of the calls on which a pool and one thread differ, and how many messages the workers were sent. */
export async function compare() {
  let sent = 0;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    sent++;
    postMessage.call(this, message);
  };
  const pool = await createPool({ threads: 2 });
  const differing = [];
  for (const [label, name, create] of calls) {
    if (!sameBits(await pool[name](...create(makers(pool.arena))), Reflect.get(batch, name)(...create(makers()))))
      differing.push(label);
  }
  const instance = new ModelInstance(blockCharacter());
  const crowd = pool.createCrowd(instance.model, 2000);
  await crowd.pose(Array(2000).fill({ time: 0.3 }));
  instance.pose({ time: 0.3 });
  const { positions } = instance.meshes[0];
  if (!sameBits(crowd.meshes[0].positions.subarray(-positions.length), positions)) differing.push('crowd');
  await pool.close();
  return { differing, sent, calls: calls.length };
}

export const start = () =>
  createPool({ threads: 1 }).then(
    () => 'started',
    ({ message }) => message,
  );
