import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, explain, parseMatrix } from 'trihedron/explain';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';

// One pose. R's rows are those of the quaternion (0.2, −0.4, −0.4, 0.8), as three.js makes it.
const poseWith = (scale, move = [1.5, -2.25, 3.75]) =>
  new Matrix4().compose(new Vector3(...move), new Quaternion(0.2, -0.4, -0.4, 0.8), new Vector3(...scale)).elements;
const POSE = poseWith([1, 1, 1]);
const TURN = poseWith([1, 1, 1], [0, 0, 0]);
const ROWS = [
  [0.36, 0.48, -0.8],
  [-0.8, 0.6, 0],
  [0.48, 0.64, 0.6],
];
const rows = (between, end = '\n', of = ROWS) => of.map((row) => row.join(between)).join(end);
const columns = (between, end) =>
  rows(
    between,
    end,
    [0, 1, 2].map((column) => ROWS.map((row) => row[column])),
  );
const [R, FLAT, NUMPY] = [rows(' '), rows(', ', ', '), `[[${rows(' ', ']\n [')}]]`];
const WHOLE = '0.36 0.48 -0.8 1.5\n-0.8 0.6 0 -2.25\n0.48 0.64 0.6 3.75\n0 0 0 1';
const [T, XYZW, WXYZ] = ['1.5, -2.25, 3.75', '0.2, -0.4, -0.4, 0.8', '0.8, 0.2, -0.4, -0.4'];
const [X, Y, Z] = columns(', ', '\n').split('\n');
const RVEC = [0.2, -0.4, -0.4].map((part) => (part / 0.6) * 2 * Math.acos(0.8));
const yaml = (name, height, width, data) =>
  `${name}: !!opencv-matrix\n  rows: ${height}\n  cols: ${width}\n  dt: d\n  data: [ ${data} ]\n`;
const xml = (name, height, width, data) =>
  `<${name} type_id="opencv-matrix">\n<rows>${height}</rows>\n<cols>${width}</cols>\n<dt>d</dt>\n<data>\n${data}</data></${name}>\n`;

