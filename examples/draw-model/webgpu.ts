import type { ModelInstance } from 'trihedron/animation';
import { skinningWgsl } from 'trihedron/gpu';
import { ATTRIBUTE_SIZES, type Draw, MOST_JOINTS, readMeshes } from './scene.js';

// TypeScript 6 knows WebGPU's types, but not these two values.
declare const GPUBufferUsage: Record<'COPY_DST' | 'INDEX' | 'VERTEX' | 'UNIFORM', number>;
declare const GPUTextureUsage: Record<'COPY_DST' | 'TEXTURE_BINDING' | 'RENDER_ATTACHMENT', number>;

const code = `
  struct Mesh { worldToClip: mat4x4f, color: vec4f, joints: array<mat4x4f, ${MOST_JOINTS}> }
  struct Corner { @builtin(position) clip: vec4f, @location(0) tint: vec3f, @location(1) uv: vec2f }
  @group(0) @binding(0) var<uniform> mesh: Mesh;
  @group(0) @binding(1) var image: texture_2d<f32>;
  @group(0) @binding(2) var smoothly: sampler;

  ${skinningWgsl}
  fn jointMatrix(joint: u32) -> mat4x4f { return mesh.joints[joint]; }

  @vertex fn vertex(
    @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f,
    @location(3) joints: vec4f, @location(4) moreJoints: vec4f, @location(5) weights: vec4f, @location(6) moreWeights: vec4f,
  ) -> Corner {
    let toWorld = skinMatrix8(vec4u(joints), weights, vec4u(moreJoints), moreWeights);
    let tint = mesh.color.rgb * (0.6 + 0.4 * dot(skinNormal(toWorld, normal), vec3f(0.0, 0.6, 0.8)));
    return Corner(mesh.worldToClip * vec4f(skinPosition(toWorld, position), 1.0), tint, uv);
  }

  @fragment fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(pow(corner.tint * textureSample(image, smoothly, corner.uv).rgb, vec3f(1.0 / 2.2)), 1.0);
  }`;

/** Uploads an instance's model for WebGPU, to be skinned in the vertex shader. */
export async function drawWithWebGpu(canvas: HTMLCanvasElement, instance: ModelInstance): Promise<Draw> {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  if (!device) throw new Error('This browser has no WebGPU.');
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: 'premultiplied' });
  const module = device.createShaderModule({ code });
  const buffers = ATTRIBUTE_SIZES.map((size, shaderLocation) => {
    return { arrayStride: 4 * size, attributes: [{ shaderLocation, offset: 0, format: `float32x${size}` as const }] };
  });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers },
    fragment: { module, targets: [{ format }] },
    depthStencil: { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'less' },
  });
  const { COPY_DST, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
  const depth = device.createTexture({
    size: [canvas.width, canvas.height],
    format: 'depth24plus',
    usage: RENDER_ATTACHMENT,
  });
  const sampler = device.createSampler({
    addressModeU: 'repeat',
    addressModeV: 'repeat',
    magFilter: 'linear',
    minFilter: 'linear',
  });

  const upload = (usage: number, data: BufferSource): GPUBuffer => {
    const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const meshes = (await readMeshes(instance)).map(({ attributes, indices, image, uniformBytes, uniforms }) => {
    const size = [image.width, image.height];
    const texture = device.createTexture({
      size,
      format: 'rgba8unorm-srgb',
      usage: COPY_DST | TEXTURE_BINDING | RENDER_ATTACHMENT,
    });
    device.queue.copyExternalImageToTexture({ source: image }, { texture }, size);
    const buffer = upload(GPUBufferUsage.UNIFORM, new ArrayBuffer(uniformBytes));
    const entries = [{ buffer }, texture.createView(), sampler].map((resource, binding) => ({ binding, resource }));
    return {
      buffer,
      uniforms,
      group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
      vertices: attributes.map((array) => upload(GPUBufferUsage.VERTEX, array)),
      indices: upload(GPUBufferUsage.INDEX, indices),
    };
  });

  return (camera) => {
    const worldToClip = camera('webgpu');
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    pass.setPipeline(pipeline);
    for (const { buffer, uniforms, group, vertices, indices } of meshes) {
      device.queue.writeBuffer(buffer, 0, uniforms(worldToClip));
      pass.setBindGroup(0, group);
      for (const [slot, attribute] of vertices.entries()) pass.setVertexBuffer(slot, attribute);
      pass.setIndexBuffer(indices, 'uint32');
      pass.drawIndexed(indices.size / 4);
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}
