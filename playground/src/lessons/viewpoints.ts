import { cameras, frustum3, type Mat4, mat4, plane3, radians, type Vec3, vec3 } from 'trihedron';
import { type Camera, type Size, worldToClip } from '../stage/camera.js';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { drawEdges } from '../stage/scenery.js';
import { box, polygons, rectangle } from '../stage/shapes.js';
import { Sketch, type SolidStyle } from '../stage/sketch.js';
import { formatNumber, formatVector } from '../ui/format.js';
import type { Kit } from './scaffold/kit.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const level: Vec3 = [0, 1, 0];
const floor = box([-3, -0.1, -3], [3, 0, 3]);
const crate = box([-0.35, 0, -0.35], [0.35, 0.7, 0.35]);
const eyeOf = (view: Mat4): Vec3 => vec3.load(mat4.invert(view), 12);

/** The floor, the character in mid-stride at `place`, and a crate at each of `crates`. */
function yard(place: () => Mat4, crates: Vec3[]): (sketch: Sketch, style?: SolidStyle) => void {
  const character = newCharacter();
  character.pose({ clip: 'Walk', time: 0.2 });
  return (sketch, style) => {
    sketch.solid(floor, { color: 'floor', ...style });
    drawCharacter(sketch, character, { matrix: place(), footprint: false, ...style });
    for (const at of crates) sketch.solid(crate, { matrix: mat4.translation(at), color: [0.1, 0.35, 0.33], ...style });
  };
}

const shadow: Part = {
  slug: 'shadow',
  title: 'Shadow',
  stacked: true,
  text: [
    'A shadow is whatever the light cannot see. So draw the scene from the light first, and keep only the depths: that is the shadow map.',
    'Then, for each pixel of the real picture, carry its point into the light’s space and compare. If the map holds something nearer there, the point is in shadow. The sun’s rays are parallel, so its lens is orthographic.',
  ],
  task: 'Drag the sun.',
  build(kit) {
    const drawYard = yard(mat4.identity, [[1.2, 0, 1.3]]);
    const sun: Vec3 = [-2.2, 2.6, 1.2];
    function light(aspect = 1): Camera {
      const [across, up] = [3 * Math.max(aspect, 1), 3 / Math.min(aspect, 1)];
      const lens = cameras.orthographic({ left: -across, right: across, bottom: -up, top: up, near: 0, far: 8 });
      return { view: cameras.lookAt({ eye: sun, target: [0, 0.5, 0] }), lens };
    }
    const pane = kit.pane({
      description: 'The character and a crate, casting shadows away from the sun.',
      viewpoint: { yaw: 15, pitch: 26, radius: 2.8, target: [0, 1, 0] },
      draw(sketch) {
        sketch.light = vec3.subtract(sun, [0, 0.5, 0]);
        sketch.shadowCamera = light();
        drawYard(sketch);
        sketch.arrow(sun, vec3.lerp(sun, [0, 0.5, 0], 0.3), 'grip');
        sketch.label(sun, 'sun', 'grip');
      },
    });
    pane.handle({
      label: 'The sun',
      at: () => sun,
      move: ([x, y, z]) => vec3.multiplyScalar(vec3.normalize([x, Math.max(y, 1.4), z]), 3.6, sun),
    });
    kit.pane({
      title: 'From the sun: darker is nearer',
      description: 'The depths that the sun sees, in grey. It sees no shadows.',
      camera: ({ width, height }) => light(width / height),
      draw: (sketch) => drawYard(sketch, { shading: 'depth' }),
    });
    kit.matrix('From the world to the light’s clip space', () => worldToClip(light()));
  },
};

