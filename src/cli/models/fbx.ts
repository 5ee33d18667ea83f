import { format } from 'node:util';
import type { Model } from '../../animation/index.js';
import { messageOf } from '../../gltf/messages.js';
import { commandError } from '../terminal.js';

/** An FBX file's model, by way of three.js. That is optional, so it is imported only now. */
export async function readFbx(bytes: Uint8Array, onWarning: (message: string) => void): Promise<Model> {
  const { parseFbx } = await import('../../three/model/fbx.js').catch((cause) => {
    if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    const problem = 'an FBX file is read by three.js, which is not installed beside Trihedron. Run: npm install three';
    throw commandError('unsupported', problem, { cause });
  });
  try {
    return asInPage(() => parseFbx(bytes, onWarning), onWarning);
  } catch (cause) {
    const problem = `it is damaged, or is no FBX file that three.js reads (${messageOf(cause)})`;
    throw commandError('invalid-file', problem, { cause });
  }
}

/** The loader asks `window` for a camera's size, and in older releases for `URL`. It warns on the console. */
function asInPage<Result>(parse: () => Result, onWarning: (message: string) => void): Result {
  const { warn, error } = console;
  const { window } = globalThis;
  const hear = (...parts: unknown[]): void => onWarning(format(...parts));
  Object.assign(console, { warn: hear, error: hear });
  Object.assign(globalThis, { window: window ?? { innerWidth: 1, innerHeight: 1, URL } });
  try {
    return parse();
  } finally {
    Object.assign(console, { warn, error });
    if (!window) Reflect.deleteProperty(globalThis, 'window');
  }
}
