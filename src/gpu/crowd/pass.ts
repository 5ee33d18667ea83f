import type { Attribute } from '../../animation/deform/attributes.js';
import { reverseWinding } from '../../animation/deform/winding.js';
import type { ModelMesh } from '../../animation/model/model-types.js';
import type { DrawnMesh } from '../../animation/model/rig.js';
import { bind, createPipeline, mostBytes, mostThreads, split, upload, WORKGROUP } from '../device.js';
import { COMPUTE_STAGE, USAGE } from '../flags.js';
import type { PoseLayout } from './poses.js';
import { crowdShader, type Variant } from './shader.js';
import { RestVertices } from './vertices.js';

/** Instances whose poses lie in one buffer. */
interface Posed {
  readonly poses: GPUBuffer;
  readonly count: number;
}

/** As many of a mesh's vertices as the device takes in one dispatch. */
interface Range {
  readonly first: number;
  readonly count: number;
  readonly columns: GPUBuffer;
}

interface Dispatch extends Omit<Variant, 'dual'> {
  readonly run: Posed;
  readonly vertices: number;
  readonly group: GPUBindGroup;
}

const LABEL = 'GpuCrowd';
/** More spread the cost of reading a vertex; fewer keep every core busy to the end. */
const INSTANCES_A_THREAD = 16;

/** A crowd's buffers, and the dispatches that fill them. */
export class CrowdPass {
  readonly #device: GPUDevice;
  readonly #poses: PoseLayout;
  readonly #layout: GPUBindGroupLayout;
  readonly #buffers: GPUBuffer[] = [];
  readonly #dispatches: Dispatch[] = [];
  readonly #pipelines = new Map<string, GPUComputePipeline>();
  /** Meshes of one source share its vertices. */
  readonly #ranges = new Map<ModelMesh, Record<string, Range[]>>();
  readonly #indices = new Map<ModelMesh, GPUBuffer>();

  constructor(device: GPUDevice, poses: PoseLayout) {
    const types = ['uniform', 'read-only-storage', 'read-only-storage', 'storage'] as const;
    const entries = types.map((type, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer: { type } }));
    this.#device = device;
    this.#poses = poses;
    this.#layout = device.createBindGroupLayout({ label: LABEL, entries });
  }

  createBuffer(name: string, size: number, usage: number): GPUBuffer {
    return this.#own(this.#device.createBuffer({ label: `${LABEL} ${name}`, size, usage }));
  }

  /** Gives a buffer of `size` bytes, which the pass fills with an attribute of a mesh for each instance of `run`. */
  add(mesh: DrawnMesh, attribute: Attribute, run: Posed, size: number): GPUBuffer {
    const device = this.#device;
    const usage = USAGE.STORAGE | USAGE.VERTEX | USAGE.COPY_SRC;
    const results = this.createBuffer(`${attribute} of ${mesh.name}`, size, usage);
    const vertexCount = mesh.source.attributes.positions.length / 3;
    const rest = new RestVertices(mesh, attribute);
    const known = this.#ranges.get(mesh.source) ?? {};
    const key = attribute + rest.influences;
    const most = Math.min(Math.floor(mostBytes(device) / (4 * rest.columns)), mostThreads(device));
    known[key] ??= split(vertexCount, most).map(({ first, count }) => {
      return { first, count, columns: this.#own(upload(device, LABEL, USAGE.STORAGE, rest.pack(first, count))) };
    });
    this.#ranges.set(mesh.source, known);

    for (const { first, count, columns } of known[key]) {
      const numbers = new Uint32Array([vertexCount, first, count, rest.targets, ...this.#poses.placesOf(mesh)]);
      const job = this.#own(upload(device, LABEL, USAGE.UNIFORM, numbers));
      const bindings = [job, columns, run.poses, results].map((buffer) => ({ buffer }));
      const group = bind(device, LABEL, this.#layout, bindings);
      this.#dispatches.push({ attribute, influences: rest.influences, run, vertices: count, group });
    }
    return results;
  }

  /** A mesh's triangles as they are, and then with their winding reversed. */
  indexBuffer(source: ModelMesh): GPUBuffer {
    if (!this.#indices.has(source)) {
      const { indices } = source;
      const both = new Uint32Array(2 * indices.length);
      both.set(indices);
      both.set(reverseWinding(indices.slice()), indices.length);
      this.#indices.set(source, this.#own(upload(this.#device, LABEL, USAGE.INDEX, both)));
    }
    return this.#indices.get(source) as GPUBuffer;
  }

  /** `dual` says whether any instance uses dual quaternions. */
  record(label: string, encoder: GPUCommandEncoder, dual: boolean): void {
    const most = this.#device.limits.maxComputeWorkgroupsPerDimension;
    const pass = encoder.beginComputePass({ label });
    for (const { attribute, influences, run, vertices, group } of this.#dispatches) {
      if (run.count === 0) continue;
      pass.setPipeline(this.#pipeline({ attribute, influences, dual: dual && influences > 0 }));
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(
        Math.ceil(vertices / WORKGROUP),
        Math.min(Math.ceil(run.count / INSTANCES_A_THREAD), most),
      );
    }
    pass.end();
  }

  destroy(): void {
    for (const buffer of this.#buffers.splice(0)) buffer.destroy();
  }

  #own(buffer: GPUBuffer): GPUBuffer {
    this.#buffers.push(buffer);
    return buffer;
  }

  #pipeline(variant: Variant): GPUComputePipeline {
    const key = Object.values(variant).join();
    let pipeline = this.#pipelines.get(key);
    if (!pipeline) {
      const layout = this.#device.createPipelineLayout({ bindGroupLayouts: [this.#layout] });
      pipeline = createPipeline(this.#device, LABEL, crowdShader(variant), layout);
      this.#pipelines.set(key, pipeline);
    }
    return pipeline;
  }
}