// biome-ignore format: a text a line
test.each(Object.entries({
  'NumPy, with titles': `Rotation matrix:\n${NUMPY}\nTranslation vector:\n[${T}]`,
  'NumPy, t as a column': `R = ${NUMPY}\nt = [[ 1.5 ]\n [-2.25]\n [ 3.75]]`,
  'NumPy, with no labels': `${NUMPY}\n[ 1.5 -2.25 3.75]`,
  'a tuple of arrays': `(array([[${rows(', ', '],\n [')}]]), array([${T}]))`,
  'the translation first': `t: ${T}\nR:\n${R}`,
  'a column below': `R:\n${R}\nT:\n1.5\n-2.25\n3.75`,
  'a column with no label': `${R}\n1.5\n-2.25\n3.75`,
  'an empty line between': `${R}\n\n1.5 -2.25 3.75`,
  'an empty line, translation first': `1.5 -2.25 3.75\n\n${R}`,
  'comments for labels': `# translation\n1.5 -2.25 3.75\n# rotation\n${R}`,
  'a rule between': `${R}\n---\n${T}`,
  'one label for both': `Rotation and translation:\n${R}\n${T}`,
  'brackets round t alone': `${R}\n[${T}]`,
  'ORB-SLAM': `Rcw:\n${R}\ntcw: ${T}`,
  'a comment above it all': `# quaternions are wxyz\npos: ${T}\nquat: ${WXYZ}`,
  'two lines': `${rows(' ', ' ')}\n1.5 -2.25 3.75`,
  Eigen: `R = ${R}\nt =  1.5\n-2.25\n 3.75`,
  'OpenCV in C++': `R is\n[${rows(', ', ';\n ')}]\nt is\n[1.5;\n -2.25;\n 3.75]`,
  'OpenCV YAML': `%YAML:1.0\n---\n${yaml('R', 3, 3, FLAT)}${yaml('T', 3, 1, T)}`,
  'OpenCV XML': `<?xml version="1.0"?>\n<opencv_storage>\n${xml('R', 3, 3, '0.36 0.48\n-0.8 -0.8 0.6 0 0.48\n0.64 0.6')}${xml('T', 3, 1, '1.5 -2.25\n3.75')}</opencv_storage>`,
  'OpenCV XML, whole': xml('Extrinsic', 3, 4, '0.36 0.48 -0.8\n1.5 -0.8 0.6\n0 -2.25 0.48\n0.64 0.6 3.75'),
  solvePnP: `rvec: [[${RVEC.join(']\n [')}]]\ntvec: [[1.5]\n [-2.25]\n [3.75]]`,
  KITTI: `calib_time: 15-Mar-2012 11:37:16\nR: ${rows(' ', ' ')}\nT: 1.5 -2.25 3.75\ndelta_f: 0.0 0.0`,
  BOP: JSON.stringify({ cam_R_m2c: ROWS.flat(), cam_t_m2c: [1.5, -2.25, 3.75], obj_id: 5 }, null, 1),
  'Gaussian splatting': JSON.stringify({ id: 0, width: 1959, position: [1.5, -2.25, 3.75], rotation: ROWS, fy: 1164.6, fx: 1159.5 }),
  'MATLAB, with a factor on t': `R =\n\n${R}\n\nt =\n\n   1.0e+02 *\n\n    0.0150\n   -0.0225\n    0.0375\n`,
  RealSense: `Rotation Matrix:\n${R}\n\nTranslation Vector: 1.5  -2.25  3.75`,
  'axes with no colons': `R:\n${R}\nTranslation x 1.5 y -2.25 z 3.75`,
  'named cells': `${ROWS.flatMap((row, r) => row.map((cell, c) => `r${r + 1}${c + 1}: ${cell}`)).join('\n')}\ntx: 1.5\nty: -2.25\ntz: 3.75`,
  'indexed cells': `${ROWS.flatMap((row, r) => row.map((cell, c) => `R[${r}][${c}] = ${cell}`)).join('\n')}\nt[0] = 1.5\nt[1] = -2.25\nt[2] = 3.75`,
  GLM: `rotation: mat3x3((${columns(', ', '), (')}))\nposition: vec3(${T})`,
  'labelled axes': `right: ${columns(' ', '\nup: ').replace(/up(?!.*up)/s, 'forward')}\nposition: ${T}`,
  'axes and an origin': `X axis: ${columns(' ', '\nY axis: ').replace(/Y(?!.*Y)/s, 'Z')}\nOrigin: ${T}`,
  'Godot, in lower case': `[x: (${X}), y: (${Y}), z: (${Z}), o: (${T})]`,
  'bare axes': `X: ${X}\nY: ${Y}\nZ: ${Z}\nO: ${T}`,
  'bare axes after their origin': `O: ${T}\nX: ${X}\nY: ${Y}\nZ: ${Z}`,
  'a basis in JSON': `{"basis": {"x": [${X}], "y": [${Y}], "z": [${Z}]}, "origin": [${T}]}`,
  "Godot's constructors": `Transform3D(Basis(Vector3(${X}), Vector3(${Y}), Vector3(${Z})), Vector3(${T}))`,
  'a label that states the layout': `Rotation (column-major): ${X}, ${Y}, ${Z}\nTranslation: ${T}`,
  'a heading of cells': `r11 r12 r13 r21 r22 r23 r31 r32 r33 tx ty tz\n${FLAT}, ${T}`,
  jaxlie: `SE3(wxyz=[${WXYZ}], xyz=[${T}])`,
  'an order in camel case': `pos: ${T}\nquatWXYZ: ${WXYZ}`,
  'an order in i, j and k': `pos: ${T}\nrotation (w, i, j, k): ${WXYZ}`,
  'a spreadsheet': `Rotation;;\n${rows(';')}\nTranslation;;\n1.5;-2.25;3.75`.replaceAll('.', ','),
  tf_echo: `At time 4.5\n- Translation: [${T}]\n- Rotation: in Quaternion [${XYZW}]\n  in RPY (radian) [0.818, -0.501, -1.148]\n  in RPY (degree) [46.848, -28.685, -65.772]`,
  tf2_echo: `At time 4.5\n- Translation: [${T}]\n- Rotation: in Quaternion (xyzw) [${XYZW}]\n- Rotation: in RPY (radian) [0.8, -0.5, -1.1]\n- Matrix:\n${WHOLE}`,
  'a ROS message': 'header:\n  seq: 12\n  stamp:\n    secs: 17\n    nsecs: 5\n  frame_id: "map"\npose:\n  position:\n    x: 1.5\n    y: -2.25\n    z: 3.75\n  orientation:\n    x: 0.2\n    y: -0.4\n    z: -0.4\n    w: 0.8\n---',
  rclpy: 'geometry_msgs.msg.Pose(position=geometry_msgs.msg.Point(x=1.5, y=-2.25, z=3.75), orientation=geometry_msgs.msg.Quaternion(x=0.2, y=-0.4, z=-0.4, w=0.8))',
  'a key for each part': 'qw: 0.8 qx: 0.2 qy: -0.4 qz: -0.4 tx: 1.5 ty: -2.25 tz: 3.75',
  'dotted keys': 'pose.position.x = 1.5\npose.position.y = -2.25\npose.position.z = 3.75\npose.orientation.w = 0.8\npose.orientation.x = 0.2\npose.orientation.y = -0.4\npose.orientation.z = -0.4',
  'a label that spells the order': `position (x, y, z): ${T}\nquaternion (w, x, y, z): ${WXYZ}`,
  'a comment that spells the order': `pos: [${T}]\nquat: [${WXYZ}]  # wxyz`,
  pycolmap: `Rigid3d(rotation_xyzw=[${XYZW}], translation=[${T}])`,
  'pycolmap, older': `Rigid3d(quat_wxyz=[${WXYZ}], t=[${T}])`,
  'qvec and tvec': `Image(id=1, qvec=array([${WXYZ}]), tvec=array([${T}]), camera_id=1)`,
  'Blender, decomposed': `(Vector((${T})), Quaternion((${WXYZ})))`.replace('(Vector', 'location (Vector'),
  USD: `double3 xformOp:translate = (${T})\nquatf xformOp:orient = (${WXYZ})`,
  MuJoCo: `<body name="arm" pos="1.5 -2.25 3.75" quat="0.8 0.2 -0.4 -0.4">`,
  'a matrix beside its parts': `position: (9, 9, 9)\nscale: (1, 1, 1)\nmatrix:\n${WHOLE}`,
  'a log line after each row': WHOLE.replaceAll('\n', '\nUnityEngine.Debug:Log (object)\n'),
  'a comment that names a printer': `// was mat4(1.0)\n${WHOLE}`,
  'a line of code above': `glm::mat4 m = glm::mat4(1.0f);\nprinted:\n${WHOLE}`,
  'a title that names a printer': `DOMMatrix test\n${WHOLE}`,
}))('a pose is read from %s', (_, text) => {
  expectClose(parseMatrix(text).matrix, POSE);
});

