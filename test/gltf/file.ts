const COMPONENT_TYPES = new Map([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
]);
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

/** A glTF file whose JSON a test writes itself, so that it can hold what no exporter would. */
export class GltfFile {
  // biome-ignore lint/suspicious/noExplicitAny: tests put anything in it
  json: any = { asset: { version: '2.0' }, buffers: [{ byteLength: 0 }] };
  binary = Buffer.alloc(0);

  /** Adds to one of the file's lists, and gives the index. */
  add(list, member) {
    this.json[list] ??= [];
    return this.json[list].push(member) - 1;
  }

  view(array, fields = {}) {
    const byteOffset = this.binary.length;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    this.binary = Buffer.concat([this.binary, padded(bytes, 0)]);
    this.json.buffers[0].byteLength = this.binary.length;
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: bytes.length, ...fields });
  }

  /** Plain numbers become floats. */
  accessor(type, numbers, fields = {}) {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    const componentType = COMPONENT_TYPES.get(array.constructor);
    const count = array.length / SIZES[type];
    return this.add('accessors', { bufferView: this.view(array), componentType, type, count, ...fields });
  }

  /** A node that draws one primitive: a triangle, unless `primitive` has other attributes. */
  draw({ attributes = {}, ...primitive } = {}, node = {}, mesh = {}) {
    const POSITION = attributes.POSITION ?? this.accessor('VEC3', TRIANGLE);
    const primitives = [{ attributes: { ...attributes, POSITION }, ...primitive }];
    return this.add('nodes', { mesh: this.add('meshes', { primitives, ...mesh }), ...node });
  }

  animate(target, times, values, { interpolation = 'LINEAR', name = undefined } = {}) {
    const type = { rotation: 'VEC4', weights: 'SCALAR' }[target.path] ?? 'VEC3';
    const output = typeof values === 'number' ? values : this.accessor(type, values);
    const samplers = [{ input: this.accessor('SCALAR', times), output, interpolation }];
    return this.add('animations', { name, samplers, channels: [{ sampler: 0, target }] });
  }

  require(extension) {
    this.add('extensionsUsed', extension);
    this.add('extensionsRequired', extension);
  }

  /** As a .gltf, with its buffer at `uri`, or else within it. */
  text(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    const [first, ...others] = this.json.buffers;
    return JSON.stringify({ ...this.json, buffers: [{ ...first, uri }, ...others] });
  }

  glb() {
    const text = padded(Buffer.from(JSON.stringify(this.json)), ' ');
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const chunks = [words(text.length), Buffer.from('JSON'), text, words(this.binary.length), Buffer.from('BIN\0')];
    return Buffer.concat([
      Buffer.from('glTF'),
      words(2, 28 + text.length + this.binary.length),
      ...chunks,
      this.binary,
    ]);
  }
}

/** A file of one triangle, which `change` may alter. */
export function triangleFile(change = (_file: GltfFile): unknown => null) {
  const file = new GltfFile();
  file.draw();
  change(file);
  return file;
}
