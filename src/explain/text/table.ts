import * as mat4 from '../../math/mat4/index.js';
import { hasPerpendicularAxes } from '../linear-part.js';
import { textError } from './errors.js';
import type { Group } from './groups.js';
import { isOrder, wordsOf } from './labels.js';
import { CANVAS, cellsNamed } from './names.js';
import { readRows } from './rows.js';
import { withoutComments } from './tidy.js';

/** What each printed group of numbers is: a row of the matrix, or a column. */
export type Order = 'rows' | 'columns';

/** The numbers of a pasted text, and what its printer says of their order. */
export interface Table {
  /** Groups of one length, as they were printed. A flat list is one group. */
  groups: number[][];
  /** The order that the printer always uses. */
  known: Order | null;
  /** The order to assume when the numbers would do in both. */
  usual: Order;
  /** The other parts of a pose, where the groups are its 3 by 3. */
  translation?: number[];
  scale?: number[];
  /** True where the groups were not printed, but come from a quaternion, so that no layout changes them. */
  isComputed?: boolean;
  /** What was put together, or left out. */
  notes: string[];
  /** What was assumed, where a layout would not settle it. */
  doubt?: string;
  /** Why to refuse the numbers, unless they turn out to be a matrix such as programs build. */
  suspicion?: string;
}

