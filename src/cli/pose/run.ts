import { blockCharacter, type Model, ModelInstance } from '../../animation/index.js';
import { backend } from '../../batch/index.js';
import { loadModel } from '../../gltf/index.js';
import { printJson, printLines, printNotice } from '../terminal.js';
import { chooseClip, hideMeshes } from './choose.js';
import { aligned, counted } from './format.js';
import { describeListing, list } from './list.js';
import { measure, measureClip } from './measure.js';
import type { PoseOptions } from './options.js';
import { checkOutputs, writeOutputs } from './outputs.js';
import { describeBox, describeClip, describeMeasures } from './report.js';

export async function runPose(argument: string | undefined, options: PoseOptions): Promise<void> {
  // `--hide` takes every word after it, a model's name too.
  const hide = [...(options.hide ?? [])];
  const file =
    argument ?? (hide.length > 1 && /\.(glb|gltf|vrm)$/i.test(hide[hide.length - 1]) ? hide.pop() : undefined);
  if (options.list && (options.image ?? options.out ?? options.frames) !== undefined) {
    throw new Error('--list poses nothing, so it cannot go with --image, --out or --frames.');
  }
  checkOutputs(file, options);

  const notices: string[] = [];
  const instance = new ModelInstance(await open(file, options.root, notices));
  if (options.list) {
    const listing = list(instance);
    return options.json ? printJson(listing) : printLines(describeListing(listing));
  }
  hideMeshes(instance, hide);
  await pose(instance, file, options, notices);
}

async function open(file: string | undefined, root: string | undefined, notices: string[]): Promise<Model> {
  if (file === undefined) return blockCharacter();
  try {
    return await loadModel(file, { root, onWarning: (message) => notices.push(message) });
  } catch (cause) {
    throw new Error((cause as Error).message.replace(/^loadModel: c/, 'C'), { cause });
  }
}

async function pose(instance: ModelInstance, file: string | undefined, options: PoseOptions, warnings: string[]) {
  const { model, meshes } = instance;
  const { time, loop, frames } = options;
  const clip = chooseClip(model, options.clip);
  const span = frames !== undefined && clip !== null ? measureClip(instance, clip, frames) : undefined;
  if (clip !== null) instance.pose({ clip, time, loop });
  const measures = measure(instance);
  const outputs = await writeOutputs(instance, options);

  // A missing image matters only to what is drawn or baked, and baking tells of its own.
  const needsImages = options.image !== undefined && options.out === undefined;
  const notices = warnings.filter((warning) => needsImages || !warning.startsWith('image '));
  for (const notice of [...notices, ...outputs.notices]) printNotice(notice);
  if (options.json) {
    const { open: _, ...figures } = measures;
    const overClip = span === undefined ? {} : { bounds: span, frames, poseBounds: measures.bounds };
    const label = clip === null ? null : model.clips[clip].name || clip;
    return printJson({ clip: label, time, ...figures, ...overClip, backend: backend() });
  }
  const rows = [
    ['Model', file ?? 'the block character'],
    describeClip(model, clip, options),
    ...describeMeasures(measures, meshes.filter(({ visible }) => !visible).length),
    ...(span === undefined ? [] : [['Clip bounds', `${describeBox(span)}, over ${counted(frames ?? 0, 'frame')}`]]),
    ['Backend', backend()],
    ...outputs.rows,
  ];
  printLines(aligned(rows));
}
