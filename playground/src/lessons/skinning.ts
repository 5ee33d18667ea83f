import { degrees, type Mat4, mat2, mat4, radians, type Vec3, vec2, vec3 } from 'trihedron';
import { morph, skin } from 'trihedron/batch';
import { vertexNormals, volume } from 'trihedron/mesh';
import { clamp } from '../stage/orbit.js';
import { rgbOf } from '../stage/palette.js';
import { drawGrid } from '../stage/scenery.js';
import { onSphere, pointsOf, sheet } from '../stage/shapes.js';
import type { Sketch } from '../stage/sketch.js';
import { formatNumber, formatVector } from '../ui/format.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const radius = 0.32;
const elbow: Vec3 = [0, 1.2, 0];
const wrist: Vec3 = [0, 2.4, 0];
const [around, along] = [32, 52];

/** A closed tube from the origin to the wrist. Two rows at each end make its caps. */
const arm = sheet(around, along, (u, v) => {
  const row = Math.round(v * along);
  const reach = row === 0 || row === along ? 0 : radius;
  const height = wrist[1] * clamp((row - 2) / (along - 4), 0, 1);
  return [reach * Math.sin(2 * Math.PI * u), height, reach * Math.cos(2 * Math.PI * u)];
});
const armPoints = pointsOf(arm.positions);

/** The forearm's share of a vertex at `height`. It rises smoothly over `blend`. */
function weightAt(height: number, blend: number): number {
  const t = clamp((height - elbow[1]) / blend + 0.5, 0, 1);
  return t * t * (3 - 2 * t);
}

function forearmMatrix(bend: number, twist: number): Mat4 {
  return mat4.about(mat4.chain(mat4.rotationY(radians(twist)), mat4.rotationZ(radians(-bend))), elbow);
}

function skinArm(forearm: Mat4, blend: number, method: 'linear' | 'dual-quaternion'): Float32Array {
  const joints = new Uint16Array(armPoints.flatMap(() => [0, 1, 0, 0]));
  const weights = new Float32Array(armPoints.flatMap(([, y]) => [1 - weightAt(y, blend), weightAt(y, blend), 0, 0]));
  const jointMatrices = new Float32Array([...mat4.identity(), ...forearm]);
  return skin({ positions: arm.positions, joints, weights, method }, jointMatrices).positions;
}

/** The arm, tinted by the forearm's weight and striped along its length, and its two bones. */
function drawArm(sketch: Sketch, positions: Float32Array, forearm: Mat4, blend: number): void {
  const colors = armPoints.flatMap(([, y], index) => {
    const stripe = (index % (around + 1)) % 4 === 0 ? 0.55 : 1;
    return [...vec3.multiplyScalar(vec3.lerp(rgbOf('clay'), [0.42, 0.2, 0.8], weightAt(y, blend)), stripe), 1];
  });
  const normals = vertexNormals({ positions, indices: arm.indices });
  drawGrid(sketch);
  sketch.solid({ positions, normals, indices: arm.indices, colors: new Float32Array(colors) }, { color: [1, 1, 1] });
  sketch.path([[0, 0, 0], elbow, mat4.transformPoint(forearm, wrist)], { color: 'ink', width: 2, onTop: true });
  sketch.dot(elbow, 'ink');
}

const weights: Part = {
  slug: 'weights',
  title: 'Weights',
  text: [
    'A skinned vertex belongs to several joints at once. Each joint’s matrix says where it would take the vertex, and the vertex goes to the average of those places, by weights that sum to one.',
    'The numbers here are the forearm’s weight. The marked vertex is shared evenly, so it lands half way between the two answers, and the elbow sinks in.',
  ],
  task: 'Drag the wrist to bend the arm.',
  build(kit) {
    const bend = kit.slider({ label: 'Bend', min: -130, max: 130, step: 1, value: 80, unit: '°' });
    const blend = kit.slider({ label: 'Length of the blend', min: 0.05, max: 2, step: 0.05, value: 1 });
    const forearm = (): Mat4 => forearmMatrix(bend.value, 0);
    const marked: Vec3 = [-radius, elbow[1], 0];
    const answers = (rest: Vec3) => {
      const carried = mat4.transformPoint(forearm(), rest);
      return { carried, blended: vec3.lerp(rest, carried, weightAt(rest[1], blend.value)) };
    };
    const pane = kit.pane({
      description: 'A tube with two bones, bent at the elbow and tinted by the forearm’s weight.',
      viewpoint: { yaw: 8, pitch: 10, radius: 1.6, target: [0.2, 1.15, 0] },
      draw(sketch) {
        drawArm(sketch, skinArm(forearm(), blend.value, 'linear'), forearm(), blend.value);
        for (const height of [0.3, 0.9, 1.5, 2.1]) {
          const [outer, inner] = [-radius, 0].map((x) => answers([x, height, 0]).blended);
          sketch.label(outer, formatNumber(weightAt(height, blend.value)), 'muted', inner);
        }
        const { carried, blended } = answers(marked);
        sketch.line(marked, carried, { color: 'ink', dashed: true, onTop: true });
        sketch.dot(blended, 'result', '', { width: 13 });
        for (const [name, point] of Object.entries({ 'by the upper arm': marked, 'by the forearm': carried })) {
          sketch.dot(point, 'ink', '', { width: 7 });
          sketch.label(point, name, 'ink', elbow);
        }
      },
    });
    pane.handle({
      label: 'The wrist',
      normal: [0, 0, 1],
      at: () => mat4.transformPoint(forearm(), wrist),
      move(to) {
        bend.value = degrees(Math.atan2(to[0], to[1] - elbow[1]));
      },
    });
    kit.facts(() => [
      ['By the upper arm, weight 0.5', formatVector(marked)],
      ['By the forearm, weight 0.5', formatVector(answers(marked).carried)],
      ['The vertex', formatVector(answers(marked).blended), true],
    ]);
  },
};

