import { blockCharacter, type Model, ModelInstance } from '../../animation/index.js';
import { drawnMeshesOf } from '../../animation/instance/node-groups.js';
import { backend } from '../../batch/index.js';
import { aligned, counted } from '../format.js';
import { chooseClip, hideMeshes } from '../models/choose.js';
import { isGltf, type Opened, openModel } from '../models/open.js';
import { commandError, printJson, printLines, printNotices } from '../terminal.js';
import { describeListing, list } from './list.js';
import { jointsOf, measure, measureClip } from './measure.js';
import type { PoseOptions } from './options.js';
import { checkOutputs, writeOutputs } from './outputs.js';
import { describeBox, describeClip, describeMeasures, explainNothingDrawn } from './report.js';

export async function runPose(argument: string | undefined, options: PoseOptions): Promise<void> {
  // `--hide` takes every word after it, a model's name too.
  const hide = [...(options.hide ?? [])];
  const file =
    argument ??
    (hide.length > 1 && /\.(glb|gltf|vrma?|bvh|fbx)$/i.test(hide[hide.length - 1]) ? hide.pop() : undefined);
  if (options.list && (options.image ?? options.out ?? options.frames) !== undefined) {
    throw commandError('unsupported', '--list poses nothing, so it cannot go with --image, --out or --frames.');
  }
  if (options.list && options.sheet !== undefined)
    throw commandError('unsupported', '--list poses nothing, so it cannot go with --sheet.');
  await checkOutputs(file, options);

  const opened: Opened =
    file === undefined
      ? { model: blockCharacter(), warnings: [], imageWarnings: [] }
      : await openModel(file, options.root);
  const instance = new ModelInstance(opened.model);
  if (options.list) {
    printNotices(opened.warnings);
    const listing = list(instance, reportedJoints(opened.model, file, options));
    return options.json ? printJson(listing) : printLines(describeListing(listing, opened.model));
  }
  hideMeshes(instance, hide);
  await pose(instance, file, options, opened);
}

/** Programs read the JSON of a plain glTF file, where a joint is a skin's, and a camera that flies is none. */
function reportedJoints(model: Model, file: string | undefined, { json }: PoseOptions): number[] {
  return jointsOf(model, !json || !isGltf(file ?? '') || Boolean(model.humanoidBones));
}

async function pose(instance: ModelInstance, file: string | undefined, options: PoseOptions, opened: Opened) {
  const { model, meshes } = instance;
  const { time, loop, frames } = options;
  const clip = chooseClip(model, options.clip);
  const span = frames !== undefined && clip !== null ? await measureClip(instance, clip, frames) : undefined;
  if (clip !== null) instance.pose({ clip, time, loop });
  const measures = measure(instance, reportedJoints(model, file, options));
  const outputs = await writeOutputs(instance, clip, options);

  // A missing image matters only to what is drawn or baked, and baking tells of its own.
  const isDrawn = (options.image ?? options.sheet) !== undefined;
  const needsImages = isDrawn && options.out === undefined;
  const showsBones = isDrawn && model.meshes.length === 0 && model.clips.length > 0;
  const emptiness = measures.bounds || span || showsBones ? [] : [`nothing is drawn: ${explainNothingDrawn(instance)}`];
  printNotices([...emptiness, ...opened.warnings, ...(needsImages ? opened.imageWarnings : [])]);
  printNotices(outputs.notices);
  if (options.json) {
    const { open: _, ...figures } = measures;
    const overClip = span === undefined ? {} : { bounds: span, frames, poseBounds: measures.bounds };
    const label = clip === null ? null : model.clips[clip].name || clip;
    return printJson({ clip: label, time, ...figures, ...overClip, backend: backend() });
  }
  const rows = [
    ['Model', file ?? 'the block character'],
    describeClip(model, clip, options),
    ...describeMeasures(measures, meshes.length - drawnMeshesOf(instance).length),
    ...(span === undefined ? [] : [['Clip bounds', `${describeBox(span)}, over ${counted(frames ?? 0, 'frame')}`]]),
    ['Backend', backend()],
    ...outputs.rows,
  ];
  printLines(aligned(rows));
}
