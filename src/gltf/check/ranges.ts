import { Accessor, type GLTF } from '#gltf-core';
import { type Faults, invalid } from '../faults.js';
import { type Gltf, meshoptOf } from '../json.js';
import { figure } from '../messages.js';

type Elements = Pick<GLTF.IAccessor, 'type' | 'componentType' | 'count' | 'bufferView' | 'byteOffset'>;

/** The strides that each of meshopt's modes and filters allows. Its decoder does not check them. */
const MESHOPT_STRIDES: Record<string, (stride: number) => boolean> = {
  ATTRIBUTES: (stride) => stride > 0 && stride <= 256 && stride % 4 === 0,
  TRIANGLES: (stride) => stride === 2 || stride === 4,
  INDICES: (stride) => stride === 2 || stride === 4,
  NONE: () => true,
  OCTAHEDRAL: (stride) => stride === 4 || stride === 8,
  COLOR: (stride) => stride === 4 || stride === 8,
  QUATERNION: (stride) => stride === 8,
  EXPONENTIAL: (stride) => stride % 4 === 0,
};

/** Checks that each view lies in its buffer and each accessor in its view: glTF-Transform reads on past both. */
export function checkRanges(json: Gltf, buffers: readonly Uint8Array[], faults: Faults): void {
  for (const [index, view] of json.bufferViews.entries()) {
    if (faults.holds(`view ${index}`)) continue;
    const isSound = faults.hold(`view ${index}`, () => checkView(view, `bufferViews[${index}]`, buffers, faults));
    if (!isSound) json.bufferViews[index] = { buffer: -1, byteLength: 0 };
  }
  for (const [index, accessor] of json.accessors.entries()) {
    faults.hold(`accessor ${index}`, () => {
      const path = `accessors[${index}]`;
      checkElements(json, faults, path, accessor);
      if (!accessor.sparse) return;
      const { count, indices, values } = accessor.sparse;
      if (count > accessor.count)
        throw invalid(`${path}.sparse.count is ${count}, above its count of ${accessor.count}`);
      checkElements(json, faults, `${path}.sparse.indices`, { ...indices, type: 'SCALAR', count });
      checkElements(json, faults, `${path}.sparse.values`, { ...accessor, byteOffset: 0, ...values, count });
    });
  }
}

function checkView(view: GLTF.IBufferView, path: string, buffers: readonly Uint8Array[], faults: Faults): void {
  const meshopt = meshoptOf(view);
  const { buffer, byteOffset = 0, byteLength } = meshopt ?? view;
  faults.raise(`buffer ${buffer}`);
  checkFit(path, byteOffset + byteLength, `buffers[${buffer}]`, buffers[buffer].length);
  if (!meshopt) return;
  const { count, byteStride, mode, filter = 'NONE' } = meshopt;
  const fits = MESHOPT_STRIDES[mode](byteStride) && MESHOPT_STRIDES[filter](byteStride);
  if (!fits || count * byteStride !== view.byteLength || (mode === 'TRIANGLES' && count % 3 !== 0)) {
    throw invalid(
      `${path} has ${figure(view.byteLength)} bytes, which meshopt's ${mode} cannot make of ` +
        `${figure(count)} elements of ${byteStride} bytes`,
    );
  }
}

function checkElements(
  json: Gltf,
  faults: Faults,
  path: string,
  { type, componentType, count, bufferView, byteOffset }: Elements,
): void {
  if (bufferView === undefined) return;
  faults.raise(`view ${bufferView}`);
  if (count === 0) return;
  const { byteLength, byteStride } = json.bufferViews[bufferView];
  const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  const stride = byteStride || size;
  if (stride < size) throw invalid(`${path} has elements of ${size} bytes, but their stride is ${stride}`);
  checkFit(path, (byteOffset ?? 0) + (count - 1) * stride + size, `bufferViews[${bufferView}]`, byteLength);
}

function checkFit(part: string, end: number, whole: string, length: number): void {
  if (end > length) {
    throw invalid(`${part} runs past the end of ${whole}: it needs ${figure(end)} bytes of ${figure(length)}`);
  }
}
