import path from 'node:path';
import type { Model } from '../../animation/index.js';
import { isTrihedronError } from '../../errors/index.js';
import { type LoadOptions, loadModel } from '../../gltf/index.js';
import { quote } from '../../gltf/messages.js';
import { origins } from '../../gltf/origins.js';
import { decodePercents } from '../../gltf/sources/names.js';
import { openSource } from '../../gltf/sources/open.js';
import { parseMocap } from '../../retarget/mocap/parse.js';
import { counted } from '../format.js';
import { commandError, printNotice } from '../terminal.js';
import { decodeText } from '../text-input.js';
import { readFbx } from './fbx.js';

/** In seconds: how often a slow download is spoken of, and how long a server may send nothing. */
const NOTICE_PERIOD = 3;
const LONGEST_SILENCE = 15;

/** A model, and what its loading passed over. Missing images are apart, since only some work needs them. */
export interface Opened {
  readonly model: Model;
  readonly warnings: string[];
  readonly imageWarnings: readonly string[];
}

/** A file's name without its folder, or a URL's without its query. The extension is in lower case. */
export function nameOf(file: string): { stem: string; extension: string } {
  const isUrl = /^(https?|file):/i.test(file) && URL.canParse(file);
  const { name, ext } = path.parse(isUrl ? decodePercents(new URL(file).pathname) : file);
  return { stem: name, extension: ext.toLowerCase() };
}

export function isGltf(file: string): boolean {
  return !['.bvh', '.fbx'].includes(nameOf(file).extension);
}

/** Loads a model by path or URL: motion capture or an FBX file if its name says so, and else glTF. */
export async function openModel(file: string, root: string | undefined): Promise<Opened> {
  const all: string[] = [];
  const model = await withSource(file, (options) => {
    return readModel(file, { ...options, root, onWarning: (message) => all.push(message) });
  });
  const ofImages = new Set(origins.get(model.materials)?.imageFaults.filter(Boolean));
  return { model, warnings: all.filter((warning) => !ofImages.has(warning)), imageWarnings: [...ofImages] };
}

async function readModel(file: string, options: LoadOptions & { onWarning(message: string): void }): Promise<Model> {
  if (isGltf(file)) return loadModel(file, options);
  const { stem, extension } = nameOf(file);
  const { bytes } = await openSource(file, options);
  if (extension === '.fbx') return readFbx(bytes, options.onWarning);
  return parseMocap(decodeText(bytes), { name: stem, onWarning: options.onWarning });
}

/** Runs work that reads a path or URL. It says when a server is slow, and gives up on one that has fallen silent. */
export async function withSource<Result>(
  file: string,
  read: (options: LoadOptions) => Promise<Result>,
): Promise<Result> {
  const watch = /^https?:/i.test(file) ? watchDownload(file) : undefined;
  try {
    return await read({ signal: watch?.signal, onDownload: watch?.onDownload });
  } catch (thrown) {
    const cause = watch?.signal.reason ?? thrown;
    if (!isTrihedronError(cause)) throw cause;
    throw commandError(cause.code, `Cannot load ${quote(file)}: ${cause.details.problem ?? cause.reason}`, {
      file,
      cause,
    });
  } finally {
    watch?.stop();
  }
}

function watchDownload(url: string) {
  const controller = new AbortController();
  let [seconds, silentSeconds, received] = [0, 0, 0];
  // Ticks are counted, and not the clock read, so that a long spell of decoding is not taken for silence.
  const timer = setInterval(() => {
    if (++silentSeconds >= LONGEST_SILENCE) {
      const problem = `timed out: the server has sent nothing for ${LONGEST_SILENCE} s`;
      controller.abort(commandError('unreadable-file', problem, { problem }));
    } else if (++seconds % NOTICE_PERIOD === 0) {
      printNotice(`waiting for ${quote(url)}: ${counted(received, 'byte')} in ${seconds} s`);
    }
  }, 1000);
  const onDownload = (bytes: number): void => {
    received = bytes;
    silentSeconds = 0;
  };
  return { signal: controller.signal, onDownload, stop: () => clearInterval(timer) };
}