const stereo: Part = {
  slug: 'stereo',
  title: 'Stereo',
  stacked: true,
  text: [
    'Stereo is the scene drawn twice, from two eyes a little apart. Both look the same way, and each lens is shifted off centre so that their pictures agree at one distance, where the screen seems to be.',
    'Nearer things shift one way between the pictures, and farther things the other. Turning the eyes inward instead would shift things up and down too, which strains the eyes.',
  ],
  task: 'Drag the character through the plane where the pictures agree, and watch the dot on its head.',
  build(kit) {
    const position: Vec3 = [0, 0, -1.4];
    const drawYard = yard(
      () => mat4.translation(position),
      [
        [-1.2, 0, 0],
        [1.3, 0, -2.4],
      ],
    );
    const separation = kit.slider({ label: 'Between the eyes', min: 0, max: 1.2, value: 0.7 });
    const convergence = 5;
    /** The point whose shift is measured. */
    const crown = (): Vec3 => vec3.add(position, [0, 2, 0]);
    function eyeAspect(): number {
      const size = pictures[0].size();
      return size ? size.width / size.height : 1;
    }
    function eye(side: 'left' | 'right', aspect = eyeAspect()): Camera {
      const pair = cameras.stereo({
        fovY: radians(30),
        aspect,
        near: 0.4,
        far: 12,
        separation: separation.value,
        convergence,
      });
      const between = cameras.lookAt({ eye: [0, 1.35, convergence], target: [0, 1.35, 0] });
      return { view: mat4.translateWorld(between, vec3.negate(pair[side].offset)), lens: pair[side].lens };
    }
    const sides = ['left', 'right'] as const;
    const pane = kit.pane({
      description: 'Two eyes, whose frustums meet in one rectangle.',
      viewpoint: { yaw: 62, pitch: 32, radius: 3.3, target: [0, 1.1, 1.2] },
      draw(sketch) {
        drawYard(sketch);
        for (const side of sides) {
          const corners = frustum3.corners(frustum3.fromMat4(worldToClip(eye(side))), { far: convergence });
          const at = eyeOf(eye(side).view);
          const ink = side === 'left' ? 'result' : 'ink';
          drawEdges(sketch, corners, { color: ink, dashed: side === 'right', width: 1.2 });
          sketch.dot(at, ink);
          sketch.label(at, side, ink, vec3.add(at, [0, side === 'left' ? -1 : 1, 0]));
          if (side === 'left') sketch.label(corners[6], 'the pictures agree here', 'muted');
        }
      },
    });
    pane.dragPoint('The character', position, { normal: level, reach: 2.4 });
    const pictures = sides.map((side) =>
      kit.pane({
        title: `The ${side} eye`,
        description: `What the ${side} eye sees.`,
        camera: ({ width, height }) => eye(side, width / height),
        draw(sketch) {
          drawYard(sketch);
          sketch.dot(crown(), 'result');
        },
      }),
    );
    kit.facts(() => {
      const [left, right] = sides.map((side) => mat4.transformPoint(worldToClip(eye(side)), crown()));
      const shift = (axis: number): string => `${formatNumber(50 * (right[axis] - left[axis]), 1)}% of the picture`;
      return [
        ['Its shift sideways', shift(0), true],
        ['Its shift upward', shift(1)],
      ];
    });
  },
};

const opening = rectangle(-1, 0, 1, 2.4);
const doorFrame = [
  box([-1.07, 0, -0.03], [-1, 2.4, 0.03]),
  box([1, 0, -0.03], [1.07, 2.4, 0.03]),
  box([-1.07, 2.4, -0.03], [1.07, 2.47, 0.03]),
];
const cornersAt = (frame: Mat4): Vec3[] => opening.map((corner) => mat4.transformPoint(frame, corner));

/** A scene with an opening at `entrance` that shows what lies beyond `exit`, and the picture that fills it. */
function showOpening(kit: Kit, entrance: Mat4, exit: () => Mat4, drawScene: (sketch: Sketch) => void, name: string) {
  const clipped = kit.checkbox(`Move the near plane onto the ${name}`, true);
  const isInFront = ({ view }: Camera): boolean => mat4.transformPoint(mat4.invert(entrance), eyeOf(view))[2] > 0.01;
  function through(camera: Camera): Camera {
    const { view, mirrors } = cameras.portal(camera.view, entrance, exit());
    const plane = plane3.transform(mat4.chain(exit(), view), [0, 0, 1, 0]);
    return {
      view,
      mirrors,
      lens: clipped.value && isInFront(camera) ? cameras.oblique(camera.lens, plane) : camera.lens,
    };
  }
  const pane = kit.pane({
    description: `The character, and its picture in the ${name}.`,
    viewpoint: { yaw: 24, pitch: 14, radius: 2.3, target: [0, 1, 0] },
    draw(sketch, camera) {
      const beyond = new Sketch();
      drawScene(beyond);
      drawScene(sketch);
      const window = isInFront(camera) ? { sketch: beyond, camera: through(camera) } : undefined;
      sketch.solid(polygons(opening), { matrix: entrance, window });
      for (const bar of doorFrame) sketch.solid(bar, { matrix: entrance, color: 'muted' });
    },
  });
  kit.pane({
    title: 'The second camera',
    description: `The whole of the picture that the ${name} shows a part of.`,
    camera: (size: Size) => through(pane.camera(size)),
    draw(sketch) {
      drawScene(sketch);
      sketch.loop(cornersAt(mat4.translateLocal(exit(), [0, 0, -0.01])), { color: 'ink', dashed: true, onTop: true });
    },
  });
  kit.facts(() => [
    ['The second camera mirrors', through(pane.camera({ width: 1, height: 1 })).mirrors ? 'yes' : 'no'],
  ]);
  return pane;
}

