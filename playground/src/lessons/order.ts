import { type Mat4, mat4, radians, type Vec3, vec3 } from 'trihedron';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { drawGhost, drawGrid } from '../stage/scenery.js';
import { samples } from '../stage/shapes.js';
import { formatVector } from '../ui/format.js';
import type { Kit } from './scaffold/kit.js';
import type { Lesson, Part } from './scaffold/lesson.js';

/** A way for the character to go: its matrix as `t` runs from 0 to 1. */
type Journey = (t: number) => Mat4;

/** Shows each journey in a pane of its own, with its trail on the ground. */
function compare(kit: Kit, journeys: Record<string, Journey>): void {
  const character = newCharacter();
  const endOf = (matrix: Mat4): Vec3 => vec3.load(matrix, 12);
  for (const [index, [title, journey]] of Object.entries(journeys).entries()) {
    kit.pane({
      title,
      description: `${title}: the block character, its trail, and a faint copy of where it began.`,
      viewpoint: index === 0 ? { yaw: 12, pitch: 34, radius: 2.8, target: [0, 0.7, 0] } : undefined,
      draw(sketch) {
        const trail = samples(48, (t) => endOf(journey(t)));
        drawGrid(sketch);
        drawGhost(sketch, character, journey(0));
        drawCharacter(sketch, character, { matrix: journey(1) });
        sketch.path(trail, { color: 'result', width: 2.5 });
        sketch.axes(journey(1), { length: 0.8, width: 2 });
      },
    });
  }
  kit.facts(() => Object.entries(journeys).map(([title, journey]) => [title, formatVector(endOf(journey(1)))]));
}

const twoOrders: Part = {
  slug: 'two-orders',
  title: 'Two orders',
  text: [
    'A turn is always about the origin. Turn first, and the character spins where it stands and then steps aside. Move first, and the same turn swings it round the origin at arm’s length.',
    'In the product `T · R` the right-hand matrix meets the vertex first, so it reads backward. `mat4.chain(R, T)` is the same product, listed as it happens.',
  ],
  task: 'Drag the turn. The two agree only when it is zero.',
  build(kit) {
    const angle = kit.slider({ label: 'Turn', min: -180, max: 180, step: 1, value: 60, unit: '°' });
    const turn = (part: number): Mat4 => mat4.rotationY(radians(angle.value * part));
    const move = (part: number): Mat4 => mat4.translation([1.6 * part, 0, 0]);
    const inOrder = (first: Journey, second: Journey): Journey => {
      return (t) => mat4.chain(first(Math.min(2 * t, 1)), second(Math.max(2 * t - 1, 0)));
    };
    compare(kit, { 'Turn, then move: T · R': inOrder(turn, move), 'Move, then turn: R · T': inOrder(move, turn) });
  },
};

const localAndWorld: Part = {
  slug: 'local',
  title: 'Local and world',
  text: [
    'This character has already been turned, by `M`. A new step `S` can go on either side of it.',
    'In `M · S` the step happens first, in the model’s own axes: along Z is the way that it faces. In `S · M` it happens last, in the world’s axes, whichever way the model faces.',
  ],
  task: 'Drag the step along Z.',
  build(kit) {
    const step = kit.slider({ label: 'Step along Z', min: -2, max: 2, step: 0.05, value: 1.7 });
    const facing = kit.slider({ label: 'Already turned by', min: -180, max: 180, step: 1, value: 60, unit: '°' });
    const turned = (): Mat4 => mat4.rotationY(radians(facing.value));
    const local: Journey = (t) => mat4.translateLocal(turned(), [0, 0, step.value * t]);
    const world: Journey = (t) => mat4.translateWorld(turned(), [0, 0, step.value * t]);
    compare(kit, { 'Local: M · S': local, 'World: S · M': world });
  },
};

export const order: Lesson = { slug: 'order', title: 'Order matters', parts: [twoOrders, localAndWorld] };
