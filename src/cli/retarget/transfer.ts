import type { BoneOverrides } from '../../animation/humanoid/index.js';
import type { ModelClip } from '../../animation/index.js';
import { isTrihedronError } from '../../errors/index.js';
import { quote } from '../../gltf/messages.js';
import { type RetargetMap, retarget } from '../../retarget/index.js';
import { withProgress } from '../progress.js';
import { commandError } from '../terminal.js';
import type { ChosenClip, ModelFile } from './clips.js';

/** What is asked of one source. */
export interface Request {
  readonly source: ModelFile;
  readonly chosen: readonly ChosenClip[];
  readonly sourceBones: BoneOverrides | undefined;
  readonly targetBones: BoneOverrides | undefined;
  readonly inPlace: boolean | undefined;
}

/** What came of it: a clip for each that was chosen. */
export interface Transfer extends Request {
  readonly map: RetargetMap;
  readonly clips: readonly ModelClip[];
  readonly warnings: readonly string[];
}

/** Makes the sources' clips over for the target. Each sees the target as its file has it, so their order has no say. */
export function transferAll(target: ModelFile, requests: readonly Request[]): Promise<Transfer[]> {
  const total = requests.reduce((sum, { chosen }) => sum + chosen.length, 0);
  let before = 0;
  return withProgress('Retargeting', (report) =>
    requests.map((request) => {
      const count = request.chosen.length;
      report(before, total);
      const made = transfer(target, request, (share) => report(before + share * count, total));
      before += count;
      return made;
    }),
  );
}

function transfer(target: ModelFile, request: Request, onProgress: (share: number) => void): Transfer {
  const { source, chosen, ...options } = request;
  const maps: RetargetMap[] = [];
  const warnings: string[] = [];
  try {
    const result = retarget(target.model, source.model, {
      ...options,
      clips: chosen.map(({ index }) => index),
      onMap: (map) => maps.push(map),
      onProgress: ({ done, total }) => onProgress(done / total),
      onWarning: (message) => warnings.push(`${source.file}: ${message}`),
    });
    const clips = result.clips.slice(target.model.clips.length).map((clip, at) => ({ ...clip, name: chosen[at].name }));
    return { ...request, map: maps[0], clips, warnings };
  } catch (cause) {
    if (!isTrihedronError(cause)) throw cause;
    const advice =
      cause.code === 'not-humanoid'
        ? ' If it has them, name them in --map: trihedron pose --list shows its joints.'
        : '';
    const message = `Cannot put the clips of ${quote(source.file)} on ${quote(target.file)}: ${cause.reason}${advice}`;
    throw commandError(cause.code, message, { ...cause.details, cause });
  }
}
