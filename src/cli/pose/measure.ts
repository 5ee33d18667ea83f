import type { Model, ModelInstance, PosedMesh } from '../../animation/index.js';
import { nearOrigin } from '../../animation/instance/near-origin.js';
import { drawnMeshesOf, groupByNode } from '../../animation/instance/node-groups.js';
import { box3 } from '../../geometry/index.js';
import { area, isClosed, type Mesh, volume } from '../../mesh/index.js';
import type { Box } from '../../types/index.js';
import { frameTimes } from '../models/frames.js';
import { withProgress } from '../progress.js';
import { commandError } from '../terminal.js';

/** The figures of a pose, over its visible meshes. */
export interface Measures {
  readonly vertices: number;
  readonly triangles: number;
  readonly joints: number;
  /** `null` where nothing is drawn. */
  readonly bounds: Box | null;
  readonly area: number;
  readonly volume: number;
  /** Whether the triangles bound a solid, so that `volume` means something. */
  readonly closed: boolean;
  /** The name of each node whose meshes are open, where the whole is. */
  readonly open: readonly string[];
}

/** The nodes that any skin uses, in order. With `mayBeBare`, all the nodes of a file of motion alone, which needs no skin. */
export function jointsOf({ nodes, meshes, skins, clips }: Model, mayBeBare: boolean): number[] {
  if (mayBeBare && meshes.length === 0 && skins.length === 0 && clips.length > 0) return [...nodes.keys()];
  return [...new Set(skins.flatMap(({ joints }) => joints))];
}

export function measure(instance: ModelInstance, joints: readonly number[]): Measures {
  const bounds = instance.bounds();
  const meshes = drawnMeshesOf(nearOrigin(instance).instance);
  const whole = join(meshes);
  if (!whole.positions.every(Number.isFinite)) {
    throw commandError(
      'not-finite',
      'The pose has a position that is not finite: its transforms or morphs overflow a float.',
    );
  }
  const closed = isClosed(whole);
  return {
    vertices: whole.positions.length / 3,
    triangles: whole.indices.length / 3,
    joints: joints.length,
    bounds: box3.isEmpty(bounds) ? null : bounds,
    area: area(whole),
    volume: volume(whole),
    closed,
    open: closed ? [] : findOpen(meshes),
  };
}

/** The bounds of the visible meshes at evenly spaced moments, the clip's two ends among them. It changes the pose. */
export async function measureClip(instance: ModelInstance, clip: number, frames: number): Promise<Box | null> {
  const span = box3.empty();
  const box = box3.empty();
  await withProgress('Posing', (report) => {
    for (const [frame, time] of frameTimes(instance.model.clips[clip].duration, frames).entries()) {
      report(frame, frames);
      instance.pose({ clip, time });
      box3.union(span, instance.bounds(box), span);
    }
  });
  return box3.isEmpty(span) ? null : span;
}

function findOpen(meshes: readonly PosedMesh[]): string[] {
  return groupByNode(meshes).flatMap((group) => (isClosed(join(group)) ? [] : group[0].name));
}

/** A solid of several materials is several meshes, which are closed only together. */
function join(meshes: readonly PosedMesh[]): Mesh & { positions: Float32Array; indices: Uint32Array } {
  const positions = new Float32Array(meshes.reduce((total, mesh) => total + mesh.positions.length, 0));
  const indices = new Uint32Array(meshes.reduce((total, mesh) => total + mesh.indices.length, 0));
  let vertices = 0;
  let corners = 0;
  for (const mesh of meshes) {
    positions.set(mesh.positions, 3 * vertices);
    for (const vertex of mesh.indices) indices[corners++] = vertices + vertex;
    vertices += mesh.positions.length / 3;
  }
  return { positions, indices };
}
