// Each job takes a size, sets up its input, and gives the work to time.
import { setImmediate } from 'node:timers/promises';
import { clipBounds, createModel, Hierarchy, ModelInstance } from 'trihedron/animation';
import { Bvh, isClosed } from 'trihedron/mesh';
import { privateHeap } from '../../dist/wasm/heap.js';
import { seededRandom } from '../harness.js';

const random = seededRandom();
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const cloud = (count) => new Float32Array(3 * count).map(random);
const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
const smallTrees = (count) => list(count, () => new Bvh(triangle));

/** Triangles a centimetre wide, in no order within ten metres. */
function scatter(count) {
  const centres = cloud(count);
  return new Float32Array(9 * count).map((_, at) => 10 * centres[3 * Math.floor(at / 9) + (at % 3)] + random() / 100);
}

/** Casts rays at a model of `count` small triangles, with one more that is a kilometre wide if `huge`. */
export function raysAtScatter(count, huge) {
  const positions = [...scatter(count), ...(huge ? [-500, -1, -500, 500, -1, -500, 0, -1, 500] : [])];
  const instance = new ModelInstance(
    createModel({ nodes: [{ meshes: [0] }], meshes: [{ attributes: { positions } }] }),
  );
  const rays = list(100, () => ({ origin: [10 * random(), 10 * random(), 20], direction: [0, 0, -1] }));
  const work = () => {
    for (const ray of rays) instance.raycast(ray);
  };
  work();
  return work;
}

/** A name, the smaller size, and the job. */
export const jobs = [
  [
    'isClosed on a cloud of points',
    10_000,
    (count) => {
      const mesh = { positions: cloud(count), indices: [] };
      return () => isClosed(mesh);
    },
  ],
  [
    'isClosed on collapsed triangles',
    10_000,
    (count) => {
      const mesh = { positions: cloud(count), indices: new Uint32Array(3 * count).map((_, at) => at / 3) };
      return () => isClosed(mesh);
    },
  ],
  [
    'build small trees, all alive',
    5000,
    (count) => () => {
      const trees = smallTrees(count);
      return () => trees.map((tree) => tree.dispose());
    },
  ],
  [
    'dispose of small trees, every other first',
    5000,
    (count) => {
      const trees = smallTrees(count);
      return () => {
        for (const first of [0, 1]) for (let index = first; index < count; index += 2) trees[index].dispose();
      };
    },
  ],
  [
    'collect and finalize small trees',
    5000,
    (count) => {
      const before = privateHeap().bytesInUse;
      const trees = smallTrees(count);
      const taken = privateHeap().bytesInUse - before;
      return async () => {
        trees.length = 0;
        // The engine may hold the last few.
        while (privateHeap().bytesInUse > before + taken / 100) {
          globalThis.gc();
          await setImmediate();
          await setImmediate();
        }
      };
    },
  ],
  [
    'setMorphWeights on each mesh',
    2000,
    (count) => {
      const meshes = [{ attributes: triangle, targets: [triangle] }];
      const instance = new ModelInstance(createModel({ nodes: list(count, () => ({ meshes: [0] })), meshes }));
      return () => {
        for (let mesh = 0; mesh < count; mesh++) instance.setMorphWeights(mesh, [0.5]);
      };
    },
  ],
  [
    'clipBounds, each node with its own key times',
    // A few hundred nodes are posed whole, which is cheaper for each. Both sizes here are split into branches.
    1000,
    (count) => {
      const channels = list(count, (node) => {
        return { node, path: 'translation', times: [0, random(), 1], values: cloud(3) };
      });
      const nodes = list(count, () => ({ meshes: [0] }));
      const model = createModel({ nodes, meshes: [{ attributes: triangle }], clips: [{ channels }] });
      return () => clipBounds(model, 0);
    },
  ],
  [
    'add and update the nodes of a Hierarchy',
    10_000,
    (count) => () => {
      const tree = new Hierarchy();
      const nodes = [tree.add()];
      while (nodes.length < count) nodes.push(tree.add({ parent: nodes[nodes.length >> 1], translation: [1, 0, 0] }));
      tree.update();
    },
  ],
];
