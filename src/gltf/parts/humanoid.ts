import { isIndex } from '../../animation/model/names.js';
import { extensionsOf, type Gltf } from '../json.js';
import { quote, type Warn } from '../messages.js';

/** The bones of a VRM 0.x, VRM 1.0 or `.vrma` file, under the names of VRM 1.0. */
export function readHumanoidBones(json: Gltf, warn: Warn): Record<string, number> | undefined {
  const { VRM, VRMC_vrm, VRMC_vrm_animation } = extensionsOf(json);
  const map = (VRMC_vrm ?? VRMC_vrm_animation)?.humanoid?.humanBones;
  const list = VRM?.humanoid?.humanBones;
  const given: [string, unknown][] = map
    ? Object.entries(map).map(([name, bone]) => [name, bone?.node])
    : (Array.isArray(list) ? list : []).map((bone) => [String(bone?.bone), bone?.node]);
  // Drafts of 1.0 still had the older thumbs.
  const hasOldThumbs = !map || given.some(([name]) => name.endsWith('ThumbIntermediate'));

  const bones = given.flatMap(([name, node]) => {
    if (isIndex(node, json.nodes.length)) return [[hasOldThumbs ? renameThumb(name) : name, node] as const];
    // VRM 0.x writes −1 for a bone that the avatar lacks.
    if (node !== -1 && node != null) warn(`the humanoid bone ${quote(name)} names no node, and is left out`);
    return [];
  });
  return bones.length > 0 ? Object.fromEntries(bones) : undefined;
}

function renameThumb(name: string): string {
  return name.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal');
}
