// Writes a call of every function in the table of signatures, for each way in which its arguments may be typed.
import { signatures } from '../laws/signatures.js';

const MAPS = ['Mat2', 'Mat3', 'Mat4', 'Affine2', 'Affine3', 'Quat', 'DualQuat'];
const lower = (name) => name[0].toLowerCase() + name.slice(1);

/** The type of each kind of value with every tag set to `space`. With `array`, lists of numbers have that type. */
function typesOf(space, array?) {
  const list = (name, tags = space) => array ?? `t.${name}<${tags}>`;
  const record = (name, fields, tags = space) => (array ? `{ ${fields} }` : `t.${name}<${tags}>`);
  const both = `${space}, ${space}`;
  return {
    ...Object.fromEntries(MAPS.map((name) => [lower(name), list(name, both)])),
    ...Object.fromEntries(
      [2, 3, 4].flatMap((size) => [
        [`vec${size}`, list(`Vec${size}`)],
        [`mat${size}Lines`, `${list(`Vec${size}`)}[]`],
      ]),
    ),
    lens: list('Mat4', both),
    plane3: list('Plane'),
    points: `${list('Vec3')}[]`,
    threeDualQuats: `${list('DualQuat', both)}[]`,
    frustum3: array ? `${array}[]` : list('Frustum'),
    box3: record('Box', `min: ${array}, max: ${array}`),
    sphere3: record('Sphere', `center: ${array}, radius: number`),
    ray3: record('Ray', `origin: ${array}, direction: ${array}`),
    matN: record('MatN', `rows: number, columns: number, elements: ${array}`, both),
    parts: record('TransformParts', `translation: ${array}, rotation: ${array}`, both),
    parts2: record('TransformParts2', `translation: ${array}`),
    axisAngle: `t.AxisAngle<${space}>`,
    swingTwist: `t.SwingTwist<${both}>`,
    view: `Record<'eye' | 'position' | 'target' | 'direction' | 'up', ${list('Vec3')}> & { fovY: 1, aspect: 1 }`,
    viewport: "t.Viewport & { format: 'float32' }",
    slice: '{ far: 9 }',
    order: "'XYZ'",
    layout: "'row-major'",
    ...Object.fromEntries(['number', 'index', 'offset'].map((kind) => [kind, 'number'])),
    ...Object.fromEntries(['buffer', 'target'].map((kind) => [kind, 'Float32Array'])),
  };
}

/** Their results lie in no space that their inputs name, so the user tags them. */
const CONSTRUCTORS =
  /\.(load|fromRows|fromAxisAngle|fromEuler|toEuler|fromRotationVector|scaling|shearing|translation|barycentric|project|readMatrix)$/;
/** Their four numbers are no `Quat`, and their sixteen no `Mat4`. */
const REORDERED = /Wxyz|writeMatrix/;

const known = typesOf('any');
const functions = Object.entries(signatures)
  .flatMap(([space, names]) =>
    typeof names === 'object' ? Object.entries(names).map(([key, text]) => [`${space}.${key}`, text]) : [],
  )
  .map(([name, text]) => [name, ...text.split('>').map((side) => side.split(' ').filter(Boolean))])
  .filter(([name, inputs]) => !REORDERED.test(name) && inputs.every((kind) => kind in known));

function callOf([name, inputs, [out] = []], types, outTypes) {
  const args = inputs.map((kind) => `some<${types[kind]}>()`);
  const hasOut = out && (outTypes || name.endsWith('.copy'));
  return `t.${name}(${[...args, ...(hasOut ? [`some<${(outTypes ?? known)[out]}>()`] : [])].join(', ')})`;
}

const everyCall = (types, outTypes?) => functions.map((entry) => `${callOf(entry, types, outTypes)};`);

/** Calls whose result must carry the tag of the inputs, and so be refused as a value of another space. */
export const carriers = functions.filter(([name, inputs, out]) => {
  return out && !CONSTRUCTORS.test(name) && inputs.some((kind) => typesOf('Space')[kind].includes('Space'));
});

export const everyFunction = [
  "import * as t from 'trihedron';",
  'declare function some<Type>(): Type;',
  ...everyCall(known, known),
  ...everyCall(typesOf('any', 'number[]')),
  ...everyCall(typesOf('any', 'Float32Array')),
  ...everyCall(typesOf("'a'"), known),
  ...everyCall(typesOf("'a'"), typesOf("'a'")),
  'export function generic<Space>() {',
  ...everyCall(typesOf('Space'), typesOf('Space')),
  '}',
  ...carriers.flatMap((entry) => [
    '// @ts-expect-error',
    `${callOf(entry, typesOf("'a'"))} satisfies ${typesOf("'b'")[entry[2][0]]} | null;`,
  ]),
].join('\n');
