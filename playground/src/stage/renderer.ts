import { mat3, mat4, vec3 } from 'trihedron';
import { type Camera, type Size, worldToClip } from './camera.js';
import { gamma, rgbOf } from './palette.js';
import { Resources, type Target } from './resources.js';
import { solidShader, strokeShader } from './shaders.js';
import { Sketch, type Solid } from './sketch.js';

/** One drawing of a sketch: by which camera, at what size, and with the pictures that it samples. */
interface Pass {
  readonly sketch: Sketch;
  readonly camera: Camera;
  readonly pixels: Size;
  readonly shadow: Target | null;
  readonly windows: ReadonlyMap<Solid, Target>;
}

const shadowSize = { width: 1024, height: 1024 };
const depthSteps = { unorm16: 2 ** 16 - 1, unorm24: 2 ** 24 - 1, float32: 0 };

/** Browsers allow a page few contexts, and shaders are slow to compile, so pages pass their renderers on. */
const idle: Renderer[] = [];

/** Draws sketches on a canvas with WebGL 2. */
export class Renderer {
  readonly canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  #resources: Resources;
  #repeat: (() => void) | null = null;

  /** Gives `null` where the browser has no WebGL 2. */
  static acquire(): Renderer | null {
    const spare = idle.pop();
    if (spare) return spare;
    const gl = document.createElement('canvas').getContext('webgl2', { alpha: false, preserveDrawingBuffer: true });
    return gl && new Renderer(gl);
  }

  private constructor(gl: WebGL2RenderingContext) {
    this.canvas = gl.canvas as HTMLCanvasElement;
    this.#gl = gl;
    this.#resources = new Resources(gl);
    this.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    this.canvas.addEventListener('webglcontextrestored', () => {
      this.#resources = new Resources(gl);
      this.#repeat?.();
    });
  }

  release(): void {
    this.#repeat = null;
    this.#resources.sweep();
    this.canvas.remove();
    this.canvas.width = this.canvas.height = 1;
    idle.push(this);
  }

  /** `size` is in CSS pixels. */
  render(sketch: Sketch, camera: Camera, size: Size): void {
    this.#repeat = () => this.render(sketch, camera, size);
    if (this.#gl.isContextLost()) return;
    const pixels = scaled(size, Math.min(devicePixelRatio, 2));
    if (this.canvas.width !== pixels.width || this.canvas.height !== pixels.height) Object.assign(this.canvas, pixels);
    this.#draw(sketch, camera, size, null);
    this.#resources.sweep();
  }

  #draw(sketch: Sketch, camera: Camera, size: Size, target: Target | null): void {
    const gl = this.#gl;
    const pixels = target ?? this.canvas;
    const shadow = this.#drawShadowMap(sketch);
    const pass = { sketch, camera, pixels, shadow, windows: this.#drawWindows(sketch, size) };

    gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
    gl.viewport(0, 0, pixels.width, pixels.height);
    const [red, green, blue] = rgbOf('stage').map((part) => part ** (1 / gamma));
    gl.clearColor(red, green, blue, 1);
    gl.clearDepth(camera.depth?.reversedZ ? 0 : 1);
    gl.depthFunc(camera.depth?.reversedZ ? gl.GREATER : gl.LESS);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);

    const layer = ({ behind, onTop, opacity = 1 }: Solid): string =>
      behind ? 'behind' : onTop ? 'top' : opacity < 1 ? 'clear' : 'opaque';
    const drawLayer = (name: string): void => {
      gl.depthMask(name === 'opaque' || name === 'top');
      for (const solid of sketch.solids) if (layer(solid) === name) this.#drawSolid(solid, pass);
    };
    gl.disable(gl.BLEND);
    drawLayer('behind');
    drawLayer('opaque');
    gl.enable(gl.BLEND);
    drawLayer('clear');
    this.#drawStrokes(sketch.strokes, camera, size);
    if (sketch.solids.some(({ onTop }) => onTop)) {
      gl.depthMask(true);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      drawLayer('top');
    }
    gl.disable(gl.DEPTH_TEST);
    this.#drawStrokes(sketch.topStrokes, camera, size);
  }

