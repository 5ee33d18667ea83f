// A server that makes a thing, uses it, lets it go and yields, round after round. It never forces a collection.
// Usage: node bench/memory/server.js kind dispose|forget rounds. It prints the most resident bytes in each third.
import { setImmediate } from 'node:timers/promises';
import { createModel, ModelInstance } from 'trihedron/animation';
import { Bvh } from 'trihedron/mesh';
import { createPool } from 'trihedron/threads';

/** 3.6 MB of vertices. */
const positions = new Float32Array(900_000).map((_, at) => Math.sin(at));
const indices = new Uint32Array(3000).map((_, at) => at);
const newModel = () => createModel({ nodes: [{ meshes: [0] }], meshes: [{ attributes: { positions }, indices }] });
let crowdPool;

/** Each gives what `dispose` is called on. */
const kinds = {
  trees: () => new Bvh({ positions, indices }),
  models() {
    const instance = new ModelInstance(newModel());
    instance.bounds();
    return instance.model;
  },
  async crowds() {
    crowdPool ??= await createPool({ threads: 2 });
    const crowd = crowdPool.createCrowd(newModel(), 2);
    await crowd.pose([{}, {}]);
    return crowd;
  },
  async pools() {
    const pool = await createPool({ threads: 1, bytes: 24e6 });
    await pool.bounds(pool.arena.float32(6e6).fill(1));
    return { dispose: pool.close };
  },
};

const [kind, habit, rounds] = process.argv.slice(2);
const peaks = [0, 0, 0];
for (let round = 0; round < rounds; round++) {
  const made = await kinds[kind]();
  const third = Math.floor((3 * round) / rounds);
  peaks[third] = Math.max(peaks[third], process.memoryUsage.rss());
  if (habit === 'dispose') await made.dispose();
  await setImmediate();
}
console.log(JSON.stringify(peaks));
