import type { ConventionName, Converter } from '../../conventions/index.js';
import { readMatrix, writeMatrix } from '../../conventions/layouts.js';
import { placed, placedError, textError } from '../../explain/text/errors.js';
import { DECIMAL } from '../../explain/text/numbers.js';
import { isAffine } from '../../math/mat4/index.js';
import type { FileOptions } from './file.js';
import { isMatrix, numberText, type Quantity, rowConverter } from './quantities.js';
import type { Table } from './table.js';

/** A kind of file whose form says which numbers to convert, and what they are. */
export interface PoseFile {
  title: string;
  holds: Quantity;
  /** The camera's axes in a file as its program wrote it. */
  camera?: ConventionName;
  matches(head: string): boolean;
  /** The file's text, with only those numbers changed. */
  convert(pieces: AsyncIterable<string>, converter: Converter, options: FileOptions): AsyncIterable<string>;
}

const NUMBER = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;
const FRAME_MATRIX = /(?<="transform_matrix(?:_start|_end)?"\s{0,80}:)[^"}]*/g;

const POSE_FILES: readonly PoseFile[] = [
  {
    title: "COLMAP's images.txt",
    holds: 'view',
    camera: 'opencv',
    // Files that people write for known poses often lack the comments, but keep a line for each image's points.
    matches: (head) =>
      /^#.*IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID/m.test(head) ||
      /^(?:#.*\r?\n)*\d+(?: +[-+.\de]+){7} +\d+ +\S*[a-z].*(?:\r?\n[-+.\de ]*\r?(?:\n|$)|\.(?:jpe?g|png)\s)/i.test(
        head,
      ),
    convert: (pieces, converter, { onRow }) =>
      // IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME; and then a line of triples, the image's points.
      convertLines(pieces, [5, 6, 7, 2, 3, 4, 1], 10, rowConverter(converter, 'view', 7, undefined), onRow, true),
  },
  {
    title: "COLMAP's points3D.txt",
    holds: 'point',
    matches: (head) => /^#\s*POINT3D_ID, X, Y, Z, R, G, B, ERROR/m.test(head),
    convert: (pieces, converter, { onRow }) => convertLines(pieces, [1, 2, 3], 8, converter.point, onRow, false),
  },
  {
    title: "a NeRF's transforms.json",
    holds: 'camera',
    camera: 'opengl',
    matches: (head) => (head.match(FRAME_MATRIX)?.length ?? 0) > (/"frames"\s*:/.test(head) ? 0 : 1),
    convert: convertFrames,
  },
];

export function poseFileOf({ head }: Table): PoseFile | undefined {
  return POSE_FILES.find(({ matches }) => matches(head));
}

/** The converted file, a piece at a time, in the encoding that it came in. An error names the file and the line. */
export async function* convertPoseFile(
  { title, holds, convert }: PoseFile,
  { name, pieces, encoding, byteOrderMark }: Table,
  converter: Converter,
  options: FileOptions,
): AsyncGenerator<Buffer> {
  const { quantity = holds, columns, layout } = options;
  const fact = `${name} is ${title}, which holds what --${holds} converts.`;
  if (
    columns !== undefined ||
    layout?.startsWith('column') ||
    (quantity !== holds && !(isMatrix(quantity) && isMatrix(holds)))
  ) {
    throw textError('unsupported', `${fact} Pass that, with no --columns or --layout.`);
  }
  if (quantity !== holds) options.onNotice(`${fact} So that was used, and not --${quantity}.`);
  let start = byteOrderMark;
  try {
    for await (const text of convert(pieces, converter, options)) {
      yield Buffer.from(start + text, encoding);
      start = '';
    }
  } catch (error) {
    throw placedError(name, error);
  }
}

async function* convertLines(
  pieces: AsyncIterable<string>,
  places: number[],
  fewest: number,
  convert: (numbers: number[]) => number[],
  onRow: FileOptions['onRow'],
  hasPointLines: boolean,
): AsyncGenerator<string> {
  let [line, followsRow] = [0, false];
  const edit = (text: string): string => {
    line++;
    const words = text.match(/\S+/g) ?? [];
    const mayBePoints = hasPointLines && followsRow;
    followsRow = false;
    if (words[0]?.startsWith('#') ?? true) return text;
    if (mayBePoints && words.length % 3 === 0 && words.every((word) => DECIMAL.test(word))) return text;
    if (words.length < fewest) {
      throw textError('invalid-file', `the row has ${words.length} columns, but should have ${fewest}.`, { line });
    }
    const bad = places.find((place) => !(DECIMAL.test(words[place]) && Number.isFinite(Number(words[place]))));
    if (bad !== undefined) {
      const fault = `column ${bad + 1} holds '${words[bad].slice(0, 40)}', which is not a finite number.`;
      throw textError('invalid-file', fault, { line });
    }
    const inputs = places.map((place) => Number(words[place]));
    const numbers = placed(line, () => convert(inputs));
    onRow(numbers);
    for (const [index, place] of places.entries()) words[place] = numberText(numbers[index], inputs);
    followsRow = true;
    let next = 0;
    return text.replace(/\S+/g, () => words[next++]);
  };

  let unfinished = '';
  for await (const piece of pieces) {
    unfinished += piece;
    if (!/[\r\n]/.test(piece)) continue;
    const lines = unfinished.split(/(?<=\n|\r(?!\n))/);
    unfinished = unfinished.endsWith('\n') ? '' : (lines.pop() as string);
    yield lines.map(edit).join('');
  }
  yield unfinished
    .split(/(?<=\r(?!\n))/)
    .map(edit)
    .join('');
}

/** Each frame's `transform_matrix` is a camera's world matrix, as a list of rows. */
async function* convertFrames(
  pieces: AsyncIterable<string>,
  converter: Converter,
  { onRow, onNotice }: FileOptions,
): AsyncGenerator<string> {
  let text = '';
  for await (const piece of pieces) text += piece;
  try {
    // Python writes these bare.
    JSON.parse(text.replace(/-?\b(?:NaN|Infinity)\b/g, '0'));
  } catch (error) {
    throw textError('invalid-file', `it is not whole JSON. ${(error as Error).message.slice(0, 100)}`);
  }
  yield text.replace(FRAME_MATRIX, (rows, at: number) => {
    const inputs = (rows.match(NUMBER) ?? []).map(Number);
    const layout = inputs.length === 12 ? 'row-major-3x4' : 'row-major';
    const isWhole = [12, 16].includes(inputs.length) && !/[^\s\d[\],.eE+-]/.test(rows) && inputs.every(Number.isFinite);
    if (!(isWhole && isAffine(readMatrix(inputs, layout), 1e-6))) {
      const fault = 'a transform_matrix must be rows of four finite numbers: three, or those and 0, 0, 0, 1.';
      throw textError('invalid-file', fault, { line: text.slice(0, at).split('\n').length });
    }
    const matrix = converter.camera(readMatrix(inputs, layout));
    onRow(matrix);
    const cells = writeMatrix(matrix, layout).values();
    // A program that reads a cell as a float may refuse an integer.
    return rows.replace(NUMBER, (old) =>
      numberText(cells.next().value as number, inputs).replace(/^-?\d+$/, old.includes('.') ? '$&.0' : '$&'),
    );
  });
  const others = new Set(text.match(/(?<=")(?:applied_transform|ply_file_path|aabb|offset|up)(?="\s*:)/g));
  if (others.size > 0)
    onNotice(`These were left as they are, though they depend on the axes: ${[...others].join(', ')}.`);
}
