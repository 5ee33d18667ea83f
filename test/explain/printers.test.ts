import { inspect } from 'node:util';
import { mat4 as glMatrix } from 'gl-matrix';
import { Matrix4 } from 'three';
import { mat4 } from 'trihedron';
import { parseMatrix } from 'trihedron/explain';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

const moved = [
  [0.36, 0.48, -0.8, -4.5],
  [-0.8, 0.6, 0, 25.25],
  [0.48, 0.64, 0.6, 3],
  [0, 0, 0, 1],
];
// With no translation the numbers do not show their order, so only the printer can.
const turned = moved.map((row, index) => [...row.slice(0, 3), index === 3 ? 1 : 0]);

const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const flat = (rows) => transposed(rows).flat();
const fixed = (digits) => (value) => value.toFixed(digits);
const comma = (value) => String(value).replace('.', ',');
const grid = (rows, between, cell = String, end = '\n') =>
  rows.map((row) => row.map((value) => cell(value)).join(between)).join(end);
const cells = (rows, print) => rows.flatMap((row, r) => row.map((value, c) => print(value, r, c)));
const top = (rows) => rows.slice(0, 3);
const wrap = (list, width) => list.flatMap((_, index) => (index % width ? [] : [list.slice(index, index + width)]));

/** Each prints a matrix, given as rows, as its namesake does. These are read right with or without a translation. */
// biome-ignore format: a printer a line
const PRINTERS = {
  'NumPy print': (m) => `[[${grid(m, ' ', (v) => (Number.isInteger(v) ? `${v}.  ` : v), ']\n [')}]]`,
  'NumPy repr': (m) => `Out[12]: array([[${grid(m, ', ', (v) => v.toExponential(4), '],\n       [')}]], dtype=float32)`,
  'NumPy, wrapped': (m) => `array([${m.map((row) => `[${row.slice(0, 3).join(', ')},\n ${row[3]}]`).join(',\n')}], shape=(4, 4))`,
  'NumPy scalars': (m) => `[[${grid(m, ', ', (v) => `np.float64(${v})`, '], [')}]]`,
  'NumPy savetxt': (m) => `# pose 1 2 3\n${grid(m, ' ', (v) => v.toExponential(18))}\n`,
  PyTorch: (m) => `torch.Size([1, 4, 4])\ntensor([[[${grid(m, ', ', fixed(4), '],\n [')}]]], device='cuda:0', grad_fn=<MmBackward0>)`,
  TensorFlow: (m) => `<tf.Tensor: shape=(4, 4), dtype=float32, numpy=\narray([[${grid(m, ', ', String, '],\n [')}]], dtype=float32)>`,
  pandas: (m) => `     0    1    2    3\n${grid(m.map((row, r) => [r, ...row]), '  ')}`,
  'pandas CSV': (m) => `,0,1,2,3\n${grid(m.map((row, r) => [r, ...row]), ',')}`,
  R: (m) => `     [,1] [,2] [,3] [,4]\n${m.map((row, r) => `[${r + 1},] ${row.join('  ')}`).join('\n')}`,
  Julia: (m) => `4×4 Matrix{Float64}:\n ${grid(m, '  ')}`,
  Eigen: (m) => `T_cam0_imu: ${grid(m, '   ')}`,
  'Eigen initialiser': (m) => `Eigen::Matrix<double, 4, 4> m;\nm << ${grid(m, ', ', String, ',\n')};`,
  MATLAB: (m) => `T1 =\n\n    ${grid(m, '    ', fixed(4))}\n`,
  'MATLAB, common factor': (m) => `ans =\n\n   1.0e+02 *\n\n${grid(m, '   ', (v) => (v / 100).toFixed(4))}`,
  'MATLAB, in blocks': (m) => `A =\n  Columns 1 through 3\n\n${grid(m.map(top), '  ')}\n\n  Column 4\n\n${m.map((row) => row[3]).join('\n')}`,
  'MATLAB literal': (m) => `A = [${grid(m, ',', String, ';')}]; % pose 2`,
  Mathematica: (m) => `{{${grid(m, ', ', String, '}, {')}}}`,
  LaTeX: (m) => `\\begin{bmatrix} ${grid(m, ' & ', String, ' \\\\ ')} \\end{bmatrix}`,
  Markdown: (m) => `| a | b | c | d |\n|---|---|---|---|\n| ${grid(m, ' | ', String, ' |\n| ')} |`,
  nalgebra: (m) => `  ┌      ┐\n  │ ${grid(m, ' ', String, ' │\n  │ ')} │\n  └      ┘`,
  OpenCV: (m) => `[${grid(m, ', ', String, ';\n ')}]`,
  'OpenCV YAML': (m) => `%YAML:1.0\n---\nT: !!opencv-matrix\n   rows: 4\n   cols: 4\n   dt: d\n   data: [ ${grid(wrap(m.flat(), 5), ', ', String, ',\n  ')} ]`,
  'YAML lists': (m) => `T_cam_imu:\n${m.map((row) => `  - [${row.join(', ')}]`).join('\n')}`,
  COLLADA: (m) => `<matrix sid="transform">${m.flat().join(' ')}</matrix>`,
  'Blender print': (m) => `<Matrix 4x4 (${grid(m, ', ', fixed(4), ')\n            (')})>`,
  'Blender repr': (m) => `>>> C.object.matrix_world\nMatrix(((${grid(m, ', ', String, '),\n        (')})))`,
  'Unity log': (m) => `[14:02:11] ${grid(m, '\t', fixed(5))}\n\nUnityEngine.Debug:Log (object)\nRig:Start () (at Assets/Rig.cs:12)`,
  'Unity, German': (m) => grid(m, '\t', (v) => comma(v.toFixed(5))),
  'Unity watch': (m) => `determinant\t1\tfloat\n${cells(transposed(m), (v, c, r) => `m${r}${c}\t${v}\tfloat`).join('\n')}\nlossyScale\t"(1.0, 1.0, 1.0)"`,
  'Unity YAML': (m) => cells(m, (v, r, c) => `    e${r}${c}: ${v}`).join('\n'),
  'Unity.Mathematics': (m) => `float4x4(${grid(m, ', ', (v) => `${v}f`, ',  ')})`,
  'Unreal log': (m) => `[2024.05.06-10.11.12:123][  0]LogTemp: Warning: [${grid(transposed(m), ' ', String, '] [')}] `,
  'Unreal export': (m) => `(${transposed(m).map(([x, y, z, w], c) => `${'XYZW'[c]}Plane=(W=${w},X=${x},Y=${y},Z=${z})`).join(',')})`,
  'Godot print': (m) => `[${transposed(top(m)).map((column, c) => `${'XYZO'[c]}: (${column.join(', ')})`).join(', ')}]`,
  'Godot scene': (m) => `transform = Transform3D(${top(m).flatMap(top).join(', ')}, ${top(m).map((row) => row[3]).join(', ')})`,
  'Godot 3': (m) => `${top(m).flatMap(top).join(', ')} - ${top(m).map((row) => row[3]).join(', ')}`,
  GLM: (m) => `dmat4x4((${grid(transposed(m), ', ', fixed(6), '), (')}))`,
  'GLM watch': (m) => transposed(m).map(([x, y, z, w], c) => `[${c}]\t{x=${x} r=${x} s=${x} y=${y} g=${y} t=${y} z=${z} b=${z} p=${z} w=${w} a=${w} q=${w}}`).join('\n'),
  GLSL: (m) => `const mat4 m2 = mat4(\n  vec4(${grid(transposed(m), ', ', fixed(2), '), // column 1 of 4\n  vec4(')}));`,
  WGSL: (m) => `mat4x4<f32>(\n${grid(transposed(m), ', ', String, ',\n')}\n)`,
  glam: (m) => `Mat4 { ${transposed(m).map((column, c) => `${'xyzw'[c]}_axis: Vec4(${column.join(', ')})`).join(', ')} }`,
  Swift: (m) => `simd_float4x4([[${grid(transposed(m), ', ', String, '], [')}]])`,
  USD: (m) => `matrix4d xformOp:transform = ( (${grid(transposed(m), ', ', String, '), (')}) )`,
  CSS: (m) => `transform: matrix3d(\n${grid(transposed(m), ', ', String, ',\n')});`,
  DOMMatrix: (m) => `{"a":${m[0][0]},"b":${m[1][0]},"e":${m[0][3]},${cells(transposed(m), (v, c, r) => `"m${c + 1}${r + 1}":${v}`)},"is2D":false}`,
  '.NET': (m) => `{ ${transposed(m).map((column, c) => `{${column.map((v, r) => `M${c + 1}${r + 1}:${v}`).join(' ')}}`).join(' ')} }`,
  '.NET, French': (m) => cells(transposed(m), (v, c, r) => `M${c + 1}${r + 1}: ${comma(v)}`).join(' '),
  'Direct3D watch': (m) => cells(transposed(m), (v, c, r) => `\t\t_${c + 1}${r + 1}\t${v.toFixed(8)}\tfloat`).join('\n'),
  Assimp: (m) => `{${cells(m, (v, r, c) => `${'abcd'[r]}${c + 1} = ${v}`).join(', ')}}`,
  'three.js in Node': (m) => `Matrix4 {\n  elements: [\n${grid(wrap(flat(m), 3), ',  ', String, ',\n')}\n  ]\n}`,
  'three.js JSON': (m) => JSON.stringify({ elements: flat(m) }, null, 2),
  'three.js set': (m) => `new THREE.Matrix4().set(${m.flat().join(', ')});`,
  'glTF node': (m) => JSON.stringify({ name: 'Cube.001', mesh: 0, matrix: flat(m) }),
  'gl-matrix': (m) => `mat4(${flat(m).join(', ')})`,
  'Float32Array in Node': (m) => `Float32Array(16) [\n${grid(wrap(flat(m), 4), ', ', String, ',\n')}\n]`,
  'Float32Array in Chrome': (m) => `Float32Array(16) [${flat(m).join(', ')}, buffer: ArrayBuffer(64), byteLength: 64, byteOffset: 0, length: 16, Symbol(Symbol.toStringTag): 'Float32Array']`,
  'Float32Array as JSON': (m) => JSON.stringify(new Float64Array(flat(m))),
  'an array opened in Chrome': (m) => `(16) [${flat(m).join(', ')}]\n${flat(m).map((v, i) => `${i}: ${v}`).sort().join('\n')}\nlength: 16`,
  'rows opened in Chrome': (m) => `${m.map((row, r) => `${r}: (4) [${row.join(', ')}]`).join('\n')}\nlength: 4\n[[Prototype]]: Array(0)`,
  'a watch window': (m) => `m\t0x00d3f8a0 {...}\tfloat[16]\n${flat(m).map((v, i) => `\t[${i}]\t${v}\tfloat`).join('\n')}`,
  'a watch window of rows': (m) => m.map((row, r) => `[${r}]\t0x00d3f8a0\tfloat[4]\n${row.map((v, c) => `\t[${c}]\t${v}\tfloat`).join('\n')}`).join('\n'),
  'cells with indices': (m) => cells(m, (v, r, c) => `m[${r}][${c}] = ${v};`).join('\n'),
  gdb: (m) => `$12 = {m = {{${grid(m, ', ', String, '}, {')}}}}`,
  lldb: (m) => `(float[16]) $0 = (${flat(m).map((v, i) => `[${i}] = ${v}`).join(', ')})`,
  'C rows': (m) => `static const float m[4][4] = { /* 4 rows */\n  {${grid(m, ', ', (v) => `${v.toFixed(2)}f`, '},\n  {')}},\n};`,
  'a column of numbers': (m) => flat(m).join('\n'),
  'labelled rows': (m) => m.map((row, r) => `Row ${r}: ${row.join(' ')}`).join('\n'),
  'labelled columns': (m) => transposed(m).map((column, c) => `col ${c}: ${column.join(' ')}`).join('\n'),
  'a spreadsheet': (m) => `\ufeffCamera 2 of 3, 25.12.2024;;;\r\n;;;\r\nX;Y;Z;T\r\n${grid(m, ';', comma, '\r\n')}\r\n;;;\r\n`,
  'quoted decimal commas': (m) => grid(m, ',', (v) => `"${comma(v)}"`),
  'a title with digits': (m) => `Frame 120, camera 3 (take 2), version 1.2, 2024-05-06 10:11\n\n${grid(m, ' ')}\nElapsed 12 ms`,
  'a size above': (m) => `4 4\n${grid(m, ' ', String, '\r')}`,
  'typeset minus signs': (m) => grid(m, '\u00a0', (v) => String(v).replace('-', '\u2212')),
  'colour codes': (m) => `[ ${flat(m).map((v) => `\x1b[33m${v}\x1b[39m`).join(', ')} ]`,
  Fortran: (m) => grid(m, ' ', (v) => v.toExponential(5).replace('e', 'D')),
  'columns that touch': (m) => grid(m, '', (v) => v.toFixed(4).padStart(v < 0 ? 0 : 8)),
  'three rows': (m) => grid(top(m), ' '),
  'four axes': (m) => grid(transposed(top(m)), ' '),
  'GLM in gdb': (m) => `$1 = {value = {${transposed(m).map((column) => `{${column.map((v, i) => `{${'xyzw'[i]} = ${v}, ${'rgba'[i]} = ${v}, ${'stpq'[i]} = ${v}}`).join(', ')}}`).join(', ')}}}`,
  'Eigen in gdb': (m) => `Eigen::Matrix<double,4,4,ColMajor> (data ptr: 0x7fffd8a0) = {${cells(transposed(m), (v, c, r) => `[${r},${c}] = ${v}`).join(', ')}}`,
  'Maya MEL': (m) => `// Result: ${flat(m).join(' ')} //`,
  'Maya Python': (m) => `# Result: [${flat(m).join(', ')}] #`,
  '3ds Max': (m) => `(matrix3 [${grid(transposed(top(m)), ',', String, '] [')}])`,
  Houdini: (m) => `<hou.Matrix4 [[${grid(transposed(m), ', ', String, '], [')}]]>`,
  Roblox: (m) => `CFrame.new(${top(m).map((row) => row[3]).join(', ')}, ${top(m).flatMap(top).join(', ')})`,
  Mitsuba: (m) => `<transform name="to_world">\n<matrix value="${m.flat().join(' ')}"/>\n</transform>`,
  Qt: (m) => `QMatrix4x4(type:Translation,Rotation\n${grid(m, '   ')}\n)`,
  ndarray: (m) => `[[${grid(m, ', ', String, '],\n [')}]], shape=[4, 4], strides=[4, 1], layout=Cc (0x5), const ndim=2`,
  tf2_echo: (m) => `At time 17.25\n- Translation: [1.0, 2.0, 3.0]\n- Rotation: in Quaternion [0.2, -0.4, -0.4, 0.8]\n- Matrix:\n ${grid(m, '  ')}`,
  'a ROS log': (m) => m.map((row) => `[INFO] [1700000000.123456]: ${row.join(' ')}`).join('\n'),
  'a NeRF frame': (m) => JSON.stringify({ file_path: './images/0001.jpg', sharpness: 31.7, transform_matrix: m }, null, 2),
  RenderDoc: (m) => m.map((row, r) => `model.row${r}\t${row.join(', ')}\tfloat4`).join('\n'),
  Safari: (m) => `Float32Array [${flat(m).join(', ')}] (16) = $1`,
  'console.table': (m) => `│ (index) │ 0 │ 1 │ 2 │ 3 │\n├───┼───┤\n${m.map((row, r) => `│ ${r} │ ${row.join(' │ ')} │`).join('\n')}`,
  'full-width commas': (m) => grid(m, '，'),
  'three.js itself': (m) => inspect(new Matrix4().fromArray(flat(m))),
  'gl-matrix itself': (m) => glMatrix.str(flat(m)),
  'mat4.format': (m) => mat4.format(flat(m)),
  'decimal commas, quoted only where needed': (m) => grid(m, ',', (v) => (Number.isInteger(v) ? v : `"${comma(v)}"`)),
  'a gap between rotation and translation': (m) => grid(m.map((row) => row.toSpliced(3, 0, '')), ';'),
  'tabs that pad': (m) => grid(top(m), '', (v) => `${v}${String(v).length < 4 ? '\t\t' : '\t'}`),
  LibTorch: (m) => `${grid(m, '  ', fixed(4))}\n[ CPUFloatType{4,4} ]`,
  'NumPy reshape': (m) => `np.array([${m.flat().join(', ')}]).reshape(4, 4)`,
  'OpenCV initialiser': (m) => `cv::Mat T = (cv::Mat_<double>(4,4) << ${m.flat().join(', ')});`,
  'glTF node with children': (m) => JSON.stringify({ children: [1, 2, 30], matrix: flat(m) }, null, 2),
  'an array copied from Chrome': (m) => `(16) [${flat(m).join(', ')}]\n${flat(m).map((v, i) => `${i}\n: \n${v}`).join('\n')}\nlength\n: \n16`,
  'a Mat4 in Node': (m) => inspect(flat(m)),
  'an Affine3 in Node': (m) => inspect(flat(top(m))),
  'twelve doubles in Node': (m) => inspect(new Float64Array(flat(top(m)))),
  'rows in Node': (m) => inspect(m),
  KITTI: (m) => `Tr: ${top(m).flat().map((v) => v.toExponential(6)).join(' ')}`,
};

describe.each([
  ['moved', moved],
  ['turned', turned],
])('a %s matrix is read', (_, m) => {
  test.each(Object.entries(PRINTERS))('from %s', (_, print) => {
    expectClose(parseMatrix(print(m)).matrix, flat(m));
  });
});

test('the order is assumed only where neither the printer nor the numbers show it', () => {
  const read = (text) => {
    const { layout, assumed } = parseMatrix(text);
    return [layout, assumed];
  };
  expect(read(grid(moved, ' '))).toEqual(['row-major', false]);
  expect(read(grid(transposed(moved), ' '))).toEqual(['column-major', false]);
  expect(read(moved.flat().join())).toEqual(['row-major', false]);
  expect(read(grid(turned, ' '))).toEqual(['row-major', true]);
  expect(read(flat(turned).join())).toEqual(['column-major', true]);
  expect(read(PRINTERS.GLM(turned))).toEqual(['column-major', false]);
  expect(read('1 2 3\n4 5 6\n7 8 9')).toEqual(['row-major-3x3', true]);
  expect(read('1 2 3 4 5 6 7 8 9')).toEqual(['column-major-3x3', true]);
});

test('a given layout decides over the printer, and the printer over the numbers', () => {
  const wrong = PRINTERS.GLM(transposed(moved));
  expect(parseMatrix(wrong).matrix).toEqual(moved.flat());
  expect(parseMatrix(wrong, { layout: 'Row-Major' })).toEqual({
    matrix: flat(moved),
    layout: 'row-major',
    assumed: false,
  });
});

test("the canvas's six numbers are a matrix of the plane", () => {
  const expected = [1, 2, 0, 0, 3, 4, 0, 0, 0, 0, 1, 0, 5, 6, 0, 1];
  expect(parseMatrix('matrix(1, 2, 3, 4, 5, 6)').matrix).toEqual(expected);
  expect(parseMatrix('{a: 1, b: 2, c: 3, d: 4, e: 5, f: 6}').matrix).toEqual(expected);
});

test.each([
  [Number.NaN, ['nan', 'NaN', '-nan', '-nan(ind)', 'nan(0x400000)', '1.#QNAN0', '-1.#IND00', '.nan', 'null']],
  [Infinity, ['inf', '+Inf', 'Infinity', '1.#INF00', '∞', '1e999']],
  [-Infinity, ['-inf', '\u2212∞', '-1.#INF']],
  [0.25, ['1/4', '.25', '+0.25F', '2.5E-1', '0.25_f32']],
  [1234.5, ['1,234.5']],
])('%s is read in each of its spellings', (value, spellings) => {
  for (const spelling of spellings) {
    const { matrix } = parseMatrix(`[1.0 0 0 ${spelling}\n0 1 0 2\n0 0 1 3\n0 0 0 1]`);
    expect(matrix.slice(12), spelling).toEqual([value, 2, 3, 1]);
  }
});

test.each(['1,0,0,"1,234.5"', '1;0;0;1 234,5', '1\t0\t0\t1\u202f234,5', "1;0;0;1'234.5", '1;0;0;1.234,5'])(
  'thousands are read in the row %j',
  (row) => {
    const rest = '\n0,1,0,2\n0,0,1,3'.replaceAll(',', row[1]);
    expect(parseMatrix(row + rest).matrix.slice(12)).toEqual([1234.5, 2, 3, 1]);
  },
);

test('a space after a decimal comma is no thousands mark', () => {
  expect(parseMatrix('1 0 0,25 120,5\n0 1 0 2\n0 0 1 3').matrix.slice(8, 13)).toEqual([0.25, 0, 1, 0, 120.5]);
});

test("OpenCV's wrapped 3 by 3 is read", () => {
  const text =
    'K: !!opencv-matrix\n rows: 3\n cols: 3\n dt: d\n data: [ 800., 0., 320., 0.,\n 700., 240., 0., 0., 1. ]';
  expect(parseMatrix(text).matrix).toEqual([800, 0, 0, 0, 0, 700, 0, 0, 320, 240, 1, 0, 0, 0, 0, 1]);
});

test.each(['\t', ';', ','])('an empty cell between %j is refused, though the rest would fill a 3 by 3', (separator) => {
  const text = 'Pose|||\n1|2|3|\n4||5|6\n7|8||9'.replaceAll('|', separator);
  expect(() => parseMatrix(text)).toThrow(/line 3: column 2 is empty/);
});

test("gdb's repeats are spelt out", () => {
  expect(parseMatrix('$2 = {2, 0 <repeats 14 times>, 1}').matrix).toEqual([2, ...Array(14).fill(0), 1]);
});

test.each([
  ['1,0,0\n0,(0.5),0\n0,0,1', /line 2: '\(0.5\)' is not a number/],
  ['', /0 numbers/],
  ['1,0,0,"1,234"\n0,1,0,0\n0,0,1,0', /line 1: '1,234' may be 1.234 or 1234/],
  ['1 0 0 0 0 1 0 0 0 0 1 0 0 0 0', /15 numbers/],
  [`${grid(moved, ' ')}\n\n${grid(moved, ' ')}`, /32 numbers, in 8 rows of 4/],
  ['1 0 0 0\n0 1 0\n0 0 1 0 0\n0 0 0 1', /line 2: row 2 has 3 numbers/],
  ['[1 0 0 0; 0 1 0; 0 0 1 0 0; 0 0 0 1]', /row 2 has 3 numbers/],
  ['Pose\n1 0 0 0\n0 1 0 O\n0 0 1 0\n0 0 0 1', /line 3: 'O' is not a number/],
  ['1 0 0 0\n0 1 0 0\n0 0 1 0\n0 x 0 1', /line 4: 'x' is not a number/],
  ['1 0 0 0\n0 1 0 0\n0 0 1 0\n#REF! 0 0 1', /line 4: '#REF!' is not a number/],
  ['1 0 0 tx\n0 1 0 ty\n0 0 1 tz', /'tx' is not a number/],
  ['[c,s,0,0, -s,c,0,0, 0,0,1,0, 0,0,0,1]', /'c' is not a number/],
  ['[[c,s,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]', /'c' is not a number/],
  ['[cos(30),sin(30),0,0, -sin(30),cos(30),0,0, 0,0,1,0, 0,0,0,1]', /parseMatrix/],
  ['[[1,0,0,0],[0,1,0,0],[0,0,1,0],', /bracket is still open/],
  ['[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,1]]', /row 4 has 2 numbers/],
  ['[1, 0, 0, 0, 0, 1, 0, 0, 0, …]', /were not printed/],
  ['1 0 0\n- 1 1 0\n0 0 1', /line 2: '-' is not a number/],
  ['1 0 0 1,234\n0 1 0 0\n0 0 1 0', /line 1: '1,234' may be 1.234 or 1234/],
  ['1.5 2,5 3\n4.5 5,5 6\n7.5 8,5 9', /decimal comma, but other numbers have a point/],
  ['translate(5px, 6px) matrix(1, 0, 0, 1, 0, 0)', /is a step/],
  [
    cells(moved, (v, r, c) => `m${r}${c}: ${v}`)
      .toSpliced(5, 1)
      .join(' '),
    /call for 16 numbers, but there are 15/,
  ],
  [PRINTERS['.NET'](moved) + PRINTERS['.NET'](turned), /M41 is both -4.5 and 0/],
  ['1 '.repeat(40_000), /the most that is read is 65536/],
])('text that might be misread is refused: %#', (text, message) => {
  expect(() => parseMatrix(text)).toThrow(RangeError);
  expect(() => parseMatrix(text)).toThrow(message);
});

test('a layout of another length, or an unknown one, is refused', () => {
  expect(() => parseMatrix(grid(moved, ' '), { layout: 'ode' })).toThrow(/16 numbers, but ode takes 12/);
  expect(() => parseMatrix('', { layout: 'rows' })).toThrow(/one of column-major, row-major/);
});
