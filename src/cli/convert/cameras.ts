import type { Convention } from '../../conventions/axes.js';
import { between, type Converter } from '../../conventions/converter.js';
import { determinant, isAffine } from '../../math/mat4/index.js';
import type { Mat4Like } from '../../types/index.js';

const MIRRORS =
  'The matrix mirrors, and so does the result. If its camera has other axes, name them with --from-camera.';

/**
 * The converter, minding a camera's matrix that mirrors. Unity's `cameraToWorldMatrix` and `worldToCameraMatrix` do,
 * since they look down −Z, where its transforms look down +Z. So with `mayBeUnity`, such a matrix is read as one of them.
 */
export function mindingMirrors(from: Convention, to: Convention, mayBeUnity: boolean, notices: Set<string>): Converter {
  const converter = between(from, to);
  const forMirrored = mayBeUnity ? between({ world: 'unity', camera: 'opengl' }, to) : converter;
  const minding = (method: 'camera' | 'view', unityName: string) => (m: Mat4Like) => {
    if (!(isAffine(m, 1e-6) && determinant(m) < 0)) return converter[method](m);
    const converted = forMirrored[method](m);
    const reading = `The matrix mirrors, so it was read as Unity's ${unityName}, whose camera looks down -Z.`;
    if (mayBeUnity) notices.add(`${reading} If it looks down +Z, pass --from-camera unity.`);
    else if (determinant(converted) < 0) notices.add(MIRRORS);
    return converted;
  };
  const [camera, view] = [minding('camera', 'cameraToWorldMatrix'), minding('view', 'worldToCameraMatrix')];
  return { ...converter, camera, view };
}