  #drawShadowMap({ shadowCamera, solids }: Sketch): Target | null {
    if (!shadowCamera) return null;
    const casters = new Sketch();
    for (const { geometry, matrix, opacity } of solids) casters.solid(geometry, { matrix, opacity, shading: 'plain' });
    const target = this.#resources.target('shadow', shadowSize);
    this.#draw(casters, shadowCamera, shadowSize, target);
    return target;
  }

  #drawWindows({ solids }: Sketch, size: Size): Map<Solid, Target> {
    const windows = new Map<Solid, Target>();
    for (const solid of solids) {
      if (!solid.window) continue;
      const { sketch, camera } = solid.window;
      // Twice the pixels stand in for antialiasing, but would blur a depth buffer's faults.
      const target = this.#resources.target(`window ${windows.size}`, camera.depth ? this.canvas : scaled(size, 2));
      this.#draw(sketch, camera, size, target);
      windows.set(solid, target);
    }
    return windows;
  }

  #drawSolid(solid: Solid, { sketch, camera, pixels, shadow, windows }: Pass): void {
    const gl = this.#gl;
    const { geometry, matrix = mat4.identity(), color = 'clay', backColor = color, shading = 'lit' } = solid;
    const lit = shading === 'lit' && !solid.window;
    // A flat or a perspective matrix has no matrix for normals: such shapes are shaded by their faces.
    const smooth = lit && geometry.normals && mat4.isAffine(matrix) && mat4.tryInvert(matrix) !== null;
    const image = solid.image && geometry.uvs && this.#resources.texture(solid.image);
    const features = {
      LIT: lit,
      NORMALS: smooth,
      COLORS: geometry.colors,
      IMAGE: image,
      SHADOW: lit && shadow,
      WINDOW: solid.window,
      DEPTH: shading === 'depth',
      OWN_DEPTH: camera.depth,
    };
    const wanted = Object.entries(features).flatMap(([name, on]) => (on ? [name] : []));
    const uniform = this.#resources.useProgram(solidShader, wanted);
    gl.uniformMatrix4fv(uniform('modelToWorld'), false, matrix);
    gl.uniformMatrix4fv(uniform('modelToClip'), false, mat4.chain(matrix, camera.view, camera.lens));
    if (smooth) gl.uniformMatrix3fv(uniform('normalMatrix'), false, mat3.normalMatrix(matrix));
    if (sketch.shadowCamera) gl.uniformMatrix4fv(uniform('worldToLight'), false, worldToClip(sketch.shadowCamera));
    gl.uniform3fv(uniform('frontColor'), rgbOf(color));
    gl.uniform3fv(uniform('backColor'), rgbOf(backColor));
    gl.uniform3fv(uniform('light'), vec3.normalize(sketch.light));
    gl.uniform2f(uniform('pixels'), pixels.width, pixels.height);
    gl.uniform1f(uniform('opacity'), solid.opacity ?? 1);
    gl.uniform1f(uniform('handedness'), camera.mirrors ? -1 : 1);
    gl.uniform1f(uniform('depthSteps'), depthSteps[camera.depth?.format ?? 'float32']);
    gl.uniform1i(uniform('shadowMap'), 1);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, shadow?.depth ?? null);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, windows.get(solid)?.color ?? image ?? null);

    this.#attribute(0, 3, geometry.positions, geometry.changing);
    this.#attribute(1, 3, smooth ? geometry.normals : null, geometry.changing);
    this.#attribute(2, 4, geometry.colors);
    this.#attribute(3, 2, image && geometry.uvs);
    this.#resources.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, geometry.indices);
    gl.frontFace(mat4.determinant(matrix) < 0 === Boolean(camera.mirrors) ? gl.CCW : gl.CW);
    gl.drawElements(gl.TRIANGLES, geometry.indices.length, gl.UNSIGNED_INT, 0);
  }

  #attribute(location: number, size: number, array?: Float32Array | null, changing = false): void {
    const gl = this.#gl;
    if (array) {
      this.#resources.bindBuffer(gl.ARRAY_BUFFER, array, changing);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
      gl.vertexAttribDivisor(location, 0);
    } else {
      gl.disableVertexAttribArray(location);
    }
  }

  #drawStrokes(strokes: readonly number[], camera: Camera, size: Size): void {
    if (strokes.length === 0) return;
    const gl = this.#gl;
    const uniform = this.#resources.useProgram(strokeShader);
    gl.uniformMatrix4fv(uniform('worldToClip'), false, worldToClip(camera));
    gl.uniform2f(uniform('size'), size.width, size.height);
    this.#resources.bindBuffer(gl.ARRAY_BUFFER, new Float32Array(strokes));
    for (const location of [0, 1, 2]) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 48, 16 * location);
      gl.vertexAttribDivisor(location, 1);
    }
    gl.disableVertexAttribArray(3);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, strokes.length / 12);
  }
}

function scaled({ width, height }: Size, factor: number): Size {
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}
