import { ROUNDING } from '../../batch/cull.js';
import { WORKGROUP } from '../device.js';
import { vertexWgsl } from '../skinning.js';

/** The words of a job: eight whole numbers, then its floats. */
export const JOB_FLOATS = 8;

/** WebGPU lets no dispatch read a buffer through one binding and write it through another, so in place has just one. */
export function transformShader(normals: boolean, inPlace: boolean): string {
  const source = inPlace ? 'results' : 'sources';
  return /* wgsl */ `
    struct Job { count: u32, start: u32, step: u32, outStart: u32, outStep: u32, matrix: mat4x4f }
    @group(0) @binding(0) var<uniform> job: Job;
    @group(0) @binding(1) var<storage, read_write> results: array<f32>;
    @group(0) @binding(2) var<storage> sources: array<f32>;
    ${vertexWgsl}

    fn transformPoint(m: mat4x4f, point: vec3f) -> vec3f {
      let moved = m * vec4f(point, 1.0);
      return moved.xyz / moved.w;
    }

    @compute @workgroup_size(${WORKGROUP})
    fn main(@builtin(global_invocation_id) id: vec3u) {
      if (id.x >= job.count) { return; }
      let at = job.start + id.x * job.step;
      let v = vec3f(${source}[at], ${source}[at + 1], ${source}[at + 2]);
      let result = ${normals ? 'skinNormal(job.matrix, skinUnit(v))' : 'transformPoint(job.matrix, v)'};
      for (var axis = 0u; axis < 3; axis++) { results[job.outStart + id.x * job.outStep + axis] = result[axis]; }
    }`;
}

/** The bytes of the cull's tally before its groups, and of each group. */
export const TALLY_HEAD = 16;
export const TALLY_GROUP = 32;

// A cull marks the instances in view, adds up the marks of the groups before each, and scatters the indices. One atomic
// counter would be shorter, but would give them in another order in each frame.
function cullShader(body: string): string {
  return /* wgsl */ `
    struct Job { count: u32, start: u32, step: u32, first: u32, outFirst: u32, outCount: u32, planes: array<vec4f, 6>, sphere: vec4f }
    struct Group { marks: vec4u, before: u32 }
    struct Tally { total: u32, groups: array<Group> }
    @group(0) @binding(0) var<uniform> job: Job;
    @group(0) @binding(1) var<storage, read_write> tally: Tally;

    fn countMarks(marks: vec4u) -> u32 { return dot(countOneBits(marks), vec4u(1)); }
    ${body}`;
}

export function markShader(): string {
  return cullShader(/* wgsl */ `
    @group(0) @binding(2) var<storage> matrices: array<f32>;
    var<workgroup> marks: array<atomic<u32>, 4>;

    fn column(at: u32) -> vec3f { return vec3f(matrices[at], matrices[at + 1], matrices[at + 2]); }

    fn isInView(at: u32) -> bool {
      let axes = mat3x3f(column(at), column(at + 4), column(at + 8));
      let center = axes * job.sphere.xyz + column(at + 12);
      // The largest row sum of the axes' dot products bounds the squared stretch, under a shear too.
      let dots = transpose(axes) * axes;
      let sums = abs(dots[0]) + abs(dots[1]) + abs(dots[2]);
      let radius = sqrt(max(max(sums.x, sums.y), sums.z)) * job.sphere.w;
      let reach = radius + ${ROUNDING} * (radius + dot(abs(center), vec3f(1.0)));
      for (var side = 0; side < 6; side++) {
        if (dot(job.planes[side], vec4f(center, 1.0)) + reach < 0.0) { return false; }
      }
      return true;
    }

    @compute @workgroup_size(${WORKGROUP})
    fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
      let index = group.x * ${WORKGROUP} + lane;
      if (index < job.count && isInView(job.start + index * job.step)) { atomicOr(&marks[lane / 32], 1u << (lane % 32)); }
      workgroupBarrier();
      if (lane == 0) {
        tally.groups[group.x].marks = vec4u(atomicLoad(&marks[0]), atomicLoad(&marks[1]), atomicLoad(&marks[2]), atomicLoad(&marks[3]));
      }
    }`);
}

/** One workgroup, each thread of which takes a run of the groups. */
export function sumShader(): string {
  return cullShader(/* wgsl */ `
    var<workgroup> sums: array<u32, ${WORKGROUP}>;

    @compute @workgroup_size(${WORKGROUP})
    fn main(@builtin(local_invocation_index) lane: u32) {
      let groups = (job.count - 1) / ${WORKGROUP} + 1;
      let run = (groups - 1) / ${WORKGROUP} + 1;
      let end = min(lane * run + run, groups);
      var sum = 0u;
      if (lane == 0) { sum = tally.total; }
      var before = sum;
      for (var group = lane * run; group < end; group++) { sum += countMarks(tally.groups[group].marks); }
      sums[lane] = sum;
      workgroupBarrier();
      storageBarrier();
      for (var other = 0u; other < lane; other++) { before += sums[other]; }
      for (var group = lane * run; group < end; group++) {
        tally.groups[group].before = before;
        before += countMarks(tally.groups[group].marks);
      }
      if (lane == ${WORKGROUP - 1}) { tally.total = before; }
    }`);
}

export function scatterShader(): string {
  return cullShader(/* wgsl */ `
    @group(0) @binding(2) var<storage, read_write> visible: array<u32>;

    @compute @workgroup_size(${WORKGROUP})
    fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
      let group = tally.groups[id.x];
      let word = group.marks[lane / 32];
      let bit = 1u << (lane % 32);
      let earlier = select(vec4u(), group.marks, vec4u(0, 1, 2, 3) < vec4u(lane / 32));
      // A place before this window wraps round, and so falls outside it too.
      let place = group.before + countMarks(earlier) + countOneBits(word & (bit - 1)) - job.outFirst;
      if ((word & bit) != 0 && place < job.outCount) {
        visible[job.start + place * job.step] = job.first + id.x * ${WORKGROUP} + lane;
      }
    }`);
}