// biome-ignore format: a text a line
test.each(Object.entries({
  'a glTF node': JSON.stringify({ children: [1, 2, 3], rotation: [0.2, -0.4, -0.4, 0.8], scale: [2, 3, 4], translation: [1.5, -2.25, 3.75] }),
  'a Unity scene': 'm_LocalRotation: {x: 0.2, y: -0.4, z: -0.4, w: 0.8}\nm_LocalPosition: {x: 1.5, y: -2.25, z: 3.75}\nm_LocalScale: {x: 2, y: 3, z: 4}\nm_LocalEulerAnglesHint: {x: 0, y: -53, z: -53}',
  'Unreal': '(Rotation=(X=0.2,Y=-0.4,Z=-0.4,W=0.8),Translation=(X=1.5,Y=-2.25,Z=3.75),Scale3D=(X=2.0,Y=3.0,Z=4.0))',
  Bevy: `Transform { translation: Vec3(${T}), rotation: Quat(${XYZW}), scale: Vec3(2.0, 3.0, 4.0) }`,
}))('a scale is read from %s', (_, text) => {
  expectClose(parseMatrix(text).matrix, poseWith([2, 3, 4]));
});

test("NumPy's column of whole numbers is a translation, and no list of indices", () => {
  for (const column of ['[[1]\n [2]\n [3]]', 'np.array([[1], [2], [3]])']) {
    expectClose(parseMatrix(`R = ${NUMPY}\nt = ${column}`).matrix, poseWith([1, 1, 1], [1, 2, 3]));
  }
});

