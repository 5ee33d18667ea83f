// Draws one point through each matrix with a real rasterizer. Each result lists the [x, y, depth] of every pixel that
// was drawn, counted from the top left, with the depth read from the depth buffer itself.

const SIZE = 64;

function drawnPixels(depths, cleared, rowAt) {
  return [...depths].flatMap((depth, index) =>
    depth === cleared ? [] : [[index % SIZE, rowAt(Math.floor(index / SIZE)), depth]],
  );
}

function linkProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

function glTarget(gl, format, attachment) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, SIZE, SIZE);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
  return { texture, framebuffer };
}

export function webgl(draws) {
  const gl = new OffscreenCanvas(SIZE, SIZE).getContext('webgl2');
  gl.getExtension('EXT_color_buffer_float');
  const drawPoint = linkProgram(
    gl,
    'uniform mat4 m; uniform vec3 p; void main() { gl_Position = m * vec4(p, 1); gl_PointSize = 1.0; }',
    'void main() {}',
  );
  // WebGL cannot read a depth buffer, but can copy one to a colour.
  const copyDepth = linkProgram(
    gl,
    'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }',
    'uniform highp sampler2D t; out vec4 c; void main() { c = texelFetch(t, ivec2(gl_FragCoord.xy), 0); }',
  );
  const colour = glTarget(gl, gl.RGBA32F, gl.COLOR_ATTACHMENT0);
  const depth = glTarget(gl, gl.DEPTH_COMPONENT32F, gl.DEPTH_ATTACHMENT);
  gl.enable(gl.DEPTH_TEST);
  return draws.map(({ point, toClip, viewport: { x, y, width, height, reversedZ } }) => {
    const cleared = reversedZ ? 0 : 1;
    gl.bindFramebuffer(gl.FRAMEBUFFER, depth.framebuffer);
    gl.viewport(x, SIZE - y - height, width, height);
    gl.clearDepth(cleared);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.depthFunc(reversedZ ? gl.GREATER : gl.LESS);
    gl.useProgram(drawPoint);
    gl.uniformMatrix4fv(gl.getUniformLocation(drawPoint, 'm'), false, toClip);
    gl.uniform3fv(gl.getUniformLocation(drawPoint, 'p'), point);
    gl.drawArrays(gl.POINTS, 0, 1);

    gl.bindFramebuffer(gl.FRAMEBUFFER, colour.framebuffer);
    gl.viewport(0, 0, SIZE, SIZE);
    gl.useProgram(copyDepth);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const pixels = new Float32Array(4 * SIZE * SIZE);
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.FLOAT, pixels);
    return drawnPixels(
      pixels.filter((_, index) => index % 4 === 0),
      cleared,
      (row) => SIZE - 1 - row,
    );
  });
}

export async function webgpu(draws) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const module = device.createShaderModule({
    code: `struct Draw { m: mat4x4f, p: vec4f }
      @group(0) @binding(0) var<uniform> draw: Draw;
      @vertex fn main() -> @builtin(position) vec4f { return draw.m * draw.p; }`,
  });
  const [forward, reversed] = ['less', 'greater'].map((depthCompare) =>
    device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      primitive: { topology: 'point-list' },
      depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare },
    }),
  );
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [SIZE, SIZE], format: 'depth32float', usage });
  const uniforms = device.createBuffer({ size: 80, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const buffer = device.createBuffer({
    size: 4 * SIZE * SIZE,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  const results = [];
  for (const { point, toClip, viewport } of draws) {
    const [pipeline, cleared] = viewport.reversedZ ? [reversed, 0] : [forward, 1];
    device.queue.writeBuffer(uniforms, 0, Float32Array.of(...toClip, ...point, 1));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [],
      depthStencilAttachment: {
        view: texture.createView(),
        depthClearValue: cleared,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    const entries = [{ binding: 0, resource: { buffer: uniforms } }];
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.setViewport(viewport.x, viewport.y, viewport.width, viewport.height, 0, 1);
    pass.draw(1);
    pass.end();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * SIZE }, [SIZE, SIZE]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    results.push(drawnPixels(new Float32Array(buffer.getMappedRange()), cleared, (row) => row));
    buffer.unmap();
  }
  device.destroy();
  return results;
}
