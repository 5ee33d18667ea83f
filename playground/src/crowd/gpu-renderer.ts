import { mat4, vec3 } from 'trihedron';
import { GpuCrowd } from 'trihedron/gpu';
import { worldToClip } from '../stage/camera.js';
import { gamma, rgbOf } from '../stage/palette.js';
import { fallenColor, groundFor } from './crowd.js';
import type { CreateCrowdRenderer } from './crowd-renderer.js';
import { createPipelines, sampleCount } from './gpu-pipelines.js';

// TypeScript knows WebGPU's types, but not the values of GPUBufferUsage and GPUTextureUsage.
const [COPY_DST, INDEX, VERTEX, UNIFORM, RENDER_ATTACHMENT] = [8, 16, 32, 64, 16];

/** WebGL's clip depth runs from −1 to 1, and WebGPU's from 0. */
const halveDepth = mat4.compose({ translation: [0, 0, 0.5], scale: [1, 1, 0.5] });

/** Skins in a compute pass, and draws every instance of a mesh in one call, straight from the skinned buffer. */
export const createGpuRenderer: CreateCrowdRenderer = async (model, capacity) => {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('This browser gives the page no WebGPU, so the crowd stays on the CPU.');
  const device = await adapter.requestDevice();
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const pipelines = createPipelines(device, format);
  const crowd = new GpuCrowd(device, model, capacity);
  await crowd.check();

  const upload = (usage: number, data: BufferSource): GPUBuffer => {
    const buffer = device.createBuffer({ size: data.byteLength, usage: usage | COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const bind = (pipeline: GPURenderPipeline, ...buffers: GPUBuffer[]): GPUBindGroup => {
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  };
  const view = upload(UNIFORM, new Float32Array(20));
  const lineGroup = bind(pipelines.lines, view);
  const draws = crowd.meshes.flatMap(({ source, vertexCount, pieces }) => {
    const color = source.material === null ? rgbOf('clay') : vec3.load(model.materials[source.material].baseColor);
    const looks = [color, fallenColor].map((each) => upload(UNIFORM, new Float32Array([...each, vertexCount])));
    const indices = upload(INDEX, source.indices);
    return pieces.map((piece) => {
      const [group, fallenGroup] = looks.map((look) => bind(pipelines.crowd, view, look, piece.positions));
      return { piece, indices, group, fallenGroup };
    });
  });
  let targets: GPUTexture[] = [];

  function fitTargets(width: number, height: number): void {
    if (targets[0]?.width === width && targets[0].height === height) return;
    Object.assign(canvas, { width, height });
    for (const target of targets) target.destroy();
    targets = [format, 'depth24plus' as const].map((kind) => {
      return device.createTexture({ size: [width, height], format: kind, sampleCount, usage: RENDER_ATTACHMENT });
    });
  }

  function beginPass(encoder: GPUCommandEncoder): GPURenderPassEncoder {
    const [color, depth] = targets.map((target) => target.createView());
    const clearValue = [...rgbOf('stage').map((part) => part ** (1 / gamma)), 1];
    const resolveTarget = context.getCurrentTexture().createView();
    return encoder.beginRenderPass({
      colorAttachments: [{ view: color, resolveTarget, clearValue, loadOp: 'clear', storeOp: 'discard' }],
      depthStencilAttachment: { view: depth, depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp: 'discard' },
    });
  }

  return {
    name: adapter.info.isFallbackAdapter ? 'WebGPU, in software' : 'WebGPU',
    canvas,
    lost: device.lost,
    draw({ instances, fallen }, camera, size) {
      const start = performance.now();
      crowd.update(instances);
      const encoder = device.createCommandEncoder();
      crowd.encode(encoder);
      const skinned = performance.now();

      const pixels = (length: number): number => Math.max(1, Math.round(length * Math.min(devicePixelRatio, 2)));
      fitTargets(pixels(size.width), pixels(size.height));
      const sketch = groundFor(instances.length);
      const lines = upload(VERTEX, new Float32Array(sketch.strokes));
      const toClip = mat4.chain(worldToClip(camera), halveDepth);
      device.queue.writeBuffer(view, 0, new Float32Array([...toClip, ...vec3.normalize(sketch.light)]));

      const pass = beginPass(encoder);
      pass.setPipeline(pipelines.crowd);
      for (const { piece, indices, group } of draws) {
        pass.setBindGroup(0, group);
        pass.setIndexBuffer(indices, 'uint32');
        if (piece.count > 0) pass.drawIndexed(indices.size / 4, piece.count);
      }
      pass.setPipeline(pipelines.lines);
      pass.setBindGroup(0, lineGroup);
      pass.setVertexBuffer(0, lines);
      pass.draw(2, sketch.strokes.length / 12);
      // Their depths are squeezed toward the eye, so that nothing hides them.
      pass.setViewport(0, 0, canvas.width, canvas.height, 0, 0.5);
      pass.setPipeline(pipelines.crowd);
      for (const { piece, indices, fallenGroup } of draws) {
        pass.setBindGroup(0, fallenGroup);
        pass.setIndexBuffer(indices, 'uint32');
        for (const index of fallen) {
          const place = index - piece.first;
          if (place >= 0 && place < piece.count) pass.drawIndexed(indices.size / 4, 1, 0, 0, place);
        }
      }
      pass.end();
      device.queue.submit([encoder.finish()]);
      lines.destroy();
      return { skin: skinned - start, draw: performance.now() - skinned };
    },
    dispose: () => device.destroy(),
  };
};
