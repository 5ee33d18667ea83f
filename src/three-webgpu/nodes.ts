// The nodes that pose and tint a member: what ../three/crowd/glsl.ts is to WebGLRenderer. They read textures, and not
// storage buffers, which neither WebGL 2 nor a device in compatibility mode gives a vertex shader.
import type { DataTexture } from 'three';
import {
  attribute,
  cross,
  dot,
  Fn,
  float,
  If,
  int,
  ivec2,
  Loop,
  materialColor,
  normalLocal,
  positionLocal,
  positionPrevious,
  select,
  tangentLocal,
  textureLoad,
  varying,
  vec3,
  vec4,
  vertexIndex,
} from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { ShaderInputs } from '../three/crowd/shading.js';

type Int = Node<'int'>;
type Vec3 = Node<'vec3'>;
/** The columns of a matrix. */
type Columns = Node<'vec4'>[];
/** One of the user's own nodes, which is read when the shader is built. */
type Own = () => Node | null | undefined;

const place = () => attribute<'vec3'>('crowdPlace', 'vec3');

function texel(texture: DataTexture, at: Int): Node<'vec4'> {
  const row = at.div(int(texture.width));
  return textureLoad(texture, ivec2(at.sub(row.mul(int(texture.width))), row));
}

const record = ({ records, recordSize }: ShaderInputs, at: Int) =>
  texel(records, int(place().x).mul(int(recordSize)).add(at));
const matrixAt = (inputs: ShaderInputs, joint: Node<'float'>): Columns =>
  [0, 1, 2, 3].map((column) => record(inputs, int(joint).mul(int(4)).add(int(column))));
const transformOf = (inputs: ShaderInputs): Columns =>
  [0, 1, 2].map((column) => record(inputs, int(inputs.transformAt + column)));
const times = ([x, y, z]: Vec3[], v: Vec3): Vec3 => x.mul(v.x).add(y.mul(v.y)).add(z.mul(v.z));
const narrow = (columns: Columns): Vec3[] => columns.map((column) => column.xyz.toVar());

function inverseTranspose([x, y, z]: Vec3[]): Vec3[] {
  const determinant = dot(x, cross(y, z)).toVar();
  const divisor = select(determinant.equal(0), 1, determinant).toVar();
  return [cross(y, z), cross(z, x), cross(x, y)].map((column) => column.div(divisor).toVar());
}

export function posedPosition(inputs: ShaderInputs, own: Own): Node {
  return Fn(({ geometry }) => {
    const has = (name: string) => geometry?.hasAttribute(name);
    const position = vec3((own() ?? positionLocal) as Vec3).toVar();
    const normal = has('normal') ? vec3(normalLocal).toVar() : null;
    if (inputs.morphs) addMorphs(inputs, inputs.morphs, position, normal);

    const matrix = narrow(has('skinIndex') ? blendJoints(inputs) : matrixAt(inputs, place().y));
    if (normal && has('skinIndex')) {
      // The joints' matrices turn the normal, as in three.js. The member's transform is in them, and is taken out.
      const [x, y, z] = inverseTranspose(narrow(transformOf(inputs)));
      const turned = times(matrix, normal).toVar();
      normalLocal.assign(times([x, y, z], vec3(dot(x, turned), dot(y, turned), dot(z, turned)).toVar()).normalize());
    } else if (normal) {
      normalLocal.assign(times(inverseTranspose(matrix), normal).normalize());
    }
    if (has('tangent')) tangentLocal.assign(times(matrix, tangentLocal));
    const posed = times(matrix, position).add(matrix[3]).toVar();
    // Or a pass for velocity would see each member leap here from the crowd's origin.
    positionPrevious.assign(posed);
    return posed;
  })();
}

function blendJoints(inputs: ShaderInputs): Columns {
  const joints = attribute<'vec4'>('skinIndex', 'vec4');
  const weights = attribute<'vec4'>('skinWeight', 'vec4');
  return (['x', 'y', 'z', 'w'] as const)
    .map((influence) => matrixAt(inputs, joints[influence]).map((column) => column.mul(weights[influence])))
    .reduce((sum, term) => sum.map((column, index) => column.add(term[index])));
}

function addMorphs(inputs: ShaderInputs, morphs: DataTexture, position: Vec3, normal: Vec3 | null): void {
  const block = int(place().z).toVar();
  If(block.greaterThanEqual(int(0)), () => {
    const header = texel(morphs, block).toVar();
    const count = int(header.y).toVar();
    const first = block
      .add(int(1))
      .add(int(vertexIndex).mul(count).mul(int(2)))
      .toVar();
    Loop({ start: int(0), end: count, type: 'int' }, ({ i: target }) => {
      const at = int(header.x).add(target).toVar();
      const weights = record(inputs, at.div(int(4))).toVar();
      const lane = float(at.mod(int(4))).toVar();
      const weight = dot(weights, vec4(0, 1, 2, 3).sub(lane).abs().oneMinus().max(0)).toVar();
      const offsets = first.add(target.mul(int(2))).toVar();
      If(weight.notEqual(0), () => {
        position.addAssign(texel(morphs, offsets).xyz.mul(weight));
        normal?.addAssign(texel(morphs, offsets.add(int(1))).xyz.mul(weight));
      });
    });
  });
}

export function tintedColor(inputs: ShaderInputs, own: Own): Node {
  return Fn(({ material }) => {
    // A shadow takes only the alpha of this, and reads the map by itself.
    if (material && 'isShadowPassMaterial' in material) return vec4((own() ?? 1) as Node<'vec4'>);
    const [red, green, blue] = transformOf(inputs);
    return vec4((own() ?? materialColor) as Node<'vec4'>).mul(vec4(varying(vec3(red.w, green.w, blue.w)), 1));
  })();
}
