import type { Convention } from '../../conventions/axes.js';
import { between, type Converter } from '../../conventions/converter.js';
import { determinant, isAffine } from '../../math/mat4/index.js';
import type { Mat4Like } from '../../types/index.js';

/**
 * The converter, minding a camera's matrix that mirrors. Unity's `cameraToWorldMatrix` and `worldToCameraMatrix` do,
 * since they look down −Z, where its transforms look down +Z. So with `mayBeUnity`, such a matrix is read as one of them.
 */
export function mindingMirrors(
  converter: Converter,
  to: Convention,
  mayBeUnity: boolean,
  onNotice: (message: string) => void,
): Converter {
  const forMirrored = mayBeUnity ? between({ world: 'unity', camera: 'opengl' }, to) : converter;
  let isTold = false;
  const minding = (method: 'camera' | 'view', unityName: string) => (m: Mat4Like) => {
    if (!(isAffine(m, 1e-6) && determinant(m) < 0)) return converter[method](m);
    const converted = forMirrored[method](m);
    if (!isTold && mayBeUnity) {
      onNotice(
        `The matrix mirrors, so it was read as Unity's ${unityName}, whose camera looks down -Z. If it looks down +Z, pass --from-camera unity.`,
      );
    } else if (!isTold && determinant(converted) < 0) {
      onNotice(
        'The matrix mirrors, and so does the result. If its camera has other axes, name them with --from-camera.',
      );
    }
    isTold = true;
    return converted;
  };
  return {
    ...converter,
    camera: minding('camera', 'cameraToWorldMatrix'),
    view: minding('view', 'worldToCameraMatrix'),
  };
}
