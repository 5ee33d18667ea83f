// A textured, skinned model, drawn with plain WebGL 2 and plain WebGPU. Run it with `npx vite examples/draw-model`.
import { type Model, ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { checkeredCharacter } from './character.js';
import { type Draw, frame } from './scene.js';
import { drawWithWebGl } from './webgl.js';
import { drawWithWebGpu } from './webgpu.js';

const canvases = document.querySelectorAll('canvas');
const input = document.querySelector('input') as HTMLInputElement;
const alert = document.querySelector('[role=alert]') as HTMLElement;
const report = (error: Error) => alert.append(`${error.message} `);
let request = 0;

async function show(model: Model): Promise<void> {
  cancelAnimationFrame(request);
  alert.replaceChildren();
  const instance = new ModelInstance(model);
  const box = instance.bounds();
  const draws: Draw[] = [];
  for (const [index, create] of [drawWithWebGl, drawWithWebGpu].entries()) {
    await create(canvases[index], instance).then((draw) => draws.push(draw), report);
  }
  request = requestAnimationFrame(function tick(now) {
    if (model.clips.length > 0) instance.pose({ clip: 0, time: now / 1000, loop: true });
    for (const draw of draws) draw((clipSpace) => frame(box, clipSpace));
    request = requestAnimationFrame(tick);
  });
}

input.addEventListener('change', () => input.files?.[0]?.arrayBuffer().then(loadModel).then(show).catch(report));
checkeredCharacter().then(show).catch(report);