/** Printers that fix the order. NumPy, Eigen and MATLAB do not: their arrays hold row-vector matrices too. */
const PRINTERS: readonly (readonly [RegExp, Order])[] = [
  // GLM, GLSL, WGSL and gl-matrix. A mat3x4 is left to its numbers, since it mostly holds an affine matrix's rows.
  [/\b[a-z]?mat(?:[34]|3x3|4x[34])[fh]?(?:<\w+>)?(?:\.fromValues)? ?\(/, 'columns'],
  // GLM in a debugger, which shows x as r and s too; Godot's print; Unreal's text export.
  [/\bx ?= ?\S{1,40} r ?= ?\S{1,40} s ?=|\[[Xx]:\s{0,8}\(|\bXPlane\b/, 'columns'],
  // Godot's constructors, which take axes.
  [/\b(?:Basis|Transform(?:3D)?)\(\s{0,80}(?:new )?Vector3\(/, 'columns'],
  // CSS, DOMMatrix, three.js, Apple's simd and glam.
  [/\bmatrix3d ?\(|DOMMatrix|\bis2D\b|\belements"? ?[:=]|\bsimd_\w{1,12} ?\(|\bx_axis\b|\bfrom_cols/, 'columns'],
  // Blender, three.js's constructors, OpenCV's files, COLLADA, and Godot's scene files.
  [/<Matrix [34]x[34]|\bMatrix\(\(\(|\bMatrix[34]\(\)\s{0,80}\.set\(|THREE\.Matrix[34]\(\s{0,80}[-\d]/, 'rows'],
  [/opencv-matrix|<matrix[ >]|\bBasis\( ?[-\d]/, 'rows'],
];

/** What the text says of its own order. People also say so of how a matrix is stored, so the numbers come first. */
const STATED_ORDERS: readonly (readonly [RegExp, Order])[] = [
  [
    /(?:col[-_ ]|column[-_ ]?)(?:major|wise)|\bby col|\bcolumns"? ?[:=] ?[[(]|\bc0"? ?[:=].{5,400}\bc1"? ?[:=]/is,
    'columns',
  ],
  [/row[-_ ]?(?:major|wise)|\bby row/i, 'rows'],
];

/** Engines with row vectors, whose printed rows are columns here. */
const ROW_VECTORS = [
  // Unreal's `[…] […] […] […]`.
  /(?<!\[)(?:\[[^[\],\n]{7,200}\] ){3}\[[^[\],\n]{7,200}\](?!\])/,
  // 3ds Max, USD, Houdini, Maya and Direct3D.
  /\(matrix3 |\bmatrix4d\b|(?:Gf|hou)\.Matrix4|\bMMatrix|XMMATRIX|XMFLOAT4X4/,
];
/** Lists that a console wraps, by chance, three or four to a line. */
const FLAT_LISTS = [
  /Float(?:32|64)Array|"matrix" ?: ?\[\s{0,80}[-\d]/,
  // Node's, which breaks the line after the one bracket.
  /^\[\n[^[\];]{0,900},\n[^[\];]{1,200}\](?!\s{0,80}[,\]])/m,
];
/** Lists that people write by row, and what calibration files call the matrices that they list so. */
const ROW_LISTS = /<<|\.(?:set|reshape)\(|\bfloat[34]x[34] ?\(|\bMatx\d\d|\bm00\W{1,3}m01\b|- - /;
const CALIBRATION = /^(?:[kpr]|tr|rt|rect|rmat|rot|rotation|[ei][nx]trinsics?|homography)$/;

export const byRows = (groups: number[][], notes: string[] = []): Table => ({
  groups,
  known: 'rows',
  usual: 'rows',
  notes,
});

export function inRowsOf(width: number, numbers: number[]): number[][] {
  return numbers.flatMap((_, at) => (at % width === 0 ? [numbers.slice(at, at + width)] : []));
}

/** The matrix that a flat list stands for, where its printer has a form of its own. */
function specialTable({ numbers, cells }: Group, source: string): Table | undefined {
  if (numbers.length === 6 && (/\bmatrix ?\(/.test(source) || cellsNamed(cells, CANVAS))) {
    const [a, b, c, d, e, f] = numbers;
    return { ...byRows([[a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1]]), known: 'columns' };
  }
  // Godot writes the origin after the rows of the basis, as a heading may say of any list, and Roblox before them.
  const originAt = /\btransform(?:3d)?\(|\br13\W{1,3}r21\b/i.test(source)
    ? 9
    : /\bCFrame\b/.test(source)
      ? 0
      : undefined;
  if (numbers.length !== 12 || originAt === undefined) return undefined;
  return byRows(inRowsOf(3, numbers.toSpliced(originAt, 3)).map((row, at) => [...row, numbers[originAt + at]]));
}

/** A group as a matrix, with what its label and its printer say of the order. Beside a translation, a list is by row. */
export function tableOf(group: Group, hasTranslation = false): Table {
  const [words, source] = [wordsOf(group.label), withoutComments(group.source)];
  // OpenCV and ROS state the size, and then wrap the data anywhere.
  const width = words.includes('data') ? Number(/\bcol(?:umn)?s\W{1,4}([34])\b/.exec(source)?.[1]) : 0;
  const rows = width ? inRowsOf(width, group.numbers) : readRows(group.lists, source);
  const [numbers, isList] = [rows.flat(), rows.length === 1];
  const special = isList ? specialTable(group, source) : undefined;
  if (special !== undefined) return special;

  const printer = PRINTERS.find(([sign]) => sign.test(source))?.[1] ?? null;
  // The printers of columns all print brackets, so above a bare grid their names are only a title.
  const isTitle = printer === 'columns' && !isList && group.lists.every(({ depth }) => depth === 0);
  const namesColumns = !isList && words.filter((word) => /^col(?:umn)?$/.test(word)).length >= 3;
  const known = namesColumns ? 'columns' : isTitle ? null : printer;

  const isCalibration = hasTranslation || (numbers.length < 16 && words.some((word) => CALIBRATION.test(word)));
  const isWrapped = !width && FLAT_LISTS.some((sign) => sign.test(source));
  const isFlat = isWrapped || (isList && !ROW_LISTS.test(source) && !isCalibration);
  // The libraries that count from one, and have an `M41`, keep the translation there.
  const hasRowVectors =
    ROW_VECTORS.some((sign) => sign.test(source)) || group.cells.some(({ name }) => /\D41$/.test(name));
  const usual = isFlat || hasRowVectors || namesAxes(words) ? 'columns' : 'rows';
  const isIndexed = group.cells.every(({ name }) => /\d/.test(name));
  const stated = isIndexed && !isList ? undefined : STATED_ORDERS.find(([sign]) => sign.test(group.source))?.[1];
  const suspicion = known || hasTranslation || isIndexed ? undefined : likeness(numbers, group.lists.length, source);
  return { groups: isWrapped ? [numbers] : rows, known, usual: stated ?? usual, notes: [], suspicion };
}

/** True where the rows are labelled as axes, which are a matrix's columns. */
function namesAxes(words: string[]): boolean {
  const ways = words.filter((word) => /^(?:right|up|forward|front|back)$/.test(word));
  if (ways.length !== 3) {
    if (words.filter((word) => /^[xyz]?axis$/.test(word)).length < 3) return false;
    const letters = words.flatMap((word) => /^[xyz](?=$|axis)/.exec(word) ?? []).join('');
    if (!isOrder(letters) || letters === 'xyz') return true;
    throw textError('ambiguous', `the axes come as ${[...letters].join(', ')}. Put them in the order x, y, z.`);
  }
  if (ways[0] === 'right' && ways[1] === 'up') return true;
  const fault = `programs differ in which of x, y and z are ${ways.join(', ')}. Label them x, y and z axis.`;
  throw textError('ambiguous', fault);
}

/** What else the numbers look like, where they are as many as a matrix has. */
function likeness(numbers: number[], lines: number, source: string): string | undefined {
  // Near the identity, a matrix too has four numbers in a row of unit length.
  const isTurn = (parts: number[]): boolean =>
    Math.abs(Math.hypot(...parts) - 1) < 5e-4 && parts.every((part) => Math.abs(part) < 0.99);
  if (lines <= 2 && (isTurn(numbers.slice(1, 5)) || isTurn(numbers.slice(4, 8)))) {
    return 'the numbers look like a row of a pose file, with a time or a count and a quaternion, and not like a matrix.';
  }
  if (numbers.length === 12 && hasPerpendicularAxes(mat4.fromMat3(numbers.slice(3)))) {
    return 'the numbers look like a translation and then a rotation, which must be labelled t: and R:.';
  }
  const [angle, scale] = [Math.max(...numbers.slice(3, 6).map(Math.abs)), numbers.slice(6)];
  if (numbers.length !== 9 || angle > 360) return undefined;
  // Unreal prints a transform as `x,y,z|p,y,r|x,y,z`. Elsewhere the sign is a scale: even, or small beside degrees.
  const isScale = Math.min(...scale) > 0 && (new Set(scale).size === 1 || (Math.max(...scale) <= 5 && angle >= 10));
  if (!isScale && !/,[-\d.]{1,30}\|[-\d.]{1,30},/.test(source)) return undefined;
  return 'the nine numbers look like a position, Euler angles and a scale, and not like a matrix.';
}
