import { cameras, frustum3, mat4, quat } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, raycastInstances } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { GpuBatch, GpuCrowd } from 'trihedron/gpu';
import { compareWithRays, snapshot } from './pictures.js';
import { difference, openDevice, seededRandom, submit, upload } from './support.js';

const random = seededRandom();
const numbers = (length, size = 1) => Array.from({ length }, () => size * (2 * random() - 1));
const turn = () => quat.normalize(numbers(4));

/** Two skins, 4 and 8 influences with gaps, morphs, copies of a rigid mesh, bare points, and a mesh of no vertices. */
function everything() {
  const cloud = (count, influences) => {
    const slots = Array.from({ length: count * influences });
    const skin = influences && {
      joints: slots.map(() => Math.floor(random() * 3)),
      weights: slots.map(() => (random() < 0.4 ? 0 : random())),
    };
    const tangents = numbers(4 * count).map((value, at) => (at % 4 === 3 ? Math.sign(value) : value));
    const offsets = () => numbers(3 * count, 0.1);
    return {
      mode: 'points',
      attributes: { positions: numbers(3 * count), normals: numbers(3 * count), tangents, ...skin },
      targets: [{ positions: offsets() }, { normals: offsets(), tangents: offsets() }, { positions: offsets() }],
    };
  };
  const bare = (count) => ({ mode: 'points', attributes: { positions: numbers(3 * count) } });
  const copies = [mat4.translation([1, 2, 3]), mat4.scaling([-1, 2, 1])].flat();
  const keys = (node) => ({ node, path: 'rotation', times: [0, 1], values: [...turn(), ...turn()] });
  return createModel({
    nodes: [
      { translation: [0, 1, 0] },
      { parent: 0, translation: [1, 0, 0], scale: [1, 1.2, 0.9] },
      { parent: 0, translation: [0, 0, 1] },
      { parent: 2, translation: [0, 1, 1] },
      { meshes: [0], skin: 0 },
      { meshes: [1], skin: 1 },
      { parent: 1, meshes: [2], instances: copies },
      { parent: 3, meshes: [0] },
      { meshes: [3, 4] },
    ],
    meshes: [cloud(300, 4), cloud(129, 8), cloud(128, 0), bare(1), bare(0)],
    skins: [{ joints: [0, 1, 2] }, { joints: [3, 2, 0] }],
    clips: [{ channels: [keys(0), { ...keys(3), values: [0, 0, 0, 1, 0, 0.6, 0, 0.8] }] }],
  });
}

const openModel = (name) => ({ everything, blockCharacter })[name]?.() ?? loadModel(new URL(name, location.href));

/** Each in its own pose, turned and unevenly scaled. Every third is mirrored, and every fifth hides a mesh. */
function populate(model, count, { dualEvery = Infinity, scale = 1 }) {
  return Array.from({ length: count }, (_, index) => {
    const skinning = (index + 1) % dualEvery === 0 ? 'dual-quaternion' : 'linear';
    const instance = new ModelInstance(model, { skinning });
    const sizes = [index % 3 === 2 ? -scale : scale, 1.5 * scale, scale];
    instance.transform = mat4.compose({ translation: numbers(3, scale), rotation: turn(), scale: sizes });
    if (model.clips.length > 0) instance.pose({ clip: index % model.clips.length, time: 3 * random(), loop: true });
    for (const [mesh, { source }] of instance.meshes.entries()) {
      if (index % 2 === 1) instance.setMorphWeights(mesh, numbers(source.targets.length));
    }
    if (index % 5 === 4) instance.meshes[index % instance.meshes.length].visible = false;
    return instance;
  });
}

/** Skins a frame of each size in turn on one crowd, and gives the worst difference from the CPU for each attribute. */
export async function compare(name, frames, { limits, ...options } = {}) {
  const device = await openDevice(limits);
  const model = await openModel(name);
  const crowd = new GpuCrowd(device, model, Math.max(...frames), { normals: true, tangents: true });
  const worst = { positions: 0, normals: 0, tangents: 0 };
  let compared = 0;
  for (const count of frames) {
    const instances = populate(model, count, options);
    crowd.update(new Set(instances));
    submit(device, (encoder) => crowd.encode(encoder));
    for (const [mesh, { pieces }] of crowd.meshes.entries()) {
      for (const attribute of Object.keys(worst)) {
        if (pieces[0][attribute] === null && !new ModelInstance(model).meshes[mesh][attribute]) continue;
        const expected = instances.flatMap(({ meshes: { [mesh]: posed } }) => {
          return Array.from(posed[attribute], (value) => (posed.visible ? value : 0));
        });
        worst[attribute] = Math.max(worst[attribute], difference(await crowd.read(mesh, attribute), expected));
        compared += expected.length;
      }
    }
  }
  const pieces = crowd.meshes[0].pieces.map(({ first, count }) => [first, count]);
  device.destroy();
  return { worst, compared, pieces, count: crowd.count };
}

