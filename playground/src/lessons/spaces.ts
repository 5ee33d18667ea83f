import { cameras, frustum3, type Mat4, mat4, radians, type Vec3, vec3, vec4 } from 'trihedron';
import type { Camera, Size } from '../stage/camera.js';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { drawEdges, drawGrid } from '../stage/scenery.js';
import { polygons } from '../stage/shapes.js';
import { Sketch } from '../stage/sketch.js';
import { formatNumber, formatVector } from '../ui/format.js';
import type { Kit } from './scaffold/kit.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const screen = { width: 600, height: 400 };
const vertex: Vec3 = [0.25, 2, 0.25];
const eye: Vec3 = [1.5, 2.6, 4.6];
const worldToEye = cameras.lookAt({ eye, target: [0, 1, 0] });
const eyeToClip = cameras.perspective({ fovY: radians(42), aspect: screen.width / screen.height, near: 2, far: 8 });
const worldToClip = mat4.chain(worldToEye, eyeToClip);
const frustum = frustum3.corners(frustum3.fromMat4(worldToClip));
const everyWay = (size: number): Mat4 => mat4.scaling([size, size, size]);

/** How to draw a space: the matrix into it from the world, and one that brings it to a size and place that suit. */
interface Drawing {
  readonly fromWorld: Mat4;
  readonly toStage: Mat4;
  readonly axisLengths?: Vec3;
}

/** Clip space with `part` of the divide done. The last row of the lens goes from giving 1 to giving w. */
function dividing(part: number): Drawing {
  const rows = mat4.toRows(eyeToClip);
  const lens = mat4.fromRows([rows[0], rows[1], rows[2], vec4.lerp([0, 0, 0, 1], rows[3], part)]);
  const size = 0.3 * (1 + 5 * part);
  // Depth grows away from the eye here, so z is drawn reversed to keep the eye on the same side.
  const toStage = mat4.compose({ translation: [0, 1, 1.5 * (1 - part)], scale: [size, size, -size] });
  return { fromWorld: mat4.chain(worldToEye, lens), toStage, axisLengths: [0.7 / size, 0.7 / size, 0.7 / size] };
}

function screenDrawing(): Drawing {
  const { width, height } = screen;
  const viewport = mat4.compose({ translation: [width / 2, height / 2, 0.5], scale: [width / 2, -height / 2, 0.5] });
  const toStage = mat4.compose({ translation: [-2.4, 2.6, 1.8], scale: [4.8 / width, -3.2 / height, -3.6] });
  return { fromWorld: mat4.chain(worldToClip, viewport), toStage, axisLengths: [150, 150, 0.33] };
}

/** The scene from outside, in the space of `drawing`, above the picture that the camera takes of it. */
function showScene(kit: Kit, drawing: (model: Mat4) => Drawing): () => Mat4 {
  const character = newCharacter();
  const position: Vec3 = [-0.8, 0, 0.3];
  const model = (): Mat4 => mat4.chain(mat4.rotationY(radians(35)), mat4.translation(position));

  function drawWorld(sketch: Sketch, matrix: Mat4): void {
    drawGrid(sketch, { cells: 5, spacing: 0.5, matrix });
    drawCharacter(sketch, character, { matrix: mat4.chain(model(), matrix), footprint: false });
    sketch.dot(mat4.transformPoint(mat4.chain(model(), matrix), vertex), 'result', 'the vertex', { width: 11 });
  }

  kit.pane({
    title: 'From outside',
    description: 'The camera’s frustum and the character inside it, drawn in the chosen space.',
    viewpoint: { yaw: 78, pitch: 20, radius: 3.7, target: [0, 0.3, 0] },
    draw(sketch) {
      const { fromWorld, toStage, axisLengths = [1, 1, 1] } = drawing(model());
      const matrix = mat4.chain(fromWorld, toStage);
      const corners = frustum.map((corner) => mat4.transformPoint(matrix, corner));
      drawWorld(sketch, matrix);
      drawEdges(sketch, corners, { color: 'ink', width: 1.2 });
      sketch.label(corners[2], 'near', 'muted');
      sketch.label(corners[6], 'far', 'muted');
      sketch.axes(mat4.scaleLocal(toStage, axisLengths), { width: 2 });
      // The divide sends the eye off to infinity.
      if (!mat4.isAffine(matrix)) return;
      const apex = mat4.transformPoint(matrix, eye);
      sketch.dot(apex, 'ink', 'eye');
      for (const corner of corners.slice(0, 4)) sketch.line(apex, corner, { dashed: true, width: 1 });
    },
  });

  const glass = [0, 1, 3, 2].map((index) => vec3.lerp(frustum[index], frustum[index + 4], 0.001));
  const picture = kit.pane({
    title: 'On the screen',
    description: 'The picture that the camera takes, with the vertex marked.',
    camera: letterboxed,
    draw(sketch, camera) {
      const seen = new Sketch();
      drawWorld(seen, mat4.identity());
      sketch.solid(polygons(glass), { window: { sketch: seen, camera } });
      sketch.loop(glass, { color: 'ink', onTop: true });
      const pixel = cameras.project(mat4.transformPoint(model(), vertex), worldToClip, screen) ?? [];
      sketch.label(mat4.transformPoint(model(), vertex), `pixel ${formatVector(pixel.slice(0, 2), 0)}`, 'result');
    },
  });
  picture.dragPoint('The character', position, { normal: [0, 1, 0], reach: 1.6 });
  return model;
}

