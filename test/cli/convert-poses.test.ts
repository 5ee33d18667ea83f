import { Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { expectRefusal } from '../support/command.js';
import { trihedron } from './in-process.js';

const convert = (from, to, args, input) => trihedron(['convert', '--from', from, '--to', to, ...args], { input });

// ROS to Unity takes a point (x, y, z) to (−y, z, x), and a quaternion's to (y, −z, −x).
describe('a pasted value', () => {
  const POSE =
    'At time 4.5\n- Translation: [1, 2, 3]\n- Rotation: in Quaternion [0.1, -0.3, 0.5, 0.8]\n in RPY [4, 5, 6]';

  test.each([
    '- Rotation: in Quaternion (xyzw) [0.1, -0.3, 0.5, 0.8]',
    'Quaternion (wxyz) [0.8, 0.1, -0.3, 0.5]',
    'q_wxyz = [0.8, 0.1, -0.3, 0.5]',
    '(w, x, y, z): 0.8 0.1 -0.3 0.5',
    '[qw qx qy qz] = 0.8 0.1 -0.3 0.5',
    'qw,qx,qy,qz\n0.8,0.1,-0.3,0.5',
    '[0.8, 0.1, -0.3, 0.5]  # w, x, y, z',
    'qw=0.8 qx=0.1 qy=-0.3 qz=0.5',
    'q0=0.8 q1=0.1 q2=-0.3 q3=0.5',
    'Rotation.from_quat([0.8, 0.1, -0.3, 0.5], scalar_first=True)',
    'quaternion, w first: 0.8 0.1 -0.3 0.5',
    'quat(0.800000, {0.100000, -0.300000, 0.500000})',
    'glm::quat(0.8f, 0.1f, -0.3f, 0.5f)',
    'quaternion(0.8, 0.1, -0.3, 0.5)',
    'quat(0.1, -0.3, 0.5, 0.8)',
    'Eigen::Quaterniond q.coeffs() = 0.1 -0.3 0.5 0.8',
    '---\norientation:\n  x: 0.1\n  y: -0.3\n  z: 0.5\n  w: 0.8',
    POSE,
  ])('%j shows the order of a quaternion', async (text) => {
    expect(await convert('ros', 'unity', ['--rotation', text])).toEqual({
      status: 0,
      stdout: '-0.3, -0.5, -0.1, 0.8\n',
      stderr: '',
    });
  });

  test('has its order from its label, and --wxyz then orders only the result', async () => {
    const { stdout } = await convert('ros', 'unity', ['--wxyz', '--rotation', 'xyzw: 0.1 -0.3 0.5 0.8']);
    expect(stdout).toBe('0.8, -0.3, -0.5, -0.1\n');
  });

  test.each([POSE, 'position (z, y, x): 3 2 1', 'pz=3 px=1 py=2'])('%j gives its point', async (text) => {
    expect((await convert('ros', 'unity', ['--point', text])).stdout).toBe('-2, 3, 1\n');
  });

  test.each([
    [POSE, '-0.3, -0.5, -0.1, 0.8\n'],
    ['Quaternion (wxyz) [0.8, 0.1, -0.3, 0.5]\n', '-0.3, -0.5, -0.1, 0.8\n'],
    ['wxyz: 0.8 0.1 -0.3 0.5\n', 'wxyz: 0.8 -0.3 -0.5 -0.1\n'],
  ])('%j may come as a file', async (input, stdout) => {
    expect(await convert('ros', 'unity', ['--rotation', '-'], input)).toEqual({ status: 0, stdout, stderr: '' });
  });

  test.each([
    ['--point', 'Rotation: (10, 20, 30)', /not a vector/],
    ['--point', "<Euler (x=0.1, y=0.2, z=0.3), order='XYZ'>", /not a vector/],
    ['--point', 'roll: 1 pitch: 2 yaw: 3', /not a vector/],
    ['--direction', 'scale: 1 2 3', /not a vector/],
    ['--point', 'x: 1, x: 2, y: 3', /x, x, y/],
    ['--rotation', 'axisAngle: 0 0 1 0.1', /not a quaternion/],
    ['--rotation', 'plane: position 0 0 1 0', /not a quaternion/],
    ['--matrix', '150.0,-225.0,375.0|10.0,20.0,30.0|1.0,1.0,1.0', /Euler angles/],
  ])('%s %j is refused', async (flag, text, message) => {
    expectRefusal(await convert('ros', 'unity', [flag, text]), message);
  });

  test("is a matrix if it has a pose's parts, and --wxyz reads its quaternion", async () => {
    const { stdout, stderr } = await convert('ros', 'unity', ['--wxyz', '--matrix', 't: 1 2 3\nq: 0 0 0 1']);
    expect(stdout).toBe('-1, 0, 0, -2\n0, 1, 0, 3\n0, 0, -1, 1\n');
    expect(stderr).toMatch(/made from t \(3\), q \(4\)/);
  });
});

describe("Unity's own camera matrices, which look down -Z", () => {
  // A camera at (1, 2, 3) that faces +Z. glTF's x is Unity's −x, and its cameras look down their own −Z.
  const cameraToWorld = new Matrix4().makeScale(1, 1, -1).setPosition(1, 2, 3);
  const expected = new Matrix4()
    .lookAt(new Vector3(), new Vector3(0, 0, 1), new Vector3(0, 1, 0))
    .setPosition(-1, 2, 3);

  test.each([
    ['--camera', 'cameraToWorldMatrix', cameraToWorld, expected],
    ['--view', 'worldToCameraMatrix', cameraToWorld.clone().invert(), expected.clone().invert()],
  ])('are known to %s', async (flag, name, given, wanted) => {
    const { stdout, stderr } = await convert('unity', 'gltf', ['--json', flag, given.elements.join()]);
    expectClose(JSON.parse(stdout).value, wanted.elements);
    expect(stderr).toContain(name);
  });

  test('give way to --from-camera, with a word that the result mirrors', async () => {
    const args = ['--from-camera', 'unity', '--json', '--camera', cameraToWorld.elements.join()];
    const { stdout, stderr } = await convert('unity', 'gltf', args);
    expect(new Matrix4().fromArray(JSON.parse(stdout).value).determinant()).toBe(-1);
    expect(stderr).toMatch(/mirrors, and so does the result/);
  });
});

describe("EuRoC's CSV", () => {
  const header =
    '#timestamp [ns], p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z [], v_RS_R_x [m s^-1], v_RS_R_y [m s^-1], v_RS_R_z [m s^-1]';
  const file = (pose) => `${header}\r\n1600000000123456789,${pose},0.1,0.2,0.3\r\n`;

  test.each([
    [[]],
    [['--columns', '2,3,4,5,6,7,8']],
    [['--columns', '5,6,7,8,2,3,4']],
    [['--columns', '2,3,4,6,7,8,5', '--wxyz']],
  ])('has its quaternion in the order of its names, under %j', async (args) => {
    expect(await convert('ros', 'unity', ['-', ...args], file('1,2,3,0.8,0.1,-0.3,0.5'))).toEqual({
      status: 0,
      stdout: file('-2,3,1,0.8,-0.3,-0.5,-0.1'),
      stderr: expect.stringMatching(/left as they are.*v_RS_R_x/),
    });
  });
});

test('chosen columns that count from q0 have w first, and chosen angles are refused', async () => {
  const { stdout } = await convert(
    'ros',
    'unity',
    ['-', '--columns', '1,2,3,4'],
    'q[0],q[1],q[2],q[3]\n0.8,0.1,-0.3,0.5',
  );
  expect(stdout).toBe('q[0],q[1],q[2],q[3]\n0.8,-0.3,-0.5,-0.1');
  expectRefusal(await convert('ros', 'unity', ['-', '--columns', '1,2,3'], 'roll,pitch,yaw\n1,2,3'), /Euler/);
});

// OpenCV to Unity negates y, in the world and in the camera.
describe("COLMAP's images.txt", () => {
  const COMMENTS =
    '# Image list with two lines of data per image:\n#   IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME\n';
  const [BEFORE, AFTER] = ['0.8 0.1 -0.3 0.5 1 2 3', '0.8 -0.1 -0.3 -0.5 1 -2 3'];
  const points = '0.5 0.5 -1 0.5 0.5 7 1.5 2.5 -1 0.5 0.5 8';

  test.each(
    Object.entries({
      points: (pose) => `${COMMENTS}1 ${pose} 1 a.jpg\n${points}\n2 ${pose} 1 b.jpg\n${points}\n`,
      'no points, and no comments': (pose) => `1 ${pose} 1 a.jpg\n\n2 ${pose} 1 b.jpg\n\n`,
      'no empty lines, and odd names': (pose) =>
        `${COMMENTS}1 ${pose} 1 0001\n2 ${pose} 1 my "best" café.jpg\n3 ${pose} 1 c`,
      'Windows line ends': (pose) => `\ufeff${COMMENTS}1 ${pose} 1 a.jpg\n${points}\n`.replaceAll('\n', '\r\n'),
      'returns alone': (pose) => `${COMMENTS}1 ${pose} 1 a.jpg\n${points}\n`.replaceAll('\n', '\r'),
      'a line of over 1 MiB': (pose) =>
        `${COMMENTS}1 ${pose} 1 a.jpg\n${`${points} `.repeat(30_000)}\n2 ${pose} 1 b.jpg\n`,
    }),
  )('with %s changes only in its poses', async (_, file) => {
    expect(await convert('opencv', 'unity', ['-'], file(BEFORE))).toEqual({
      status: 0,
      stdout: file(AFTER),
      stderr: '',
    });
  });

  test('holds views, whatever the flag says', async () => {
    // A world that is turned, and a camera that is not, leave a view's translation alone.
    const args = ['--to-camera', 'opencv', '--json', '--camera', '-'];
    const { stdout, stderr } = await convert('opencv', 'blender', args, `${COMMENTS}1 ${BEFORE} 1 a.jpg\n`);
    expect(JSON.parse(stdout).value[0].slice(0, 3)).toEqual([1, 2, 3]);
    expect(stderr).toMatch(/--view converts.*not --camera/);
  });

  test("says so when --from's camera is not its own", async () => {
    expect((await convert('ros', 'unity', ['-'], `1 ${BEFORE} 1 a.jpg\n\n`)).stderr).toMatch(/--from-camera opencv/);
  });

  test.each([
    [[], `1 ${BEFORE} 1\n`, /line 3: the row has 9 columns/],
    [[], `1 ${BEFORE.replace('2', 'nan')} 1 a.jpg\n`, /line 3: column 7 holds 'nan'/],
    [[], '1 0 0 0 0 1 2 3 1 a.jpg\n', /line 3: .*no rotation's quaternion/],
    [['--columns', '6,7,8'], `1 ${BEFORE} 1 a.jpg\n`, /is COLMAP's images.txt/],
  ])('is refused when bad: %#', async (args, rows, message) => {
    expectRefusal(await convert('opencv', 'unity', ['-', ...args], COMMENTS + rows), message);
  });

  test('has its frames.txt converted too, rotation and all', async () => {
    const file = (pose) =>
      `#   FRAME_ID, RIG_ID, RIG_FROM_WORLD[QW, QX, QY, QZ, TX, TY, TZ], NUM_DATA_IDS\n3 1 ${pose} 1 CAMERA 1 3\n`;
    const { stdout } = await convert('opencv', 'unity', ['-'], file('0.8 0.2 -0.4 -0.4 1 2 3'));
    expect(stdout).toBe(file('0.8 -0.2 -0.4 0.4 1 -2 3'));
  });

  test('has its points3D.txt converted too', async () => {
    const file = (point) =>
      `#   POINT3D_ID, X, Y, Z, R, G, B, ERROR, TRACK[]\n7 ${point} 9 8 7 0.5 1 2\n8 ${point} 9 8 7 0.5 1 2 3 4\n`;
    expect((await convert('opencv', 'unity', ['-'], file('1 2 3'))).stdout).toBe(file('1 -2 3'));
  });
});

test.each([[[]], [['--columns', '1,2,3,4,5,6,7']]])('a bare w goes with qx, qy and qz, given %j', async (flags) => {
  const { stdout } = await convert('ros', 'unity', ['-', ...flags], 'x,y,z,w,qx,qy,qz\n1,2,3,0.8,0.2,-0.4,-0.4\n');
  expect(stdout).toBe('x,y,z,w,qx,qy,qz\n-2,3,1,0.8,-0.4,0.4,-0.2\n');
});

describe("a NeRF's transforms.json", () => {
  // Blender's camera at (1, 2, 3) looks down, with +Y at the top. In Unity that is −Y, with −Z at the top.
  const BEFORE = [
    [1, 0, 0, 1],
    [0, 1, 0, 2],
    [0, 0, 1, 3],
    [0, 0, 0, 1],
  ];
  const AFTER = [
    [-1, 0, 0, -1],
    [0, 0, -1, 3],
    [0, -1, 0, -2],
    [0, 0, 0, 1],
  ];
  const file = (matrix, count = 2, indent = 2) => {
    const frames = Array.from({ length: count }, (_, index) => ({
      file_path: `./é/r_${index}`,
      transform_matrix: matrix,
      rotation: 0.01,
    }));
    return JSON.stringify({ camera_angle_x: 0.7, frames }, null, indent);
  };

  test.each(
    Object.entries({
      'two frames': (m) => file(m),
      'one frame, on one line': (m) => file(m, 1, 0),
      'many frames': (m) => file(m, 400),
      'three rows': (m) => file(m.slice(0, 3)),
      "Python's floats": (m) => file(m).replace(/^ +-?\d(?=,?$)/gm, '$&.0'),
    }),
  )('with %s changes only in its matrices', async (_, print) => {
    expect(await convert('blender', 'unity', ['-'], print(BEFORE))).toEqual({
      status: 0,
      stdout: print(AFTER),
      stderr: '',
    });
  });

  test('gives each matrix by column in JSON, and names what else depends on the axes', async () => {
    const input = file(BEFORE, 1).replace('{', '{"ply_file_path": "a.ply",');
    const { stdout, stderr } = await convert('blender', 'unity', ['--json', '--camera', '-'], input);
    expect(JSON.parse(stdout).value).toEqual([new Matrix4().set(...AFTER.flat()).elements]);
    expect(stderr).toMatch(/left as they are.*ply_file_path/);
  });

  test.each([
    [file(BEFORE).slice(0, -9), /not whole JSON/],
    [file(BEFORE.with(3, [1, 2, 3, 1])), /line 6: a transform_matrix must be/],
    [file(BEFORE.slice(0, 3).map((row) => row.with(0, null))), /line 6: a transform_matrix must be/],
  ])('is refused when bad: %#', async (input, message) => {
    expectRefusal(await convert('blender', 'unity', ['-'], input), message);
  });
});