test("an orientation's covariance is not its matrix", () => {
  const text =
    'orientation:\n  x: 0.2\n  y: -0.4\n  z: -0.4\n  w: 0.8\norientation_covariance: [1, 0, 0, 0, 1, 0, 0, 0, 1]';
  expectClose(parseMatrix(text).matrix, TURN);
});

test('one number scales evenly, and a time does not move', () => {
  expectClose(parseMatrix(`s: 2\nR:\n${R}\nt: ${T}`).matrix, poseWith([2, 2, 2]));
  expectClose(parseMatrix(`t = 0.5\nR =\n${R}`).matrix, TURN);
});

test.each([
  `R0_rect: ${rows(' ', ' ')}`,
  `rectification_matrix:\n  rows: 3\n  cols: 3\n  data: [${FLAT}]`,
  `r:\n- ${rows('\n- ', '\n- ')}`,
])('a calibration file lists a rotation by rows: %#', (text) => expectClose(parseMatrix(text).matrix, TURN));

test.each([
  `x: (${X}), y: (${Y}), z: (${Z})`,
  `c0: ${X}\nc1: ${Y}\nc2: ${Z}`,
  `columns: [[${X}], [${Y}], [${Z}]]`,
  `row-major: ${FLAT}`,
])('a label says whether a 3 by 3 is by rows or by columns: %s', (text) => expectClose(parseMatrix(text).matrix, TURN));

test('a given layout orders the 3 by 3 of a pose', () => {
  expectClose(parseMatrix(`R: ${columns(' ', ' ')}\nt: ${T}`, { layout: 'column-major-3x3' }).matrix, POSE);
  expectClose(parseMatrix(`R:\n${R}\nt: ${T}`, { layout: 'row-major-3x4' }).matrix, POSE);
  expectClose(parseMatrix(`q: ${XYZW}\nt: ${T}`, { layout: 'column-major' }).matrix, POSE);
});

test('what was put together, left out or assumed is told', () => {
  expect(parseMatrix(`pos: ${T}\nquat: ${XYZW}\ncolor: 1 0 0 1 1`)).toMatchObject({
    assumed: true,
    notes: ['It was made from pos (3), quat (4).', 'Left out: color (5).', expect.stringMatching(/x, y, z, w/)],
  });
  expect(parseMatrix(`pos: ${T}\nquat wxyz: ${WXYZ}`).assumed).toBe(false);
  expect(parseMatrix(`${R}\n1.5 -2.25 3.75`)).toMatchObject({
    assumed: true,
    notes: [expect.stringMatching(/R: and t:/)],
  });
});

