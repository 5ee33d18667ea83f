import { checkFrustum, checkSphere, storePlanes, storeSphere } from '../../batch/cull.js';
import { checkLength } from '../../batch/support/kinds.js';
import { rangeError } from '../../errors/index.js';
import type { FrustumLike, Mat4Like, SphereLike } from '../../types/index.js';
import { CULL_SPHERE } from '../../wasm/layouts/batch.js';
import { bind, createPipeline, download, split, upload, WORKGROUP } from '../device.js';
import { USAGE } from '../flags.js';
import { checkInterface, Guard } from '../guard.js';
import {
  JOB_FLOATS,
  markShader,
  scatterShader,
  sumShader,
  TALLY_GROUP,
  TALLY_HEAD,
  transformShader,
} from './shaders.js';
import { type GpuArray, type GpuPlace, Span } from './span.js';

/** The arguments of `drawIndirect`, which are the shorter. In both kinds of draw the instance count is the second. */
const DRAW_BYTES = 16;

/** One dispatch. `numbers` and `floats` are its job, and `bindings` follow that. */
interface Step {
  readonly shader: string;
  readonly numbers: readonly number[];
  readonly floats: ArrayLike<number>;
  readonly bindings: GPUBufferBinding[];
  readonly threads: number;
}

const shaders: Record<string, () => string> = {
  points: () => transformShader(false, false),
  normals: () => transformShader(true, false),
  'points in place': () => transformShader(false, true),
  'normals in place': () => transformShader(true, true),
  mark: markShader,
  sum: sumShader,
  scatter: scatterShader,
};

/**
 * Functions of `trihedron/batch` over buffers. Each records a compute pass into your encoder, with the matrix or frustum
 * as it is at the call, and splits work that passes the device's limits. Arrays need `STORAGE` usage.
 *
 * A bad argument throws before anything is recorded. What the device finds later is thrown by `check`, or else by the
 * next call. Once the device is lost, every call throws.
 */
export class GpuBatch {
  readonly #device: GPUDevice;
  readonly #guard: Guard;
  readonly #pipelines = new Map<string, GPUComputePipeline>();
  #tally: GPUBuffer | undefined;

  /** Shaders are compiled at their first use. It holds little memory, and needs no destroying. */
  constructor(device: GPUDevice) {
    this.#guard = new Guard('GpuBatch', device);
    this.#device = device;
  }

  /**
   * Each point of three floats under `m`, divided by its w; a w of zero gives what the GPU likes. `out` is `points`
   * itself, or lies in another buffer and has room for them all.
   */
  transformPoints(encoder: GPUCommandEncoder, m: Mat4Like, points: GpuArray, out: GpuArray): void {
    this.#transform('GpuBatch.transformPoints', 'points', encoder, m, points, out);
  }

  /** As `transformPoints`, for normals: under the inverse transpose of `m`, at unit length. Zero stays zero. */
  transformNormals(encoder: GPUCommandEncoder, m: Mat4Like, normals: GpuArray, out: GpuArray): void {
    this.#transform('GpuBatch.transformNormals', 'normals', encoder, m, normals, out);
  }