const methods: Part = {
  slug: 'dual-quaternion',
  title: 'Dual quaternions',
  text: [
    'Linear skinning averages places, and the average of two points on a circle lies inside it. Twist a joint half way round and the skin between them collapses to a point.',
    'Dual quaternions average the movements themselves. The result is still a turn and a move, so the arm keeps its girth. They cost more, hold no scale, and bulge a little at a sharp bend.',
  ],
  task: 'Drag the twist toward 180°.',
  build(kit) {
    const twist = kit.slider({ label: 'Twist', min: -179, max: 179, step: 1, value: 150, unit: '°' });
    const bend = kit.slider({ label: 'Bend', min: -110, max: 110, step: 1, value: 0, unit: '°' });
    const forearm = (): Mat4 => forearmMatrix(bend.value, twist.value);
    const ways = [
      ['Linear', 'linear'],
      ['Dual quaternion', 'dual-quaternion'],
    ] as const;
    for (const [title, method] of ways) {
      kit.pane({
        title,
        description: `${title} skinning of a twisted tube.`,
        viewpoint: method === 'linear' ? { yaw: 8, pitch: 12, radius: 1.25, target: [0, 1.2, 0] } : undefined,
        draw: (sketch) => drawArm(sketch, skinArm(forearm(), 1.2, method), forearm(), 1.2),
      });
    }
    kit.facts(() =>
      ways.map(([title, method]) => {
        const kept = volume({ positions: skinArm(forearm(), 1.2, method), indices: arm.indices }) / volume(arm);
        return [`${title}: volume kept`, `${Math.round(100 * kept)}%`];
      }),
    );
  },
};

/** The offset that each morph target gives a point of the unit sphere. */
const targets: Record<string, (point: Vec3) => Vec3> = {
  Cube: (point) =>
    vec3.subtract(vec3.divideScalar(point, point.reduce((sum, part) => sum + part ** 8, 0) ** (1 / 8)), point),
  Tall: (point) => vec3.multiply(point, [-0.45, 0.5, -0.45]),
};

const morphs: Part = {
  slug: 'morphs',
  title: 'Morphs',
  text: [
    'A morph target needs no joints. It stores one offset for each vertex, and a weight says how much of it to add. Faces are animated so.',
    'Targets add up, their weights need not sum to one, and they are applied before any skinning.',
  ],
  task: 'Drag the vertex. Its two offsets add like any vectors.',
  build(kit) {
    // Its seam is at the back.
    const ball = sheet(64, 32, (u, v) => onSphere(u - 0.5, v));
    const offsets = Object.values(targets).map((at) => new Float32Array(pointsOf(ball.positions).flatMap(at)));
    const sliders = Object.keys(targets).map((label) => kit.slider({ label, min: -0.5, max: 1.2, value: 0.7 }));
    const marked = vec3.normalize([1, 1, 0]);
    const [first, second] = Object.values(targets).map((at) => at(marked));
    const halfWay = (): Vec3 => vec3.addScaled(marked, first, sliders[0].value);
    const moved = (): Vec3 => vec3.addScaled(halfWay(), second, sliders[1].value);
    const pane = kit.pane({
      description: 'A ball that is partly a cube and partly stretched, with the two offsets of one vertex.',
      viewpoint: { yaw: 24, pitch: 16, radius: 2.1, target: [0, 0, 0] },
      draw(sketch) {
        const positions = morph(ball.positions, offsets, [sliders[0].value, sliders[1].value]);
        const mesh = { positions, indices: ball.indices };
        sketch.solid({ ...mesh, normals: vertexNormals(mesh) });
        sketch.dot(marked, 'ink', '', { width: 7 });
        sketch.label(marked, 'at rest', 'ink', halfWay());
        sketch.arrow(marked, halfWay(), 'ink', 'Cube', { width: 2 });
        sketch.arrow(halfWay(), moved(), 'result', 'Tall', { width: 2 });
      },
    });
    pane.handle({
      label: 'The vertex',
      normal: [0, 0, 1],
      at: moved,
      move(to) {
        const weightsToOffset = mat2.fromColumns([vec2.load(first), vec2.load(second)]);
        const wanted = vec2.load(vec3.subtract(to, marked));
        [sliders[0].value, sliders[1].value] = mat2.transform(mat2.invert(weightsToOffset), wanted);
      },
    });
    kit.facts(() => [
      ['At rest', formatVector(marked)],
      ['Cube’s offset', formatVector(first)],
      ['Tall’s offset', formatVector(second)],
      ['The vertex', formatVector(moved()), true],
    ]);
  },
};

export const skinning: Lesson = { slug: 'skinning', title: 'Skinning and morphs', parts: [weights, methods, morphs] };