// biome-ignore format: a text a line
test.each([
  ['150.0,-225.0,375.0|10.0,20.0,30.0|1.0,2.0,30.0', 'ambiguous', /Euler/],
  ['(1.5, 2, 3)\n(0, 90, 0)\n(1, 1, 1)', 'ambiguous', /Euler/],
  ['1.5 2 3 10 20 30 1 2 0.5', 'ambiguous', /Euler/],
  ['Position: (1, 2, 3)\nRotation: (10, 20, 30)\nScale: (7, 8, 9)', 'no-matrix', /Euler/],
  ['Position X 1 Y 2 Z 3\nRotation X 10 Y 20 Z 30\nScale X 1 Y 1 Z 1', 'no-matrix', /./],
  ['location: <Vector (1, 2, 3)>\n<Euler (x=0.1, y=0.2, z=0.3), order=\'XYZ\'>\nscale: <Vector (1, 2, 3)>', 'no-matrix', /Euler/],
  ['Translation: X=1.0 Y=2.0 Z=3.0 Rotation: P=10.0 Y=20.0 R=30.0 Scale: X=1.0 Y=1.0 Z=1.0', 'no-matrix', /./],
  ['(Rotation=(Pitch=10,Yaw=20,Roll=30),Translation=(X=1,Y=2,Z=3),Scale3D=(X=7,Y=8,Z=9))', 'no-matrix', /Euler/],
  ['"position": [1, 2, 3], "rotation": [0.1, 0.2, 0.3], "scale": [7, 8, 9]', 'no-matrix', /Euler/],
  ['<translate>1 2 3</translate><rotate>0 0 1 90</rotate><scale>1 1 1</scale>', 'out-of-range', /no rotation's quaternion/],
  ['translation: 1 2 3\nrotation (axis-angle): 0 0 1 0.1', 'no-matrix', /no matrix or quaternion/],
  ['eye: 1 2 3\ntarget: 0 0 0\nup: 0 1 0', 'ambiguous', /eye \(3\), target \(3\), up \(3\)/],
  ['position: 1 2 3\nposition: 4 5 6\nposition: 7 8 10', 'ambiguous', /rows of one matrix/],
  ['t1: 1 2 3\nvelocity: 4 5 6\nacceleration: 7 8 10', 'ambiguous', /rows of one matrix/],
  [`q: ${XYZW}\n`.repeat(4), 'ambiguous', /rows of one matrix/],
  [`zAxis: ${Z}\nxAxis: ${X}\nyAxis: ${Y}`, 'ambiguous', /come as z, x, y/],
  [`${T}\n${R}`, 'ambiguous', /a translation and then a rotation/],
  ['forward: 0 0 1\nright: 1 0 0\nup: 0 1 0', 'ambiguous', /programs differ/],
  [`R:\n${R}\ngravity: 0 0 -9.8`, 'no-matrix', /gravity \(3\)/],
  [`R:\n${R}\nt: 1.5 -2.25`, 'no-matrix', /t \(2\)/],
  [`R:\n${R}\nt: 1.5 m, -2.25 m, 3.75 m`, 'no-matrix', /./],
  [`R:\n${R}\nt: 1.5m -2.25m 3.75m`, 'no-matrix', /begin a translation/],
  [`R:\n${R}\nTranslation:\n  x: 1.5 m\n  y: -2.25 m\n  z: 3.75 m`, 'no-matrix', /begin a translation/],
  [`R:\n${R}\ntx 1.5\nty -2.25\ntz 3.75`, 'no-matrix', /begin a translation/],
  [`R:\n${R}\ndx: 1.5\ndy: -2.25\ndz: 3.75`, 'no-matrix', /begin a translation/],
  [`1305031102.17, ${T}, ${XYZW}\n1305031102.21, ${T}, ${XYZW}`, 'ambiguous', /pose file/],
  [`7, ${WXYZ}, ${T}, 1`, 'ambiguous', /pose file/],
  ['rotate(45) matrix(1 0 0 1 0 0)', 'no-matrix', /is a step/],
  [`K: 900 0 640 0 900 360 0 0 1\nR:\n${R}\nt: ${T}`, 'ambiguous', /2 matrices: K \(9\), R \(9\)/],
  [`K: 900 0 640 0 900 360 0 0 1\nt: ${T}`, 'ambiguous', /no rotation/],
  [`P0: ${FLAT}, 0, 0, 0\nP1: ${FLAT}, 0, 0, 0`, 'ambiguous', /2 matrices: P0 \(12\), P1 \(12\)/],
  [`p: ${T}\nq: ${XYZW}\np: ${T}\nq: ${XYZW}`, 'ambiguous', /2 rotations/],
  [WHOLE.replace(/\n0 0 0 1/, '\nO 0 0 1'), 'no-matrix', /./],
  [WHOLE.replace('0.36', 'R'), 'no-matrix', /./],
])('labelled text that is not one matrix is refused: %j', (text, code, reason) => {
  expect(() => parseMatrix(text)).toThrow(
    expect.objectContaining({ code, caller: 'parseMatrix', reason: expect.stringMatching(reason) }),
  );
});

const K = [900, 0, 0, 0, 0, 880, 0, 0, 640, 360, 1, 0, 0, 0, 0, 1];

// biome-ignore format: a text a line
test.each(Object.entries({
  'a grid': '900 0 640\n0 880 360\n0 0 1',
  'a list by rows': '[900, 0, 640, 0, 880, 360, 0, 0, 1]',
  "Open3D's list by columns": '{"height": 720, "intrinsic_matrix": [900, 0, 0, 0, 880, 0, 640, 360, 1], "width": 1280}',
  "MATLAB's transpose": 'IntrinsicMatrix =\n900 0 0\n0 880 0\n640 360 1',
  'a calibration with its distortion': `image_width: 1280\n${yaml('camera_matrix', 3, 3, '900., 0., 640., 0., 880.,\n 360., 0., 0., 1.')}${yaml('distortion_coefficients', 1, 5, '0.1, -0.2, 0, 0, 0.05')}`,
  'four names': 'Camera.fx: 900.0\nCamera.fy: 880.0\nCamera.cx: 640\nCamera.cy: 360',
  Kalibr: 'cam0:\n  camera_model: pinhole\n  intrinsics: [900, 880, 640, 360]\n  distortion_coeffs: [-0.28, 0.07, 0.0002, 0.00002]\n  resolution: [1280, 720]',
  'a projection with no baseline': 'P: [900, 0, 640, 0, 0, 880, 360, 0, 0, 0, 1, 0]',
}))('intrinsics are read from %s', (_, text) => {
  expect(parseMatrix(text)).toMatchObject({ matrix: K, assumed: false });
});

test("a pinhole camera's matrix gives its intrinsics, and its projection gives its eye too", () => {
  const intrinsics = { fx: 900, fy: 880, cx: 640, cy: 360, skew: 0 };
  expect(explain(K)).toMatchObject({ kind: 'affine', intrinsics, eye: null, warnings: [] });
  expect(describe(explain(K)).join('\n')).toMatch(
    /pinhole.*Focal length: fx 900, fy 880.*cx 640, cy 360.*70.8341° horizontal/s,
  );

  const view = new Matrix4().fromArray(POSE).invert();
  const projection = explain(new Matrix4().fromArray(K).multiply(view).elements);
  expectClose([projection.intrinsics, projection.eye], [intrinsics, [1.5, -2.25, 3.75]], 1e-9);
});

test('a scale, a turn or a slight shear is no pinhole camera', () => {
  for (const m of [
    poseWith([900, 880, 1]),
    poseWith([100, 100, 100]),
    [100, 0, 0, 0, 100, 0, 0, 0, 1],
    [1, 0, 0, 0, 1, 0, 640, 360, 1],
  ]) {
    expect(explain(m).intrinsics).toBeUndefined();
  }
});

test('a turn with a scale of 1.02 has not drifted', () => {
  for (const scale of [
    [1.02, 1.02, 1.02],
    [1, 1.02, 1],
  ])
    expect(explain(poseWith(scale)).warnings).toEqual([]);
});
