import type { Model } from '../../animation/index.js';
import { addClips } from '../../animation/model/create.js';
import { isTrihedronError } from '../../errors/index.js';
import { loadModel, writeClips } from '../../gltf/index.js';
import { quote } from '../../gltf/messages.js';
import { aligned, counted } from '../format.js';
import { countSheetFrames } from '../models/drawing.js';
import { isGltf, nameOf, type Opened, openModel, withSource } from '../models/open.js';
import { checkOutput, isSameFile } from '../output-files.js';
import { withProgress } from '../progress.js';
import { commandError, printJson, printLines, printNotices } from '../terminal.js';
import { writeWholeFile } from '../whole-file.js';
import { chooseClips, type ModelFile } from './clips.js';
import { assignBones, readMap } from './map.js';
import type { RetargetCommandOptions } from './options.js';
import { describeReport, report } from './report.js';
import { drawTransfers, STRIPS } from './sheet.js';
import { type Request, type Transfer, transferAll } from './transfer.js';

type OpenedFile = ModelFile & Opened;

export async function runRetarget(character: string, options: RetargetCommandOptions): Promise<void> {
  const { out, sheet } = options;
  await checkOptions(character, options);
  const map = options.map === undefined ? {} : await readMap(options.map);
  const files: OpenedFile[] = [];
  for (const file of [character, ...options.from]) files.push({ file, ...(await openModel(file, options.root)) });
  const [target, ...sources] = files;
  if (out !== undefined && nameOf(out).extension !== '.glb' && !target.model.humanoidBones)
    throw commandError('unsupported', `--out is '${out}', but ${quote(character)} is no VRM. Name a .glb file.`);

  const requests = planRequests(target, sources, map, options);
  const transfers = await transferAll(
    target,
    requests.filter(({ chosen }) => chosen.length > 0),
  );
  const { result, bytes } = await addTransfers(target, transfers, options);
  const drawn = sheet === undefined ? undefined : await drawTransfers(result, transfers, options);

  // Every file is made before any is written. The character is last, so that a failure leaves it as it was.
  const rows: [string, string][] = [];
  if (sheet !== undefined && drawn) {
    await writeWholeFile(sheet, drawn.png);
    rows.push(['Sheet', `${sheet}, ${drawn.description}`]);
  }
  if (out !== undefined && bytes) {
    await writeWholeFile(out, bytes);
    rows.push(['Written', `${out}, ${counted(bytes.length, 'byte')}`]);
  }

  printNotices([
    ...requests.flatMap(({ source, chosen }) =>
      chosen.length > 0 ? [] : `${source.file}: --clip names none of its clips`,
    ),
    ...(drawn?.notices ?? []),
    ...transfers.flatMap(({ warnings }) => warnings),
    ...sources.flatMap(({ file, warnings }) => warnings.map((warning) => `${file}: ${warning}`)),
    ...target.warnings.map((warning) => `${character}: ${warning}${bytes ? ` (${out} has it as it was)` : ''}`),
    ...target.imageWarnings.map((warning) => `${character}: ${warning}`),
  ]);
  const found = report(target, result, transfers);
  if (options.json)
    return printJson({ ...found, out: out ?? null, bytes: bytes?.length ?? null, sheet: sheet ?? null });
  printLines([...describeReport(found, character), ...aligned(rows)]);
}

/** Refuses, before any work is done, what could not be written, or would replace a source. */
async function checkOptions(character: string, { from, out, sheet, frames, skeleton }: RetargetCommandOptions) {
  if ((out ?? sheet) === undefined)
    throw commandError(
      'unsupported',
      'Give --out, a file for the character with its new clips, or --sheet to see them.',
    );
  if (sheet === undefined && (frames !== undefined || skeleton))
    throw commandError('unsupported', '--frames and --skeleton say how to draw, so they need --sheet.');
  if (out !== undefined && !isGltf(character)) {
    const reason = `Clips can be added only to a glTF or VRM character, and ${quote(character)} is neither.`;
    throw commandError('unsupported', `${reason} The character comes first, and the motion after --from.`);
  }
  countSheetFrames(frames, STRIPS);
  await checkOutput('--out', out, ['.glb', nameOf(character).extension === '.vrma' ? '.vrma' : '.vrm']);
  await checkOutput('--sheet', sheet, ['.png']);
  // The character loses nothing by being replaced.
  if (!isSameFile(out, character) && from.some((source) => isSameFile(out, source)))
    throw commandError('unwritable-file', '--out is one of the sources, which would be lost. Name another file.');
}

function planRequests(
  target: ModelFile,
  sources: ModelFile[],
  map: object,
  options: RetargetCommandOptions,
): Request[] {
  const chosen = chooseClips(sources, options.clip);
  let bones: ReturnType<typeof assignBones>;
  try {
    bones = assignBones(map, target, sources);
  } catch (cause) {
    throw isTrihedronError(cause) ? commandError(cause.code, `${options.map}: ${cause.reason}`, { cause }) : cause;
  }
  return sources.map((source, index) => ({
    source,
    chosen: chosen[index],
    sourceBones: bones.get(source),
    targetBones: bones.get(target),
    inPlace: options.inPlace,
  }));
}

/** The target with the new clips. If it is to be written, that is the file read back, so that its keys are what is drawn. */
async function addTransfers(
  { file, model }: ModelFile,
  transfers: readonly Transfer[],
  { out, root, tolerance }: RetargetCommandOptions,
): Promise<{ result: Model; bytes?: Uint8Array }> {
  const clips = transfers.flatMap((transfer) => transfer.clips);
  if (out === undefined) return { result: addClips('retarget', model, clips) };
  const bytes = await withProgress('Writing', (progress) =>
    withSource(file, (loading) => {
      return writeClips(file, clips, {
        ...loading,
        root,
        tolerance,
        onProgress: ({ done, total }) => progress(done, total),
      });
    }),
  );
  return { result: await loadModel(bytes), bytes };
}
