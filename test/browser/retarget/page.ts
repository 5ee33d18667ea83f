import { loadModel, writeClips } from 'trihedron/gltf';
import { parseMocap, retarget } from 'trihedron/retarget';
import { captureText, skeleton } from '../../../bench/retarget/capture.js';

/** Puts a second of capture on a character's file, and gives the clip that the written file then holds. */
export async function roundTrip() {
  const joints = skeleton({ scale: 0.01 });
  const nodes = joints.map(([name, , translation]) => {
    const children = joints.flatMap(([, parent], child) => (parent === name ? child : []));
    return { name, translation, ...(children.length > 0 && { children }) };
  });
  const file = new File([JSON.stringify({ asset: { version: '2.0' }, nodes })], 'hero.gltf');
  const { clips } = retarget(await loadModel(file), parseMocap(captureText(skeleton(), 1, 30), { name: 'Walk' }));
  const [{ name, duration, channels }] = (await loadModel(await writeClips(file, clips))).clips;
  return { name, duration, travel: channels[0].values.at(-1) - channels[0].values[2] };
}
