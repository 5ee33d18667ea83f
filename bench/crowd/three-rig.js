// A character in three.js, with its clips trimmed as a careful user would trim them.
import { AnimationClip, AnimationMixer, PropertyBinding, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { WEIGHTS } from './subject.js';

const isStill = (track) => track.values.every((value, at) => value === track.values[at % track.getValueSize()]);

/** Gives the scene, and the `{ clip, weight }` of each action that blends `clipCount` clips as Trihedron's layers do. */
export async function loadRig({ bytes, clips: names, mask }, clipCount, trimmed = true) {
  // Node decodes no images.
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
  const clips = names.slice(0, clipCount).map((name) => animations.find((clip) => clip.name === name).clone());
  const weights = WEIGHTS[clipCount - 1];
  const [plain, over] = [clips.slice(0, 2), clips[2]];
  if (over) {
    const upper = new Set();
    scene.getObjectByName(PropertyBinding.sanitizeNodeName(mask)).traverse(({ name }) => upper.add(name));
    over.tracks = over.tracks.filter(({ name }) => upper.has(PropertyBinding.parseTrackName(name).nodeName));
  }
  if (trimmed) removeStillTracks(scene, clips, weights);

  // A mixer has no masks. The tracks that the third clip covers are split off, and their weights make room for it.
  const covered = new Set(over?.tracks.map(({ name }) => name));
  const actions = plain.flatMap(({ name, duration, tracks }, index) =>
    [false, true].map((isCovered) => ({
      clip: new AnimationClip(
        name,
        duration,
        tracks.filter((track) => covered.has(track.name) === isCovered),
      ),
      weight: weights[index] * (isCovered ? 1 - weights[2] : 1),
    })),
  );
  if (over) actions.push({ clip: over, weight: weights[2] });
  return { scene, actions: actions.filter(({ clip }) => clip.tracks.length > 0) };
}

/** A property that no clip moves is set once, to its blended value. Any other still track is cut to one key. */
function removeStillTracks(scene, clips, weights) {
  const moving = new Set(
    clips.flatMap(({ tracks }) => tracks.filter((track) => !isStill(track)).map(({ name }) => name)),
  );
  for (const stage of [[0, 1], [2]]) {
    const mixer = new AnimationMixer(scene);
    for (const index of stage.filter((index) => index < clips.length)) {
      const still = new AnimationClip(
        '',
        1,
        clips[index].tracks.filter(({ name }) => !moving.has(name)),
      );
      mixer.clipAction(still).setEffectiveWeight(weights[index]).play();
    }
    mixer.update(0);
  }
  for (const clip of clips) {
    clip.tracks = clip.tracks.filter(({ name }) => moving.has(name));
    for (const track of clip.tracks.filter(isStill)) {
      track.values = track.values.slice(0, track.getValueSize());
      track.times = track.times.slice(0, 1);
    }
  }
}

export function play(root, actions) {
  const mixer = new AnimationMixer(root);
  for (const { clip, weight } of actions) mixer.clipAction(clip).setEffectiveWeight(weight).play();
  return mixer;
}
