import { degrees, type Mat4, MatrixStack, mat4, quat, radians, type Vec3, vec3 } from 'trihedron';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { drawGrid } from '../stage/scenery.js';
import { box } from '../stage/shapes.js';
import { formatVector } from '../ui/format.js';
import type { Lesson, Part } from './scaffold/lesson.js';

/** A part of the tree: where it hangs from its parent, and how far it is turned there, about Z. */
interface Limb {
  readonly name: string;
  readonly offset: Readonly<Vec3>;
  readonly angle: number;
  readonly children: readonly Limb[];
}

/** The stack as it is when the walk reaches a limb, from the bottom up. */
type Visit = readonly { readonly name: string; readonly world: Mat4 }[];

const turnOf = (angle: number) => quat.fromAxisAngle([0, 0, 1], radians(angle));

function walk(limb: Limb, stack: MatrixStack, below: Visit): Visit[] {
  stack.push();
  stack.multiply(mat4.compose({ translation: limb.offset, rotation: turnOf(limb.angle) }));
  const visit = [...below, { name: limb.name, world: stack.top }];
  const visits = [visit, ...limb.children.flatMap((child) => walk(child, stack, visit))];
  stack.pop();
  return visits;
}

const hand: Vec3 = [0, -0.55, 0];

const limbs: Part = {
  slug: 'limbs',
  title: 'Limbs',
  text: [
    'Each limb keeps only a local matrix: where it hangs from its parent, and how it is turned there. Its world matrix is its parent’s times its own, so whatever moves a parent carries the children.',
    'A matrix stack does this in one walk of the tree. On the way into a limb, push a copy of the top and multiply it by the local matrix. On the way out, pop, and the parent’s matrix is ready for the next child.',
  ],
  task: 'Drag the hand. Then step through the walk.',
  build(kit) {
    const character = newCharacter();
    const flag = [box([-0.02, -0.02, -0.02], [0.9, 0.02, 0.02]), box([0.6, -0.4, -0.01], [0.9, -0.02, 0.01])];
    const degreeSlider = (label: string, reach: number, value: number) =>
      kit.slider({ label, min: -reach, max: reach, step: 1, value, unit: '°' });
    const body = degreeSlider('Body', 45, 8);
    const arm = degreeSlider('ArmLeft', 180, 70);
    const wrist = degreeSlider('Flag', 90, 0);

    function joint(name: string, angle = 0, children: Limb[] = []): Limb {
      const offset = character.model.nodes.find((node) => node.name === name)?.translation ?? hand;
      return { name, offset, angle, children };
    }
    function visits(): Visit[] {
      const armLeft = joint('ArmLeft', arm.value, [joint('Flag', wrist.value)]);
      const children = [joint('Head'), armLeft, joint('ArmRight'), joint('LegLeft'), joint('LegRight')];
      return walk(joint('Body', body.value, children), new MatrixStack(), []);
    }
    const tops = () => visits().map((visit) => visit[visit.length - 1]);
    const worldOf = (name: string): Mat4 => tops().find((top) => top.name === name)?.world ?? mat4.identity();
    const format = (index: number): string => tops()[index].name;
    const reached = kit.slider({ label: 'The walk has reached', min: 0, max: 6, step: 1, value: 3, format });

    const pane = kit.pane({
      description: 'The block character holding a flag, with the axes of each limb that is on the stack.',
      viewpoint: { yaw: 16, pitch: 12, radius: 1.7, target: [0.2, 1.1, 0] },
      draw(sketch) {
        character.setJoint('Body', { rotation: turnOf(body.value) });
        character.setJoint('ArmLeft', { rotation: turnOf(arm.value) });
        drawGrid(sketch);
        drawCharacter(sketch, character);
        for (const piece of flag) sketch.solid(piece, { matrix: worldOf('Flag') });
        const stacked = visits()[reached.value];
        const origins = stacked.map(({ world }) => vec3.load(world, 12));
        sketch.path([[0, 0, 0], ...origins], { color: 'ink', dashed: true, onTop: true });
        for (const [level, { name, world }] of stacked.entries()) {
          const isTop = level === stacked.length - 1;
          sketch.axes(world, { length: isTop ? 0.4 : 0.2, width: isTop ? 3 : 1.5, names: isTop ? undefined : [] });
          sketch.label(origins[level], name, 'ink', vec3.add(origins[level], [0, 1, 0]));
        }
      },
    });
    pane.handle({
      label: 'The hand',
      normal: [0, 0, 1],
      at: () => vec3.load(worldOf('Flag'), 12),
      move(to) {
        const reach = vec3.subtract(to, vec3.load(worldOf('ArmLeft'), 12));
        const hanging = mat4.transformDirection(worldOf('Body'), hand);
        arm.value = degrees(vec3.signedAngle(hanging, reach, [0, 0, 1]));
      },
    });
    kit.facts(() =>
      visits()
        [reached.value].map(({ world }, level, stacked) => {
          const product = stacked.slice(0, level + 1).map(({ name }) => name);
          return [
            `\`${product.join(' · ')}\``,
            formatVector(vec3.load(world, 12)),
            level === stacked.length - 1,
          ] as const;
        })
        .reverse(),
    );
    kit.matrix('The top of the stack', () => tops()[reached.value].world);
  },
};

export const hierarchies: Lesson = { slug: 'hierarchies', title: 'Hierarchies', parts: [limbs] };
