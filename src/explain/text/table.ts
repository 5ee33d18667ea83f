import { checkNoCellIsEmpty } from './empty-cells.js';
import { textError } from './errors.js';
import { readNamedCells } from './named-cells.js';
import { readRows } from './rows.js';
import { tidy } from './tidy.js';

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
}

/** Printers that fix the order. NumPy, Eigen and MATLAB do not: their arrays hold row-vector matrices too. */
const PRINTERS: readonly (readonly [RegExp, Order])[] = [
  // GLM, GLSL, WGSL and gl-matrix. A mat3x4 is left to its numbers, since it mostly holds an affine matrix's rows.
  [/\b[a-z]?mat(?:[34]|3x3|4x[34])[fh]?(?:<\w+>)?(?:\.fromValues)? ?\(/, 'columns'],
  // GLM in a debugger, which shows x as r and s too.
  [/\bx ?= ?\S{1,40} r ?= ?\S{1,40} s ?=/, 'columns'],
  // CSS, DOMMatrix, three.js, Apple's simd, glam, and whatever labels its columns.
  [/\bmatrix3d ?\(|DOMMatrix|\bis2D\b|\belements"? ?[:=]|\bsimd_\w{1,12} ?\(|\bx_axis\b|\bfrom_cols/, 'columns'],
  [/\bcol(?:umn)? ?[01] ?[:=][^\n]{0,400}\s{0,80}col(?:umn)? ?[12] ?[:=]/i, 'columns'],
  // Godot's print, and Unreal's text export.
  [/\[X: ?\(|\bXPlane\b/, 'columns'],
  // Blender, three.js's constructors, OpenCV's files, COLLADA, and Godot's scene files.
  [/<Matrix [34]x[34]|\bMatrix\(\(\(|\bMatrix[34]\(\)\s{0,80}\.set\(|THREE\.Matrix[34]\(\s{0,80}[-\d]/, 'rows'],
  [/opencv-matrix|<matrix[ >]|\bBasis\( ?[-\d]/, 'rows'],
];

/** Row-vector engines: Unreal's `[…] […] […] […]`, USD, Houdini, Maya and Direct3D. */
const ROW_VECTORS =
  /(?<!\[)(?:\[[^[\],\n]{7,200}\] ){3}\[[^[\],\n]{7,200}\](?!\])|\bmatrix4d\b|(?:Gf|hou)\.Matrix4|\bMMatrix|XMMATRIX|XMFLOAT4X4/;
/** Lists that a console wraps, by chance, three or four to a line. Node breaks the line after the bracket. */
const FLAT_LISTS =
  /Float(?:32|64)Array|"matrix" ?: ?\[\s{0,80}[-\d]|^\[\r?\n[^[\];]{0,900},\r?\n[^[\];]{1,200}\](?!\s{0,80}[,\]])/m;
/** Lists that people write by row. */
const ROW_LISTS = /<<|\.(?:set|reshape)\(|\bfloat[34]x[34] ?\(|\bMatx\d\d|\bm00\W{1,3}m01\b/;

/** Reads the numbers out of pasted text. Throws rather than guess. */
export function readTable(pasted: string): Table {
  const tidied = tidy(pasted);
  const known = PRINTERS.find(([pattern]) => pattern.test(pasted))?.[1] ?? null;
  const step = /\b(?:translate|rotate|scale|skew|perspective)(?:[XYZ]|3d)?\(/.exec(tidied);
  if (step !== null)
    throw textError('no-matrix', `'${step[0]}…)' is a step, not a matrix. Paste the computed matrix alone.`);

  const bracketed = /(?<=[;,\t])\(\d+[.,]\d+\)(?=[;,\t]|$)|^\(\d+[.,]\d+\)(?=[;,\t])/m.exec(tidied);
  if (bracketed !== null) {
    const line = tidied.slice(0, bracketed.index).split('\n').length;
    throw textError('no-matrix', `'${bracketed[0]}' is not a number. If it is negative, write a minus sign.`, { line });
  }

  const named = readNamedCells(tidied);
  if (named !== null) {
    const { rows, countsFromOne } = named;
    if (rows.length === 1 && rows[0].length === 6) return fromCanvas(rows[0]);
    return { groups: rows, known, usual: countsFromOne || rows.length === 1 ? 'columns' : 'rows' };
  }

  checkNoCellIsEmpty(tidied);
  const godot3 = /^(\s*(?:[-\d.e]{1,30}, ){8}[-\d.e]{1,30}) - /.exec(tidied.slice(0, 400));
  const groups = godot3 ? readRows(tidied.replace(godot3[0], `${godot3[1]}, `)) : readScaledRows(tidied);
  const numbers = groups.flat();
  if (numbers.length === 6 && /\bmatrix ?\(/.test(tidied)) return fromCanvas(numbers);
  if (numbers.length === 12 && groups.length === 1) {
    // Godot writes the origin after the basis, and Roblox before it.
    if (godot3 || /\bTransform(?:3D)?\(/.test(tidied)) return fromBasis(numbers.slice(0, 9), numbers.slice(9));
    if (/\bCFrame\b/.test(tidied)) return fromBasis(numbers.slice(3), numbers.slice(0, 3));
  }
  if (FLAT_LISTS.test(pasted)) return { groups: [numbers], known, usual: 'columns' };
  const isFlat = groups.length === 1 && !ROW_LISTS.test(pasted);
  return { groups, known, usual: isFlat || ROW_VECTORS.test(pasted) ? 'columns' : 'rows' };
}

/** A 3 by 3 written by row, and its translation. */
function fromBasis(basis: number[], origin: number[]): Table {
  const groups = origin.map((move, row) => [...basis.slice(3 * row, 3 * row + 3), move]);
  return { groups, known: 'rows', usual: 'rows' };
}

/** CSS's `matrix(a, b, c, d, e, f)`, as the 4 by 4 that it stands for. */
function fromCanvas([a, b, c, d, e, f]: number[]): Table {
  return { groups: [[a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1]], known: 'columns', usual: 'columns' };
}

/** MATLAB and Octave print a common factor above the numbers, and break wide rows into blocks of columns. */
function readScaledRows(text: string): number[][] {
  const factorLine = /^[ \t]{0,80}(\d{1,20}(?:\.\d{1,20})?(?:e[+-]?\d{1,3})?) ?\*[ \t]*$/im;
  const factor = factorLine.exec(text);
  const blocks = text.replace(factorLine, '').split(/^[ \t]{0,80}Columns? \d+(?: (?:through|and) \d+)?:?[ \t]*$/m);
  const rows = blocks.length > 2 ? readRows(sideBySide(blocks.slice(1))) : readRows(blocks.join(''));
  if (factor === null) return rows;
  return rows.map((row) => row.map((value) => Number((value * Number(factor[1])).toPrecision(15))));
}

function sideBySide(blocks: string[]): string {
  const lines: string[] = [];
  for (const block of blocks) {
    const filled = block.split('\n').filter((line) => /\d|nan|inf/i.test(line));
    for (const [index, line] of filled.entries()) lines[index] = `${lines[index] ?? ''} ${line}`;
  }
  return lines.join('\n');
}
