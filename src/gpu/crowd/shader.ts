import type { Attribute } from '../../animation/deform/attributes.js';
import { WORKGROUP } from '../device.js';
import { vertexWgsl } from '../skinning.js';
import { DUAL_JOINT_ROWS } from './poses.js';
import { sizeOf } from './vertices.js';

/** What a shader is specialized for. */
export interface Variant {
  readonly attribute: Attribute;
  /** 0 for a mesh with no skin. */
  readonly influences: number;
  readonly dual: boolean;
}

const carriers = {
  positions: 'vec4f(skinPosition(m, v.xyz), 0.0)',
  normals: 'vec4f(skinNormal(m, v.xyz), 0.0)',
  tangents: 'skinTangent(m, v)',
};

/**
 * Morphs and skins one attribute of one mesh. A thread keeps one vertex in its registers and takes it through many
 * instances, so nearly all that crosses the memory bus is the result.
 */
export function crowdShader({ attribute, influences, dual }: Variant): string {
  // Unrolled, so that no array is indexed by a variable, which would move it out of the registers.
  const eachInfluence = (step: (joint: string, weight: string) => string): string => {
    const steps = Array.from({ length: influences }, (_, rank) => {
      return `if (weights[${rank}] != 0.0) { ${step(`joints[${rank}]`, `weights[${rank}]`)} `;
    });
    return steps.join('') + '}'.repeat(influences);
  };

  return /* wgsl */ `
    const SIZE = ${sizeOf(attribute)}u;
    const INFLUENCES = ${influences}u;
    struct Job { vertexCount: u32, first: u32, count: u32, targets: u32, entry: u32, visibleAt: u32, weightsAt: u32, dualRow: u32 }
    struct Poses { count: u32, stride: u32, rows: array<vec4f> }
    @group(0) @binding(0) var<uniform> job: Job;
    @group(0) @binding(1) var<storage> columns: array<f32>;
    @group(0) @binding(2) var<storage> poses: Poses;
    @group(0) @binding(3) var<storage, read_write> results: array<f32>;
    var<private> joints: array<u32, 8>;
    var<private> weights: array<f32, 8>;
    var<workgroup> staged: array<f32, SIZE * ${WORKGROUP}>;
    ${vertexWgsl}

    fn cell(column: u32, vertex: u32) -> f32 { return columns[column * job.count + vertex]; }
    fn cells(column: u32, vertex: u32) -> vec4f {
      var v = vec4f(cell(column, vertex), cell(column + 1, vertex), cell(column + 2, vertex), 0.0);
      if (SIZE == 4) { v.w = cell(column + 3, vertex); }
      return v;
    }
    fn number(record: u32, at: u32) -> f32 { return poses.rows[record + at / 4][at % 4]; }
    fn rows(at: u32) -> mat3x4f { return mat3x4f(poses.rows[at], poses.rows[at + 1], poses.rows[at + 2]); }
    fn fromRows(m: mat3x4f) -> mat4x4f { return transpose(mat4x4f(m[0], m[1], m[2], vec4f(0, 0, 0, 1))); }
    fn carry(m: mat4x4f, v: vec4f) -> vec4f { return ${carriers[attribute]}; }
    fn turn(q: vec4f, v: vec4f) -> vec4f { return vec4f(v.xyz + 2.0 * cross(q.xyz, cross(q.xyz, v.xyz) + q.w * v.xyz), 0.0); }

    fn blendMatrices(palette: u32) -> mat4x4f {
      if (INFLUENCES == 0) { return fromRows(rows(palette)); }
      var sum = mat3x4f();
      ${eachInfluence((joint, weight) => `sum += rows(palette + 3 * ${joint}) * ${weight};`)}
      return fromRows(sum);
    }

    fn blendDualQuaternions(palette: u32) -> mat4x4f {
      let pivot = poses.rows[palette + ${DUAL_JOINT_ROWS} * joints[0]];
      var real = vec4f();
      var dual = vec4f();
      var stretch = mat3x4f();
      ${eachInfluence(
        (joint, weight) => `
          let at = palette + ${DUAL_JOINT_ROWS} * ${joint};
          let share = select(${weight}, -${weight}, dot(poses.rows[at], pivot) < 0.0);
          real += poses.rows[at] * share;
          dual += poses.rows[at + 1] * share;
          stretch += rows(at + 2) * ${weight};`,
      )}
      let scale = 1.0 / length(real);
      let q = real * scale;
      let translation = 2.0 * scale * (q.w * dual.xyz - dual.w * q.xyz + cross(q.xyz, dual.xyz));
      return mat4x4f(turn(q, stretch[0]), turn(q, stretch[1]), turn(q, stretch[2]), vec4f(translation, 1.0));
    }

    fn deform(record: u32, vertex: u32, rest: vec4f) -> vec4f {
      var v = rest;
      for (var index = 0u; index < job.targets; index++) {
        let weight = number(record, job.weightsAt + index);
        if (weight != 0.0) { v += weight * cells(SIZE * (1 + index) + 2 * INFLUENCES, vertex); }
      }
      let tail = record + job.dualRow;
      if (${dual} && poses.rows[tail].x != 0.0) {
        // They are blended in the model's space, since their blend does not commute with an uneven scale.
        return carry(fromRows(rows(tail + 1)), carry(blendDualQuaternions(tail + 4 + ${DUAL_JOINT_ROWS} * job.entry), v));
      }
      return carry(blendMatrices(record + 3 * job.entry), v);
    }

    @compute @workgroup_size(${WORKGROUP})
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
      let first = id.x * ${WORKGROUP};
      let vertex = min(first + lane, job.count - 1);
      let floats = SIZE * (job.count - first);
      let rest = cells(0, vertex);
      ${Array.from({ length: influences }, (_, rank) => {
        return `joints[${rank}] = u32(cell(SIZE + ${2 * rank}, vertex)); weights[${rank}] = cell(SIZE + ${2 * rank + 1}, vertex);`;
      }).join('\n')}

      for (var instance = id.y; instance < poses.count; instance += groups.y) {
        let record = instance * poses.stride;
        let v = select(vec4f(), deform(record, vertex, rest), number(record, job.visibleAt) != 0.0);
        let start = SIZE * (instance * job.vertexCount + job.first + first);
        // Passing through the workgroup's memory lets neighbouring threads write neighbouring floats.
        for (var axis = 0u; axis < SIZE; axis++) { staged[SIZE * lane + axis] = v[axis]; }
        workgroupBarrier();
        for (var step = 0u; step < SIZE; step++) {
          let at = step * ${WORKGROUP} + lane;
          if (at < floats) { results[start + at] = staged[at]; }
        }
        workgroupBarrier();
      }
    }`;
}