/** The lesson's camera, with its whole picture inside a pane of any shape. */
function letterboxed({ width, height }: Size): Camera {
  const scale = 0.88 * Math.min(width / screen.width, height / screen.height);
  const inset = mat4.scaling([(scale * screen.width) / width, (scale * screen.height) / height, 1]);
  return { view: worldToEye, lens: mat4.chain(eyeToClip, inset) };
}

const clipOf = (model: Mat4) => mat4.transform(mat4.chain(model, worldToClip), vec4.fromPoint(vertex));

const journey: Part = {
  slug: 'journey',
  title: 'Five spaces',
  stacked: true,
  text: [
    'A vertex is stored in its object’s own space. The model matrix places it in the world. The view matrix moves the world until the eye is at the origin, looking down −Z.',
    'The lens takes it to clip space, where it is visible if x, y and z all lie between `−w` and `w` (in WebGPU, Direct3D and Vulkan, z runs from 0). That region is the frustum. A divide by `w`, and a stretch to the screen’s size, give a pixel and a depth.',
  ],
  task: 'Drag the character, and look at each space from outside.',
  build(kit) {
    const options = { object: 'Object', world: 'World', eye: 'Eye', clip: 'Clip', screen: 'Screen' };
    const space = kit.segments({ label: 'Space', options, value: 'world' });
    const model = showScene(kit, (modelToWorld) => {
      const drawings = {
        object: () => ({ fromWorld: mat4.invert(modelToWorld), toStage: everyWay(0.75) }),
        world: () => ({ fromWorld: mat4.identity(), toStage: everyWay(0.75) }),
        eye: () => ({ fromWorld: worldToEye, toStage: mat4.translateWorld(everyWay(0.75), [0, 0.6, 3.6]) }),
        clip: () => dividing(0),
        screen: screenDrawing,
      };
      return drawings[space.value]();
    });
    kit.facts(() => {
      const world = mat4.transformPoint(model(), vertex);
      const [x, y, depth] = cameras.project(world, worldToClip, screen) ?? [0, 0, 0];
      return [
        ['Object', formatVector(vertex), space.value === 'object'],
        ['World', formatVector(world), space.value === 'world'],
        ['Eye', formatVector(mat4.transformPoint(worldToEye, world)), space.value === 'eye'],
        ['Clip', formatVector(clipOf(model())), space.value === 'clip'],
        ['Divided by `w`', formatVector(vec4.toPoint(clipOf(model())))],
        ['Screen', `${formatVector([x, y], 0)}, depth ${formatNumber(depth, 3)}`, space.value === 'screen'],
      ];
    });
  },
};

const divide: Part = {
  slug: 'divide',
  title: 'The divide by w',
  stacked: true,
  text: [
    'A matrix can only multiply and add, and perspective needs a division by distance. So the last row of the lens copies that distance into `w`, and the GPU divides by it afterward.',
    'The divide squeezes the frustum into a cube from −1 to 1. Far things shrink the most, and everything is crowded toward the far side.',
  ],
  task: 'Drag the divide from none to all.',
  build(kit) {
    const format = (part: number): string => `${Math.round(100 * part)}%`;
    const done = kit.slider({ label: 'The divide', min: 0, max: 1, value: 0, format });
    const model = showScene(kit, () => dividing(done.value));
    kit.facts(() => [
      ['Clip `x, y, z`', formatVector(clipOf(model()).slice(0, 3))],
      ['`w`, the distance ahead', formatNumber(clipOf(model())[3])],
      [
        'As drawn',
        formatVector(mat4.transformPoint(mat4.chain(model(), dividing(done.value).fromWorld), vertex)),
        true,
      ],
    ]);
    kit.matrix('The lens', () => eyeToClip, { headings: null });
  },
};

export const spaces: Lesson = { slug: 'spaces', title: 'From vertex to pixel', parts: [journey, divide] };