const mirror: Part = {
  slug: 'mirror',
  title: 'Mirror',
  stacked: true,
  text: [
    'A mirror shows what a second camera sees, standing at the eye’s reflection behind the glass. Its picture is drawn first, and the mirror’s pixels are copied from it. Its view has a negative determinant, so triangles wind the other way.',
    'That camera must not see what stands behind the glass, such as the crate. An oblique lens tilts its near plane onto the mirror to cut such things away.',
  ],
  task: 'Drag the character. Then untick the box below, and look for the crate.',
  build(kit) {
    const position: Vec3 = [-0.4, 0, 0.3];
    const glass = mat4.translation([0.5, 0, -1.2]);
    const plane = plane3.transform(glass, [0, 0, 1, 0]);
    const image = (): Vec3 => mat4.transformPoint(mat4.reflection(plane), position);
    const reflected = mat4.scaleLocal(glass, [1, 1, -1]);
    const drawYard = yard(() => mat4.translateWorld(mat4.rotationY(radians(125)), position), [[1.5, 0, -2]]);
    showOpening(kit, glass, () => reflected, drawYard, 'mirror').dragPoint('The character', position, {
      normal: level,
      reach: 2.4,
    });
    kit.facts(() => [
      ['The character', formatVector(position)],
      [
        'Its image',
        plane3.signedDistance(plane, position) < 0 ? 'none: it is behind the glass' : formatVector(image()),
      ],
    ]);
  },
};

const portal: Part = {
  slug: 'portal',
  title: 'Portal',
  stacked: true,
  text: [
    'A portal is a mirror’s trick with any matrix in place of the reflection. The second camera stands to the exit just as the eye stands to the entrance, so its view is `view · entrance · exit⁻¹`.',
    'Turn the view, and the picture in the entrance shifts as it would through a real door.',
  ],
  task: 'Drag the exit round the character.',
  build(kit) {
    const center: Vec3 = [1.3, 0, 0];
    const entrance = mat4.chain(mat4.rotationY(radians(24)), mat4.translation([-1.7, 0, 0.6]));
    let bearing = radians(62);
    const exit = (): Mat4 =>
      mat4.chain(mat4.translation([0, 0, 1.3]), mat4.rotationY(bearing), mat4.translation(center));
    const drawYard = yard(() => mat4.translation(center), [[0.2, 0, -1.6]]);
    function drawScene(sketch: Sketch): void {
      drawYard(sketch);
      sketch.loop(cornersAt(exit()), { color: 'grip', width: 3, dashed: true });
      sketch.label(mat4.transformPoint(exit(), [0, 2.4, 0]), 'exit', 'grip');
    }
    showOpening(kit, entrance, exit, drawScene, 'portal').handle({
      label: 'The exit',
      normal: level,
      at: () => vec3.load(exit(), 12),
      move([x, , z]) {
        bearing = Math.atan2(x - center[0], z - center[2]);
      },
    });
    kit.matrix('`entrance · exit⁻¹`', () => mat4.multiply(entrance, mat4.invert(exit())));
  },
};

export const viewpoints: Lesson = {
  slug: 'viewpoints',
  title: 'Other viewpoints',
  parts: [shadow, stereo, mirror, portal],
};
