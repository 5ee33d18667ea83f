import { textError } from './errors.js';
import type { Group } from './groups.js';
import { wordsOf } from './labels.js';
import type { NamedCells } from './named-cells.js';
import { readRows } from './rows.js';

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
  // GLM in a debugger, which shows x as r and s too.
  [/\bx ?= ?\S{1,40} r ?= ?\S{1,40} s ?=/, 'columns'],
  // CSS, DOMMatrix, three.js, Apple's simd and glam.
  [/\bmatrix3d ?\(|DOMMatrix|\bis2D\b|\belements"? ?[:=]|\bsimd_\w{1,12} ?\(|\bx_axis\b|\bfrom_cols/, 'columns'],
  // Godot's print, and Unreal's text export.
  [/\[X: ?\(|\bXPlane\b/, 'columns'],
  // Blender, three.js's constructors, OpenCV's files, COLLADA, and Godot's scene files.
  [/<Matrix [34]x[34]|\bMatrix\(\(\(|\bMatrix[34]\(\)\s{0,80}\.set\(|THREE\.Matrix[34]\(\s{0,80}[-\d]/, 'rows'],
  [/opencv-matrix|<matrix[ >]|\bBasis\( ?[-\d]/, 'rows'],
];

/** Row-vector engines: Unreal's `[…] […] […] […]`, USD, Houdini, Maya and Direct3D. */
const ROW_VECTORS =
  /(?<!\[)(?:\[[^[\],\n]{7,200}\] ){3}\[[^[\],\n]{7,200}\](?!\])|\(matrix3 |\bmatrix4d\b|(?:Gf|hou)\.Matrix4|\bMMatrix|XMMATRIX|XMFLOAT4X4/;
/** Lists that a console wraps, by chance, three or four to a line. Node breaks the line after the bracket. */
const FLAT_LISTS =
  /Float(?:32|64)Array|"matrix" ?: ?\[\s{0,80}[-\d]|^\[\r?\n[^[\];]{0,900},\r?\n[^[\];]{1,200}\](?!\s{0,80}[,\]])/m;
/** Lists that people write by row. */
const ROW_LISTS = /<<|\.(?:set|reshape)\(|\bfloat[34]x[34] ?\(|\bMatx\d\d|\bm00\W{1,3}m01\b|- - /;
/** What calibration files call the matrices that they list by row. */
const CALIBRATION = /^(?:[kpr]|tr|rt|rect|rmat|rot|rotation|[ei][nx]trinsics?|homography)$/;

const printerOf = (source: string): Order | null => PRINTERS.find(([pattern]) => pattern.test(source))?.[1] ?? null;

export function namedTable({ rows, countsFromOne }: NamedCells, source: string): Table {
  if (rows.length === 1 && rows[0].length === 6) return fromCanvas(rows[0]);
  const usual = countsFromOne || rows.length === 1 ? 'columns' : 'rows';
  return { groups: rows, known: printerOf(source), usual, notes: [] };
}

/** A group as a matrix, with what its label and its printer say of the order. Beside a translation, a list is by row. */
export function tableOf({ label, lists, numbers: all, source }: Group, hasTranslation = false): Table {
  const words = wordsOf(label);
  // OpenCV and ROS state the size, and then wrap the data anywhere.
  const width = words.includes('data') ? Number(/\bcol(?:umn)?s\W{1,4}([34])\b/.exec(source)?.[1]) : 0;
  const groups = width
    ? all.flatMap((_, index) => (index % width === 0 ? [all.slice(index, index + width)] : []))
    : readRows(lists, source);
  const numbers = groups.flat();
  if (numbers.length === 6 && /\bmatrix ?\(/.test(source)) return fromCanvas(numbers);
  if (numbers.length === 12 && groups.length === 1) {
    // Godot writes the origin after the basis, and Roblox before it.
    if (/\bTransform(?:3D)?\(/.test(source)) return fromBasis(numbers.slice(0, 9), numbers.slice(9));
    if (/\bCFrame\b/.test(source)) return fromBasis(numbers.slice(3), numbers.slice(0, 3));
  }

  // The printers of columns all print brackets, so above a bare grid their names are only a title.
  const isBareGrid = groups.length > 1 && lists.every(({ depth }) => depth === 0);
  const printer = printerOf(source);
  const hasColumns = groups.length > 1 && words.filter((word) => /^col(?:umn)?$/.test(word)).length >= 3;
  const known = hasColumns ? 'columns' : isBareGrid && printer === 'columns' ? null : printer;
  const isCalibration = hasTranslation || (numbers.length < 16 && words.some((word) => CALIBRATION.test(word)));
  const isWrapped = !width && FLAT_LISTS.test(source);
  const isFlat = isWrapped || (groups.length === 1 && !ROW_LISTS.test(source) && !isCalibration);
  const usual = isFlat || ROW_VECTORS.test(source) || namesAxes(words) ? 'columns' : 'rows';
  const table: Table = { groups: isWrapped ? [numbers] : groups, known, usual, notes: [] };
  if (known === null && !hasTranslation && looksLikeAngles(numbers, source)) {
    table.suspicion = 'the nine numbers look like a position, Euler angles and a scale, and not like a matrix.';
  }
  return table;
}

/** True where the rows are labelled as axes, which are a matrix's columns. */
function namesAxes(words: string[]): boolean {
  const ways = words.filter((word) => /^(?:right|up|forward|front|back)$/.test(word));
  if (ways.length === 3 && (ways[0] !== 'right' || ways[1] !== 'up')) {
    throw textError(
      'ambiguous',
      `programs differ in which of x, y and z are ${ways.join(', ')}. Label them x, y and z axis.`,
    );
  }
  return ways.length === 3 || words.filter((word) => /^[xyz]?axis$/.test(word)).length >= 3;
}

/** Unreal prints a transform as `x,y,z|p,y,r|x,y,z`. Elsewhere the sign is a scale: even, or small beside degrees. */
function looksLikeAngles(numbers: number[], source: string): boolean {
  const [angles, scale] = [numbers.slice(3, 6).map(Math.abs), numbers.slice(6)];
  if (numbers.length !== 9 || Math.max(...angles) > 360) return false;
  const isScale =
    Math.min(...scale) > 0 && (new Set(scale).size === 1 || (Math.max(...scale) <= 5 && Math.max(...angles) >= 10));
  return isScale || /,[-\d.]{1,30}\|[-\d.]{1,30},/.test(source);
}

/** A 3 by 3 written by row, and its translation. */
function fromBasis(basis: number[], origin: number[]): Table {
  const groups = origin.map((move, row) => [...basis.slice(3 * row, 3 * row + 3), move]);
  return { groups, known: 'rows', usual: 'rows', notes: [] };
}

/** CSS's `matrix(a, b, c, d, e, f)`, as the 4 by 4 that it stands for. */
function fromCanvas([a, b, c, d, e, f]: number[]): Table {
  return { groups: [[a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1]], known: 'columns', usual: 'columns', notes: [] };
}
