import type { ModelInstance } from '../../animation/index.js';
import { aligned, counted, short } from './format.js';
import { jointsOf } from './measure.js';

/** What `--list` gives. A joint's `parent` is the name of the node that it hangs from, or `null` at a root. */
export interface Listing {
  readonly clips: readonly { name: string; duration: number }[];
  readonly meshes: readonly { name: string; vertices: number; triangles: number }[];
  readonly joints: readonly { name: string; node: number; parent: string | null }[];
}

export function list({ model, meshes }: ModelInstance): Listing {
  const { clips, nodes } = model;
  return {
    clips: clips.map(({ name, duration }) => ({ name, duration })),
    meshes: meshes.map(({ name, source: { attributes, indices } }) => {
      return { name, vertices: attributes.positions.length / 3, triangles: indices.length / 3 };
    }),
    joints: jointsOf(model).map((node) => ({
      name: nodes[node].name,
      node,
      parent: nodes[nodes[node].parent]?.name ?? null,
    })),
  };
}

export function describeListing({ clips, meshes, joints }: Listing): string[] {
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
      meshes.map(({ name, vertices, triangles }, index) => {
        return [index, name, counted(vertices, 'vertex', 'vertices'), counted(triangles, 'triangle')];
      }),
    ),
    ...section(
      'Joints',
      joints.map(({ name, node, parent }) => [node, name, parent ? `under ${parent}` : '']),
    ),
  ];
}
