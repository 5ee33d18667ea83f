import { fileError, invalid } from './faults.js';
import { checkLimit } from './limits.js';
import { figure, messageOf } from './messages.js';

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** What people mistake for glTF, by how it begins. */
const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^Kaydara FBX|^; FBX/, 'an FBX file'],
  [/^BLENDER/, 'a Blender file'],
  [/^ply\s/, 'a PLY file'],
  [/^solid\b/, 'an STL file'],
  [/^PXR-USDC|^#usda/, 'a USD file'],
  [/^PK/, 'a ZIP archive'],
  [/^.PNG/, 'a PNG image'],
  [/<COLLADA/, 'a COLLADA file'],
  [/^\s*<(!doctype html|html)/i, 'a web page'],
  [/^(mtllib |v +-?\d)/m, 'an OBJ file'],
  [/^..\0?\{\0/, 'UTF-16 text, where glTF must be UTF-8'],
];

const beginning = (bytes: Uint8Array, length: number): string => new TextDecoder().decode(bytes.subarray(0, length));

/** Refuses the stub that a clone without Git LFS leaves in place of a large file. */
export function refuseLfsPointer(bytes: Uint8Array): void {
  if (beginning(bytes, 32).startsWith('version https://git-lfs')) {
    throw invalid('it is a Git LFS pointer, and not the file itself. Fetch that with "git lfs pull".');
  }
}

/** Takes a `.glb` or `.gltf` apart, whatever its name. glTF-Transform would trust the lengths that a GLB states. */
export function readContainer(bytes: Uint8Array): { json: unknown; binary: Uint8Array | null } {
  if (bytes.length === 0) throw invalid('the file is empty');
  refuseLfsPointer(bytes);
  const text = beginning(bytes, 1024);
  if (text.startsWith('glTF')) return readGlb(bytes);
  if (/^\s*\{/.test(text)) return { json: parseJson(bytes), binary: null };
  const format = OTHER_FORMATS.find(([signature]) => signature.test(text))?.[1];
  throw invalid(`it is not glTF (.glb or .gltf)${format ? `, but ${format}` : ''}`, { format });
}

function readGlb(bytes: Uint8Array): { json: unknown; binary: Uint8Array | null } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const need = (length: number): void => {
    if (length > bytes.length) {
      throw invalid(`the file is cut off: it has ${figure(bytes.length)} bytes, and needs ${figure(length)}`);
    }
  };
  need(GLB_HEADER_BYTES);
  const version = view.getUint32(4, true);
  if (version !== 2) throw fileError('unsupported', `it is a GLB of version ${version}, and only glTF 2 can be read`);
  const length = view.getUint32(8, true);
  need(length);

  const chunkAt = (offset: number, type: string): Uint8Array | null => {
    const start = offset + CHUNK_HEADER_BYTES;
    need(start);
    const end = start + view.getUint32(offset, true);
    need(end);
    return beginning(bytes.subarray(offset + 4), 4) === type ? bytes.subarray(start, end) : null;
  };
  const text = chunkAt(GLB_HEADER_BYTES, 'JSON');
  if (!text) throw invalid('the GLB does not begin with a JSON chunk');
  const next = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + text.length;
  // Some exporters pad the JSON with zeros, where spaces are due.
  const json = parseJson(text.subarray(0, text.findLastIndex((byte) => byte !== 0) + 1));
  return { json, binary: next + CHUNK_HEADER_BYTES <= length ? chunkAt(next, 'BIN\0') : null };
}

function parseJson(bytes: Uint8Array): unknown {
  checkLimit(bytes.length, 'bytes of JSON');
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw invalid(`its JSON is cut off or damaged: ${messageOf(error)}`);
  }
}
