// A job is a function of a count and the peers' form. It gives `batch(place)`, which makes the batch call for arrays
// that `place` has copied; the contenders `single`, `loop` and `peers`; and the `bytes` that the work reads and writes.
const vertices = () => import('./jobs/vertices.js');
const matrices = () => import('./jobs/matrices.js');
const culling = () => import('./jobs/culling.js');

/** `name` is the job's export from the module that `load` gives. Those marked `small` are also timed on few elements. */
export const jobs = {
  points: { title: 'transform 10,000 points', count: 1e4, load: vertices, name: 'points', small: true },
  cloud: { title: 'transform 10 million points', count: 1e7, load: vertices, name: 'points' },
  normals: { title: 'transform 10,000 normals', count: 1e4, load: vertices, name: 'normals', small: true },
  products: { title: '2,000 matrix products', count: 2000, load: matrices, name: 'products', small: true },
  inverses: { title: '2,000 inverses', count: 2000, load: matrices, name: 'inverses', small: true },
  projective: { title: '2,000 inverses, none affine', count: 2000, load: matrices, name: 'projectiveInverses' },
  hierarchy: { title: 'compose and resolve 10,000 nodes', count: 1e4, load: matrices, name: 'hierarchy', small: true },
  twoCalls: { title: 'the same in two calls', count: 1e4, load: matrices, name: 'hierarchyInTwoCalls' },
  slerps: {
    title: '10,000 slerps',
    count: 1e4,
    load: () => import('./jobs/rotations.js'),
    name: 'slerps',
    small: true,
  },
  spheres: { title: 'cull 100,000 spheres', count: 1e5, load: culling, name: 'spheres', small: true },
  boxes: { title: 'cull 100,000 boxes', count: 1e5, load: culling, name: 'boxes', small: true },
  instances: { title: 'cull and gather 100,000 instances', count: 1e5, load: culling, name: 'instances', small: true },
  skinning: {
    title: 'skin 10,000 positions, 30 joints',
    count: 1e4,
    load: () => import('./jobs/skinning.js'),
    name: 'skinning',
    small: true,
  },
};