const code = `
  @group(0) @binding(0) var<uniform> worldToClip: mat4x4f;
  @group(0) @binding(1) var<storage> visible: array<u32>;
  @group(0) @binding(2) var<storage> positions: array<f32>;
  @group(0) @binding(3) var<storage> normals: array<f32>;
  override vertexCount: u32;
  struct Corner { @builtin(position) clip: vec4f, @location(0) light: f32, @location(1) @interpolate(flat) index: u32 }
  @vertex fn vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) drawn: u32) -> Corner {
    let at = 3 * (visible[drawn] * vertexCount + vertex);
    let light = 0.6 + 0.24 * normals[at + 1] + 0.32 * normals[at + 2];
    return Corner(worldToClip * vec4f(positions[at], positions[at + 1], positions[at + 2], 1), light, visible[drawn]);
  }
  @fragment fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.light, corner.light, f32(corner.index) * 10 / 255, 1);
  }`;

/** Skins, culls and draws a crowd in one submit, with each instance's index in the blue of its pixels. */
export async function draw(name, size) {
  const [device, model] = [await openDevice(), await openModel(name)];
  const instances = Array.from({ length: 24 }, (_, index) => {
    const instance = new ModelInstance(model);
    instance.transform = mat4.translation([3 * (index % 12) - 16.5, 0, index < 12 ? 0 : -4]);
    instance.pose({ clip: index % model.clips.length, time: 0.13 * index, loop: true });
    instance.meshes[0].visible = index % 2 === 0;
    return instance;
  });
  const lens = cameras.perspective({ fovY: 0.8, aspect: 1, near: 1, far: 50, clipSpace: 'webgpu' });
  const worldToClip = mat4.chain(cameras.lookAt({ eye: [1, 6, 8], target: [0, 1, -1] }), lens);
  const [crowd, batch] = [new GpuCrowd(device, model, 24, { normals: true }), new GpuBatch(device)];
  const camera = upload(device, new Float32Array(worldToClip), GPUBufferUsage.UNIFORM);
  const matrices = upload(device, new Float32Array(instances.flatMap(({ transform }) => transform)));
  const visible = upload(device, new Uint32Array(24));
  const draws = crowd.meshes.map(({ source }) => {
    return upload(device, new Uint32Array([source.indices.length, 0, 0, 0, 0]), GPUBufferUsage.INDIRECT);
  });
  const canvas = new OffscreenCanvas(size, size);
  const context = canvas.getContext('webgpu');
  context.configure({ device, format: 'rgba8unorm', alphaMode: 'premultiplied' });
  const depth = device.createTexture({
    size: [size, size],
    format: 'depth32float',
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const module = device.createShaderModule({ code });

  crowd.update(instances);
  submit(device, (encoder) => {
    crowd.encode(encoder);
    const frustum = frustum3.fromMat4(worldToClip, { clipSpace: 'webgpu' });
    batch.cullInstances(encoder, frustum, { center: [0, 1, 0], radius: 3 }, matrices, visible, draws);
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    for (const [mesh, { source, vertexCount, positions, normals }] of crowd.meshes.entries()) {
      const pipeline = device.createRenderPipeline({
        layout: 'auto',
        vertex: { module, constants: { vertexCount } },
        fragment: { module, targets: [{ format: 'rgba8unorm' }] },
        depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' },
      });
      const entries = [camera, visible, positions, normals].map((buffer, binding) => ({
        binding,
        resource: { buffer },
      }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.setIndexBuffer(upload(device, source.indices, GPUBufferUsage.INDEX), 'uint32');
      pass.drawIndexedIndirect(draws[mesh], 0);
    }
    pass.end();
  });

  const { pixels, dataUrl } = snapshot(canvas);
  const judge = (hit, [, , blue, alpha]) =>
    hit ? alpha === 255 && instances[blue / 10] === hit.instance : alpha === 0;
  const counts = compareWithRays(pixels, size, worldToClip, (ray) => raycastInstances(instances, ray), judge);
  return { ...counts, dataUrl, drawn: new Uint32Array(await batch.read(draws[0]))[1] };
}
