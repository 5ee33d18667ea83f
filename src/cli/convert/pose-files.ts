import { type ConventionName, framesOf } from '../../conventions/axes.js';
import { readMatrix, writeMatrix } from '../../conventions/layouts.js';
import { textError } from '../../explain/text/errors.js';
import { DECIMAL } from '../../explain/text/numbers.js';
import { isAffine } from '../../math/mat4/index.js';
import type { FileConverter } from './file.js';
import { isMatrix, type Job, numberText, type Quantity } from './quantities.js';
import type { Row } from './records.js';
import { editRows } from './row-editor.js';
import type { Table } from './table.js';

/** A kind of file whose form says which numbers to convert, and what they are. */
interface PoseFile {
  title: string;
  holds: Quantity;
  /** The camera's axes in a file as its program wrote it. */
  camera?: ConventionName;
  matches(head: string): boolean;
  convert: FileConverter;
}

const IMAGE_COLUMNS = /^#.*IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID/m;
/** Files written for known poses often lack the comments, but have an image's name, or a line for its points. */
const FIRST_IMAGE =
  /^(?:#.*\r?\n)*\d+(?: +[-+.\de]+){7} +\d+ +\S*[a-z].*(?:\.(?:jpe?g|png)\s|\r?\n[-+.\de ]*\r?(?:\n|$))/i;
const FRAME_MATRIX = /(?<="transform_matrix(?:_start|_end)?"\s{0,80}:)[^"}]*/g;
const NUMBER = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;

export const POSE_FILES: readonly PoseFile[] = [
  {
    title: "COLMAP's images.txt",
    holds: 'view',
    camera: 'opencv',
    matches: (head) => IMAGE_COLUMNS.test(head) || FIRST_IMAGE.test(head),
    convert: colmap([5, 6, 7, 2, 3, 4, 1], 10),
  },
  {
    title: "COLMAP's frames.txt",
    holds: 'view',
    camera: 'opencv',
    matches: (head) => /^#\s*FRAME_ID, RIG_ID, RIG_FROM_WORLD\[QW, QX, QY, QZ, TX, TY, TZ\]/m.test(head),
    convert: colmap([6, 7, 8, 3, 4, 5, 2], 10),
  },
  {
    title: "COLMAP's points3D.txt",
    holds: 'point',
    matches: (head) => /^#\s*POINT3D_ID, X, Y, Z, R, G, B, ERROR/m.test(head),
    convert: colmap([1, 2, 3], 8),
  },
  {
    title: "a NeRF's transforms.json",
    holds: 'camera',
    camera: 'opengl',
    // One frame that was copied out of the file is a matrix like any other.
    matches: (head) => (head.match(FRAME_MATRIX)?.length ?? 0) > (/"frames"\s*:/.test(head) ? 0 : 1),
    convert: convertFrames,
  },
];

/** The job with the quantity that the file holds. Throws where the flags ask for something else. */
export function jobFor({ title, holds, camera }: PoseFile, { name }: Table, job: Job): Job {
  const { quantity = holds, columns, layout, notices } = job;
  const fact = `${name} is ${title}, which holds what --${holds} converts.`;
  const isSameKind = quantity === holds || (isMatrix(quantity) && isMatrix(holds));
  if (!isSameKind || columns !== undefined || layout?.startsWith('column')) {
    throw textError('unsupported', `${fact} Pass that, with no --columns or --layout.`);
  }
  if (quantity !== holds) notices.add(`${fact} So that was used, and not --${quantity}.`);
  if (camera && job.defaultCamera && `${framesOf(job.defaultCamera, '')[1]}` !== `${framesOf(camera, '')[1]}`) {
    const remedy = `In ${title} as first written, they need --from-camera ${camera}.`;
    notices.add(`The cameras were read with the axes of --from. ${remedy}`);
  }
  return { ...job, quantity: holds, layout: undefined };
}

function colmap(places: number[], fewest: number): FileConverter {
  const form = { delimiter: ' ', header: null, mark: '.', places, fewest } as const;
  return ({ pieces }, job) => editRows(colmapRows(pieces, job.quantity === 'view'), form, job);
}

/** COLMAP quotes nothing, and its lines may be of any length. After an image's row comes a line of triples, its points. */
async function* colmapRows(pieces: AsyncIterable<string>, hasPointLines: boolean): AsyncGenerator<Row> {
  let [unfinished, line, isData] = ['', 0, false];
  const rowOf = (raw: string): Row => {
    const words = raw.match(/\S+/g) ?? [];
    const isPoints = hasPointLines && isData && words.length % 3 === 0 && words.every((word) => DECIMAL.test(word));
    isData = !isPoints && words[0]?.startsWith('#') === false;
    return { raw, record: isData ? raw.trimEnd().split(/[ \t]/) : [], line: ++line };
  };
  for await (const piece of pieces) {
    unfinished += piece;
    if (!/[\r\n]/.test(piece)) continue;
    const lines = unfinished.split(/(?<=\n|\r(?!\n))/);
    unfinished = lines.pop() as string;
    yield* lines.map(rowOf);
  }
  yield rowOf(unfinished);
}

/** Each frame's `transform_matrix` is a camera's world matrix, as a list of rows. */
async function* convertFrames({ pieces }: Table, { converter, onRow, notices }: Job): AsyncGenerator<string> {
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
    onRow?.(matrix);
    const cells = writeMatrix(matrix, layout).map((cell) => numberText(cell, inputs));
    // A program that reads a cell as a float may refuse an integer.
    return rows.replace(NUMBER, (old) =>
      (cells.shift() as string).replace(/^-?\d+$/, old.includes('.') ? '$&.0' : '$&'),
    );
  });
  const others = [...new Set(text.match(/(?<=")(?:applied_transform|ply_file_path|aabb|offset|up)(?="\s*:)/g))].join(
    ', ',
  );
  if (others) notices.add(`These were left as they are, though they depend on the axes: ${others}.`);
}
