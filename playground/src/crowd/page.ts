import { cameras, type Vec2 } from 'trihedron';
import { blockCharacter } from 'trihedron/animation';
import type { Page } from '../page.js';
import { worldToClip } from '../stage/camera.js';
import { frame } from '../stage/frame.js';
import { placeLabels } from '../stage/labels.js';
import { Orbit, type Viewpoint } from '../stage/orbit.js';
import { Sketch } from '../stage/sketch.js';
import { button, checkbox, segments, slider } from '../ui/controls.js';
import { element, oncePerFrame, prose } from '../ui/dom.js';
import { messageOf } from '../ui/errors.js';
import { factList } from '../ui/facts.js';
import { formatNumber } from '../ui/format.js';
import { notice as createNotice } from '../ui/notice.js';
import { Crowd, crowdRadius, type Shot } from './crowd.js';
import type { CreateCrowdRenderer, CrowdRenderer } from './crowd-renderer.js';
import { FrameClock } from './frame-clock.js';
import { createSimdRenderer } from './simd-renderer.js';

const capacity = 5000;
const counts = [1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 4000, capacity];
const renderers: Record<'simd' | 'gpu', CreateCrowdRenderer> = {
  simd: createSimdRenderer,
  gpu: async (...wanted) => (await import('./gpu-renderer.js')).createGpuRenderer(...wanted),
};
const introduction =
  'Each character is a `ModelInstance`, posed and skinned in every frame. A shot is one `raycastInstances`, which meets the triangles as they are posed.';

export const crowdPage: Page = (root, _route, signal) => {
  document.title = 'A crowd · Trihedron';
  const model = blockCharacter();
  const crowd = new Crowd(model);
  const notice = createNotice();
  let clock = new FrameClock();
  let switches = 0;
  let renderer: CrowdRenderer | null = null;
  let lastFrame: number | null = null;
  let lastShot: Shot | null = null;

  const redraw = oncePerFrame(() => {
    try {
      drawFrame();
    } catch (error) {
      // A GPU may be lost at any time.
      renderer?.dispose();
      renderer = null;
      fallBack(error);
    }
  }, signal);
  const view = frame('A crowd of block characters. Enter shoots at the middle of the picture.', redraw, signal);
  const orbit = new Orbit({}, redraw);
  const numbers = element('div');
  const report = element('p', { class: 'hint', role: 'status' });
  const format = (index: number): string => counts[index].toLocaleString('en');
  const count = slider({ label: 'Characters', min: 0, max: counts.length - 1, step: 1, value: 7, format }, resize);
  const options = { simd: 'SIMD', gpu: 'WebGPU' };
  const skinner = segments({ label: 'Skin them on', options, value: 'simd' }, () => {
    notice.clear();
    switchRenderer();
  });
  const walking = checkbox('Walk', !matchMedia('(prefers-reduced-motion: reduce)').matches, redraw);

  function resize(): void {
    crowd.resize(counts[count.value]);
    tell(lastShot && lastShot.member < crowd.instances.length ? lastShot : null);
    orbit.set({ radius: orbit.home().radius });
  }

  /** Says how the crowd stands, after `shot` if there was one, and after `news` if there was not. */
  function tell(shot: Shot | null, news = ''): void {
    lastShot = shot;
    const hit =
      shot && `Hit number ${shot.member + 1} on the joint ${shot.joint}, ${formatNumber(shot.distance, 1)} away. `;
    const { length } = crowd.fallen;
    report.textContent = length > 0 || news ? `${hit ?? news}${length} down.` : 'All are standing.';
    redraw();
  }

  function drawFrame(): void {
    const size = view.size();
    if (!renderer || !size) return;
    const start = performance.now();
    const interval = walking.value && lastFrame !== null ? start - lastFrame : null;
    // A hidden tab gets no frames, and must not leap ahead when it returns.
    crowd.advance(Math.min(interval ?? 0, 100) / 1000);
    const pose = performance.now() - start;
    const camera = orbit.camera(size);
    const times = clock.add({ pose, interval, ...renderer.draw(crowd, camera, size) });
    const marks = new Sketch();
    if (lastShot) marks.label(lastShot.point(), `${lastShot.member + 1}: ${lastShot.joint}`, 'result');
    placeLabels(view.labels, marks, camera, size);
    if (times) {
      const vertices = model.meshes.reduce((sum, mesh) => sum + mesh.attributes.positions.length / 3, 0);
      const total = (vertices * crowd.instances.length).toLocaleString('en');
      numbers.replaceChildren(factList([['Skinned on', renderer.name], ['Vertices', total], ...times]));
    }
    lastFrame = walking.value ? start : null;
    if (walking.value) redraw();
  }

  /** At a pixel, or at the middle of the picture. */
  function shoot(pixel?: Vec2): void {
    const size = view.size();
    if (!size) return;
    const aim = pixel ?? [size.width / 2, size.height / 2];
    tell(crowd.shoot(cameras.pickRay(aim, worldToClip(orbit.camera(size)), size)), 'A miss. ');
  }

  function revive(): void {
    crowd.revive();
    tell(null);
  }

  /** Changes to the renderer that the switch names. Until that is ready, the last one goes on drawing. */
  async function switchRenderer(): Promise<void> {
    const turn = ++switches;
    const isWanted = (): boolean => turn === switches && !signal.aborted;
    try {
      const next = await renderers[skinner.value](model, capacity);
      if (!isWanted()) return next.dispose();
      renderer?.dispose();
      renderer = next;
      view.surface.replaceChildren(next.canvas);
      clock = new FrameClock();
      lastFrame = null;
      next.lost?.then(redraw);
      redraw();
    } catch (error) {
      if (isWanted()) fallBack(error);
    }
  }

  function fallBack(error: unknown): void {
    notice.warn(messageOf(error));
    if (skinner.value === 'simd') return;
    skinner.value = 'simd';
    switchRenderer();
  }

  orbit.home = (): Viewpoint => {
    return { yaw: 20, pitch: 28, radius: 1 + 0.9 * crowdRadius(crowd.instances.length), target: [0, 1.1, 0] };
  };
  resize();
  orbit.set(orbit.home());
  view.surface.classList.add('aimable');
  view.element.append(orbit.attach(view.surface, ({ offsetX, offsetY }) => shoot([offsetX, offsetY])));
  view.surface.addEventListener('keydown', (event) => event.key === 'Enter' && shoot());
  signal.addEventListener('abort', () => renderer?.dispose());
  view.element.append(notice.element);
  switchRenderer();

  const text = element(
    'article',
    { class: 'panel text-panel' },
    element('h1', {}, 'A crowd'),
    element('div', { class: 'prose' }, element('p', {}, ...prose(introduction))),
    element('p', { class: 'task' }, 'Click a character to shoot it. Enter, on the picture, shoots at its middle.'),
    element('div', { class: 'row shots' }, report, button('Stand them up', revive)),
    element('div', { class: 'stack' }, count.element, skinner.element, walking.element),
    numbers,
    element(
      'p',
      { class: 'hint' },
      'These are the main thread’s times, measured now. Only frame to frame includes the GPU’s work and the screen.',
    ),
  );
  root.append(element('div', { class: 'crowd' }, text, element('div', { class: 'panes' }, view.element)));
};
