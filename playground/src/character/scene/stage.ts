import { mat4, quat, type Vec3 } from 'trihedron';
import type { HumanoidBone } from 'trihedron/retarget';
import type { Camera, Size } from '../../stage/camera.js';
import { frame, noWebGl } from '../../stage/frame.js';
import { Handle } from '../../stage/handle.js';
import { placeLabels } from '../../stage/labels.js';
import { Orbit, type Viewpoint } from '../../stage/orbit.js';
import { Sketch } from '../../stage/sketch.js';
import { element, oncePerFrame } from '../../ui/dom.js';
import { boneTitle, nodeName } from '../bones.js';
import { type Limb, limbs, Performer, poseCharacter, type Settings } from '../posing.js';
import type { Show, Studio } from '../studio.js';
import { Picture, type Shot } from './picture.js';

export interface CharacterStage {
  readonly element: HTMLElement;
  /** `null` until there is a character. */
  performer(): Performer | null;
  invalidate(): void;
}

// These outlast the page, so that coming back finds the view as it was, and the textures still on the GPU.
let picture: Picture | null | undefined;
let fitted: Viewpoint = { yaw: 25, pitch: 14, radius: 1.25, target: [0, 0.8, 0] };
let viewpoint = fitted;

/** The picture, with its rings and labels. `onPin` hears when a hand or a foot is taken or let go. */
export function characterStage(
  studio: Studio,
  settings: Settings,
  onPin: () => void,
  signal: AbortSignal,
): CharacterStage {
  picture ??= Picture.create();
  let show: Show | null = null;
  let undrawable: Show | null = null;
  let character: Performer | null = null;
  let source: Performer | null = null;

  function pose(): void {
    if (show && character) poseCharacter(character, show, settings);
    source?.pose([{ clip: show?.clip?.index, time: settings.time }]);
  }

  const invalidate = oncePerFrame(() => {
    const size = view.size();
    if (!picture || !size) return;
    refit(size);
    viewpoint = orbit.viewpoint;
    // Both stand at the origin, and the lens moves them apart, so that they are seen from the very same side.
    const { view: toEye, lens } = orbit.camera(size);
    const shifted = (right: number): Camera => ({
      view: toEye,
      lens: mat4.chain(lens, mat4.translation([right, 0, 0])),
    });
    const camera = shifted(source ? 0.48 : 0);
    const shots: Shot[] = [];
    if (character) shots.push({ performer: character, camera, tilt: settings.groundTilt });
    if (source) shots.push({ performer: source, camera: shifted(-0.48), tilt: quat.identity() });
    pose();
    try {
      picture.draw(shots, settings, size);
    } catch (error) {
      // As for morph targets that outgrow the device's textures. It is said once, and the download still works.
      if (undrawable !== show) studio.fail(error, 'This cannot be drawn. ');
      undrawable = show;
    }
    for (const [index, layer] of labelLayers.entries()) {
      const shot = shots[index];
      if (shot) placeLabels(layer, labelsOf(shot.performer, source !== null, settings.marked), shot.camera, size);
      else layer.replaceChildren();
    }
    for (const [limb, ring] of rings) {
      ring.place(camera, size, buttons);
      ring.element.classList.toggle('pinned', settings.pins.has(limb));
    }
  }, signal);

  /** Makes room for the source, and keeps the user's turn and zoom. */
  function refit({ width, height }: Size): void {
    const radius = Math.max(1.25, (source ? 2.15 : 1) / Math.max(width / height, 1));
    orbit.viewpoint = { ...orbit.viewpoint, radius: (orbit.viewpoint.radius * radius) / fitted.radius };
    fitted = { ...fitted, radius };
  }

  function ringFor(limb: Limb): Handle {
    const change = (to: Vec3 | null): void => {
      if (to) settings.pins.set(limb, to);
      else settings.pins.delete(limb);
      // The next key moves on from this pose, even if it comes before the next frame.
      pose();
      onPin();
      invalidate();
    };
    const at = (): Vec3 | null => {
      const ends = character?.limb(limb);
      return character && ends ? character.placeOf(ends.end) : null;
    };
    const ring = new Handle({ label: boneTitle(limb), at, move: change }, invalidate);
    ring.element.ariaDescription = 'Drag, or use the arrow keys. Escape lets go.';
    ring.element.addEventListener('keydown', ({ key }) => key === 'Escape' && change(null));
    ring.element.addEventListener('dblclick', () => change(null));
    return ring;
  }

  const view = frame(
    'The character on its ground, beside the source of its motion if that is another file',
    invalidate,
    signal,
  );
  const labelLayers = [view.labels, view.element.appendChild(view.labels.cloneNode() as HTMLElement)];
  const orbit = new Orbit(viewpoint, invalidate);
  orbit.home = () => fitted;
  const rings = new Map((Object.keys(limbs) as Limb[]).map((limb) => [limb, ringFor(limb)]));
  const buttons = picture && orbit.attach(view.surface);
  if (picture && buttons) {
    view.surface.append(picture.canvas);
    view.element.append(...[...rings.values()].map((ring) => ring.element), buttons);
    picture.canvas.addEventListener('webglcontextrestored', invalidate, { signal });
  } else {
    view.element.append(element('p', { class: 'stage-message' }, noWebGl));
  }

  studio.watch(() => {
    if (studio.show === show) return;
    if (show && show.character !== studio.show?.character) settings.pins.clear();
    show = studio.show;
    const lender = show?.clip?.asset;
    character = show && new Performer(show.character, show.model);
    source = lender && lender !== show?.character ? new Performer(lender, lender.model) : null;
    pose();
    invalidate();
  }, signal);
  return { element: view.element, performer: () => character, invalidate };
}

function labelsOf(performer: Performer, isNamed: boolean, marked: HumanoidBone | null): Sketch {
  const { name, survey, model } = performer.asset;
  const sketch = new Sketch();
  if (isNamed) sketch.label([0, 1.8, 0], name, 'muted');
  const node = marked ? survey.bones[marked] : undefined;
  if (node !== undefined) sketch.label(performer.placeOf(node), nodeName(model, node), 'result');
  return sketch;
}
