// Fails on an import that points up the layers, on a dependency outside its layer, and on a cycle of files.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { root } from './entries.js';

/** The folders of src, lowest first, each with the packages that it may import. */
const layers = {
  types: [],
  errors: [],
  math: [],
  geometry: [],
  cameras: [],
  conventions: [],
  explain: [],
  wasm: [],
  batch: [],
  mesh: [],
  animation: [],
  scene: [],
  retarget: [],
  gltf: ['@gltf-transform/', 'meshoptimizer', 'draco3dgltf', 'node:', '#'],
  threads: [],
  gpu: [],
  three: ['three', 'meshoptimizer'],
  'three-webgpu': ['three'],
  picture: ['pngjs', 'jpeg-js', 'node:zlib'],
  cli: ['commander', 'csv-', 'node:'],
};
const order = Object.keys(layers);

/** The folders of src/animation, in the order of a frame. */
const frame = [
  'model',
  'clips',
  'pose',
  'matrices',
  'deform',
  'queries',
  'instance',
  'humanoid',
  'kinematics',
  'play',
  'hierarchy',
];
const placeInFrame = (file) => frame.indexOf(file.match(/^src\/animation\/(\w+)\//)?.[1]);

// The root index gathers the single values, and so stands with the highest of them.
const layerOf = (file) => (file === 'src/index.ts' ? 'conventions' : file.split('/')[1]);

function sourcesIn(folder) {
  return readdirSync(path.join(root, folder), { recursive: true })
    .map((file) => path.posix.join(folder, ...file.split(path.sep)))
    .filter((file) => file.endsWith('.ts') && !/\/(dist|node_modules)\//.test(file));
}

/** What a file imports: `target` is the project's file, or `null` for a package. */
function importsOf(file) {
  return ts.preProcessFile(readFileSync(path.join(root, file), 'utf8')).importedFiles.map(({ fileName }) => ({
    name: fileName,
    target: fileName.startsWith('.') ? path.posix.join(file, '..', fileName).replace(/(\.js)?$/, '.ts') : null,
  }));
}

function* layerFaults(file, imports) {
  const layer = layerOf(file);
  if (!order.includes(layer)) return yield `${file} is in no layer`;
  for (const { name, target } of imports) {
    if (target === null) {
      if (!layers[layer].some((allowed) => name.startsWith(allowed))) yield `${file} may not import ${name}`;
    } else if (!target.startsWith('src/') || order.indexOf(layerOf(target)) > order.indexOf(layer)) {
      yield `${file} imports ${target}, which is above it`;
    } else if (placeInFrame(file) >= 0 && placeInFrame(target) > placeInFrame(file)) {
      yield `${file} imports ${target}, which comes later in a frame`;
    } else if (target.startsWith('src/wasm/twins/') && layer !== 'wasm') {
      yield `${file} imports the twin ${target}, and not its module or its layout`;
    }
  }
}

function* cycleFaults(graph, file, trail, visited) {
  if (trail.includes(file)) yield `a cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' > ')}`;
  if (visited.has(file)) return;
  visited.add(file);
  for (const { target } of graph.get(file) ?? []) {
    if (target !== null) yield* cycleFaults(graph, target, [...trail, file], visited);
  }
}

const graph = new Map(sourcesIn('src').map((file) => [file, importsOf(file)]));
const visited = new Set();
const faults = [...graph].flatMap(([file, imports]) => [
  ...layerFaults(file, imports),
  ...cycleFaults(graph, file, [], visited),
]);
for (const file of ['playground', 'examples'].flatMap(sourcesIn)) {
  for (const { target } of importsOf(file)) {
    if (target?.startsWith('src/')) faults.push(`${file} imports ${target}, and not a public entry`);
  }
}

for (const fault of faults) console.error(fault);
console.log(`Layers: ${graph.size} files, ${faults.length} faults.`);
process.exitCode = faults.length > 0 ? 1 : 0;
