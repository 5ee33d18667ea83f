import { allBones } from '../../animation/humanoid/bones.js';
import type { Humanoid } from '../../animation/humanoid/index.js';
import type { Model } from '../../animation/index.js';
import { aligned, counted, short } from '../format.js';
import type { ModelFile } from './clips.js';
import { jointLabel } from './map.js';
import type { Transfer } from './transfer.js';

type Side = Record<string, string | number> | null;

/** What `--json` gives, beside the files that were written. */
export interface Report {
  readonly clips: readonly {
    name: string;
    index: number;
    duration: number;
    keys: number;
    file: string;
    sourceIndex: number;
  }[];
  readonly maps: readonly { file: string; method: 'humanoid' | 'names'; source: Side; target: Side }[];
}

/** `result` is the target with the new clips after its own. */
export function report(target: ModelFile, result: Model, transfers: readonly Transfer[]): Report {
  const taken = transfers.flatMap(({ source: { file }, chosen }) =>
    chosen.map(({ index }) => ({ file, sourceIndex: index })),
  );
  return {
    clips: taken.map((origin, at) => {
      const index = target.model.clips.length + at;
      const { name, duration, channels } = result.clips[index];
      return { name, index, duration, keys: channels.reduce((sum, { times }) => sum + times.length, 0), ...origin };
    }),
    maps: transfers.map(({ source, map }) => ({
      file: source.file,
      method: map.method,
      source: labelBones(source.model, map.source),
      target: labelBones(target.model, map.target),
    })),
  };
}

function labelBones(model: Model, humanoid: Humanoid | null): Side {
  return (
    humanoid &&
    Object.fromEntries(Object.entries(humanoid.bones).map(([bone, node]) => [bone, jointLabel(model, node)]))
  );
}

export function describeReport({ clips, maps }: Report, target: string): string[] {
  const rows = clips.map(({ index, name, duration, keys, file }) => {
    return [String(index), name, `${short(duration)} s`, counted(keys, 'key'), `from ${file}`];
  });
  return [
    ...maps.flatMap((map) => [...describeMap(map, target), '']),
    `New clips (${rows.length})`,
    ...aligned(rows, '  '),
    '',
  ];
}

function describeMap({ file, method, source, target }: Report['maps'][number], character: string): string[] {
  const cell = (joint: string | number | undefined) => (typeof joint === 'number' ? `node ${joint}` : (joint ?? '-'));
  const bones = allBones().filter((bone) => (source?.[bone] ?? target?.[bone]) !== undefined);
  const rows = bones.map((bone) => [bone, cell(source?.[bone]), cell(target?.[bone])]);
  return [
    `Map from ${file} to ${character}${method === 'names' ? ': the skeletons match, so clips are bound by name' : ''}`,
    ...(rows.length > 0 ? aligned([['Bone', 'Source', 'Target'], ...rows], '  ') : []),
  ];
}
