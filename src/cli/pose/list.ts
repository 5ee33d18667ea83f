import type { Model, ModelInstance } from '../../animation/index.js';
import { aligned, counted, short } from '../format.js';

/** A longer chain is indented no further. */
const DEEPEST = 20;

/** What `--list` gives. A joint hangs from the node `parentNode`, whose name is `parent`; both are `null` at a root. */
export interface Listing {
  readonly clips: readonly { name: string; duration: number }[];
  readonly meshes: readonly { name: string; vertices: number; triangles: number; shown?: false }[];
  readonly joints: readonly { name: string; node: number; parent: string | null; parentNode: number | null }[];
}

export function list({ model, meshes }: ModelInstance, joints: readonly number[]): Listing {
  const { clips, nodes } = model;
  return {
    clips: clips.map(({ name, duration }) => ({ name, duration })),
    meshes: meshes.map(({ name, shown, source: { attributes, indices } }) => {
      return {
        name,
        vertices: attributes.positions.length / 3,
        triangles: indices.length / 3,
        ...(!shown && { shown }),
      };
    }),
    joints: joints.map((node) => ({
      name: nodes[node].name,
      node,
      parent: nodes[nodes[node].parent]?.name ?? null,
      parentNode: nodes[node].parent < 0 ? null : nodes[node].parent,
    })),
  };
}

export function describeListing({ clips, meshes, joints }: Listing, model: Model): string[] {
  const section = (title: string, rows: [index: number, name: string, ...rest: string[]][]) => [
    `${title} (${rows.length})`,
    ...aligned(
      rows.map(([index, name, ...rest]) => [String(index), name || '(no name)', ...rest]),
      '  ',
    ),
  ];
  return [
    ...section(
      'Clips',
      clips.map(({ name, duration }, index) => [index, name, `${short(duration)} s`]),
    ),
    ...section(
      'Meshes',
      meshes.map(({ name, vertices, triangles, shown }, index) => {
        return [
          index,
          name,
          counted(vertices, 'vertex', 'vertices'),
          counted(triangles, 'triangle'),
          shown === false ? 'hidden at rest' : '',
        ];
      }),
    ),
    ...section('Joints', describeTree(joints, model)),
  ];
}

/** A row for each joint, indented below the nearest joint above it. */
function describeTree(joints: Listing['joints'], { nodes }: Model): [number, string, string][] {
  const isJoint = new Set(joints.map(({ node }) => node));
  const children = nodes.map((): number[] => []);
  const pending: [node: number, depth: number][] = [];
  for (let node = nodes.length - 1; node >= 0; node--) {
    if (nodes[node].parent < 0) pending.push([node, 0]);
    else children[nodes[node].parent].push(node);
  }
  const rows: [number, string, string][] = [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, depth] = next;
    const { name, parent } = nodes[node];
    const under = parent < 0 ? '' : `under ${nodes[parent].name || `node ${parent}`}`;
    if (isJoint.has(node)) rows.push([node, `${'  '.repeat(Math.min(depth, DEEPEST))}${name || '(no name)'}`, under]);
    for (const child of children[node]) pending.push([child, isJoint.has(node) ? depth + 1 : depth]);
  }
  return rows;
}