  /**
   * Writes to `visible`, in order, the index of each of the affine `matrices` under which `sphere` may be seen, and
   * their count to the instance count of each of the `draws`. Those are the arguments of a `drawIndirect` or
   * `drawIndexedIndirect`, need `COPY_DST` usage, and keep their other numbers. `visible` needs room for every index,
   * in another buffer than the matrices, and keeps what lies past the count.
   */
  cullInstances(
    encoder: GPUCommandEncoder,
    frustum: FrustumLike,
    sphere: SphereLike,
    matrices: GpuArray,
    visible: GpuArray,
    draws: GPUBuffer | GpuPlace | readonly (GPUBuffer | GpuPlace)[],
  ): void {
    const caller = 'GpuBatch.cullInstances';
    const device = this.#device;
    checkInterface(caller, 'encoder', encoder, 'beginComputePass', 'GPUCommandEncoder');
    checkFrustum(caller, frustum);
    checkSphere(sphere);
    const source = new Span(caller, 'matrices', matrices, 64, 'STORAGE');
    const target = new Span(caller, 'visible', visible, 4, 'STORAGE', source.count);
    const counts = [draws].flat().map((draw) => new Span(caller, 'a draw', draw, DRAW_BYTES, 'COPY_DST', 1));
    if (source.buffer === target.buffer)
      throw rangeError('out-of-range', caller, `visible must not share the matrices' buffer.`, { argument: 'visible' });
    const floats = new Float32Array(CULL_SPHERE / 4 + 4);
    storePlanes(floats, 0, frustum);
    storeSphere(floats, 0, sphere);

    this.#guard.run(caller, () => {
      const runs = split(sphere.radius < 0 ? 0 : source.count, source.reach(device));
      const tally = { buffer: this.#tallyFor(runs[0]?.count ?? 0) };
      const steps = runs.flatMap(({ first, count }): Step[] => {
        const { binding, start, step } = source.window(device, first, count);
        // Only the GPU knows where this run's indices will fall, so it is tried on each window that they may reach.
        const scatters = split(first + count, target.reach(device)).map((places) => {
          const out = target.window(device, places.first, places.count);
          const numbers = [count, out.start, out.step, first, places.first, places.count];
          return { shader: 'scatter', numbers, floats, bindings: [tally, out.binding], threads: count };
        });
        return [
          { shader: 'mark', numbers: [count, start, step], floats, bindings: [tally, binding], threads: count },
          { shader: 'sum', numbers: [count], floats, bindings: [tally], threads: 1 },
          ...scatters,
        ];
      });
      encoder.clearBuffer(tally.buffer, 0, 4);
      this.#record(caller, encoder, steps);
      for (const { buffer, offset } of counts) encoder.copyBufferToBuffer(tally.buffer, 0, buffer, offset + 4, 4);
    });
  }

  /** The bytes of a buffer of `COPY_SRC` usage, as the work submitted so far leaves them. It rejects as `check` does. */
  async read(buffer: GPUBuffer): Promise<ArrayBuffer> {
    checkInterface('GpuBatch.read', 'buffer', buffer, 'mapAsync', 'GPUBuffer');
    const { count } = new Span('GpuBatch.read', 'buffer', buffer, 4, 'COPY_SRC');
    return download('GpuBatch.read', this.#device, this.#guard, [{ buffer, size: 4 * count }]);
  }

  /** Waits for the submitted work. It rejects if the device is lost, or refused a call, which the error then names. */
  check(): Promise<void> {
    return this.#guard.check('GpuBatch.check');
  }

  #transform(
    caller: string,
    name: string,
    encoder: GPUCommandEncoder,
    m: Mat4Like,
    from: GpuArray,
    out: GpuArray,
  ): void {
    const device = this.#device;
    checkInterface(caller, 'encoder', encoder, 'beginComputePass', 'GPUCommandEncoder');
    checkLength(caller, 'm', m, 16, 'a matrix of 16 numbers');
    const source = new Span(caller, name, from, 12, 'STORAGE');
    const target = new Span(caller, 'out', out, 12, 'STORAGE', source.count);
    const inPlace = source.buffer === target.buffer;
    if (inPlace && (source.offset !== target.offset || source.stride !== target.stride)) {
      throw rangeError(
        'out-of-range',
        caller,
        `out shares the buffer of ${name}, and so must have their byteOffset and byteStride.`,
        { argument: 'out' },
      );
    }
    const shader = inPlace ? `${name} in place` : name;
    const steps = split(source.count, Math.min(source.reach(device), target.reach(device))).map(({ first, count }) => {
      const [input, output] = [source.window(device, first, count), target.window(device, first, count)];
      const numbers = [count, input.start, input.step, output.start, output.step];
      const bindings = inPlace ? [output.binding] : [output.binding, input.binding];
      return { shader, numbers, floats: m, bindings, threads: count };
    });
    this.#guard.run(caller, () => this.#record(caller, encoder, steps));
  }

  /** Culls run one after another, and so share it. One that is outgrown is not destroyed: an encoder may hold it. */
  #tallyFor(instances: number): GPUBuffer {
    const size = TALLY_HEAD + Math.ceil(instances / WORKGROUP) * TALLY_GROUP;
    if (!this.#tally || this.#tally.size < size) {
      const usage = USAGE.STORAGE | USAGE.COPY_SRC | USAGE.COPY_DST;
      this.#tally = this.#device.createBuffer({ label: 'GpuBatch tally', size, usage });
    }
    return this.#tally;
  }

  #record(label: string, encoder: GPUCommandEncoder, steps: readonly Step[]): void {
    const device = this.#device;
    const pass = encoder.beginComputePass({ label });
    for (const { shader, numbers, floats, bindings, threads } of steps) {
      const pipeline = this.#pipelines.get(shader) ?? createPipeline(device, label, shaders[shader]());
      this.#pipelines.set(shader, pipeline);
      // Each job has a buffer of its own, since a later call would overwrite a shared one before the submit.
      const job = new Float32Array(JOB_FLOATS + floats.length);
      new Uint32Array(job.buffer).set(numbers);
      job.set(floats, JOB_FLOATS);
      const buffer = upload(device, label, USAGE.UNIFORM, job);
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bind(device, label, pipeline.getBindGroupLayout(0), [{ buffer }, ...bindings]));
      pass.dispatchWorkgroups(Math.ceil(threads / WORKGROUP));
    }
    pass.end();
  }
}
