import type { Size } from './camera.js';
import type { ShaderSource } from './shaders.js';

type Gl = WebGL2RenderingContext;

/** A picture that is drawn off the screen. Its depth is a float, and can be sampled as a shadow map. */
export interface Target extends Size {
  readonly framebuffer: WebGLFramebuffer;
  readonly color: WebGLTexture;
  readonly depth: WebGLTexture;
}

/** Gives the place of a uniform in the program that is in use. */
export type Uniforms = (name: string) => WebGLUniformLocation | null;

/** A context's programs, buffers and textures, made at first use. `sweep` frees what a frame did not use. */
export class Resources {
  readonly #gl: Gl;
  readonly #programs = new Map<string, { program: WebGLProgram; uniforms: Uniforms }>();
  readonly #kept = new Map<unknown, { value: unknown; used: boolean; free(): void }>();

  constructor(gl: Gl) {
    this.#gl = gl;
  }

  useProgram(source: ShaderSource, features: readonly string[] = []): Uniforms {
    const key = [source.name, ...features].join();
    const linked = this.#programs.get(key) ?? link(this.#gl, source, features);
    this.#programs.set(key, linked);
    this.#gl.useProgram(linked.program);
    return linked.uniforms;
  }

  /** Binds the buffer that holds `array`. One that is `changing` is sent again, once a frame. */
  bindBuffer(binding: GLenum, array: ArrayBufferView, changing = false): void {
    const gl = this.#gl;
    const kept = this.#kept.get(array);
    const stale = !kept || (changing && !kept.used);
    const buffer = this.#keep(
      array,
      () => gl.createBuffer(),
      (made) => gl.deleteBuffer(made),
    );
    gl.bindBuffer(binding, buffer);
    if (stale) gl.bufferData(binding, array, changing ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
  }

  texture(image: ImageBitmap): WebGLTexture {
    const gl = this.#gl;
    const make = (): WebGLTexture => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
      gl.generateMipmap(gl.TEXTURE_2D);
      return texture;
    };
    return this.#keep(image, make, (made) => gl.deleteTexture(made));
  }

  target(name: string, size: Size): Target {
    const gl = this.#gl;
    const free = ({ framebuffer, color, depth }: Target): void => {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(color);
      gl.deleteTexture(depth);
    };
    return this.#keep(`${name} ${size.width} ${size.height}`, () => createTarget(gl, size), free);
  }

  sweep(): void {
    for (const [key, entry] of this.#kept) {
      if (!entry.used) {
        entry.free();
        this.#kept.delete(key);
      }
      entry.used = false;
    }
  }

  #keep<Value>(key: unknown, make: () => Value, free: (value: Value) => void): Value {
    let entry = this.#kept.get(key);
    if (!entry) {
      const value = make();
      entry = { value, used: true, free: () => free(value) };
      this.#kept.set(key, entry);
    }
    entry.used = true;
    return entry.value as Value;
  }
}

function link(gl: Gl, source: ShaderSource, features: readonly string[]) {
  const header = ['#version 300 es', 'precision highp float;', ...features.map((name) => `#define ${name}`)].join('\n');
  const program = gl.createProgram();
  const shaders = [source.vertex, source.fragment].map((body, index) => {
    const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
    gl.shaderSource(shader, header + body);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const logs = [gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))];
    throw new Error(`The ${source.name} shader did not link: ${logs.join(' ')}`);
  }
  const places = new Map<string, WebGLUniformLocation | null>();
  const uniforms: Uniforms = (name) => {
    if (!places.has(name)) places.set(name, gl.getUniformLocation(program, name));
    return places.get(name) ?? null;
  };
  return { program, uniforms };
}

function createTarget(gl: Gl, { width, height }: Size): Target {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const attach = (format: GLenum, attachment: GLenum): WebGLTexture => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    return texture;
  };
  const color = attach(gl.RGBA8, gl.COLOR_ATTACHMENT0);
  const depth = attach(gl.DEPTH_COMPONENT32F, gl.DEPTH_ATTACHMENT);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.bindTexture(gl.TEXTURE_2D, null);
  return { framebuffer, color, depth, width, height };
}
