import type { Model } from '../../animation/index.js';
import { isTrihedronError } from '../../errors/index.js';
import { loadModel } from '../../gltf/index.js';
import { quote } from '../../gltf/messages.js';
import { origins } from '../../gltf/origins.js';
import { commandError, printNotice } from '../terminal.js';
import { counted } from './format.js';

/** In seconds: how often a slow download is spoken of, and how long a server may send nothing. */
const NOTICE_PERIOD = 3;
const LONGEST_SILENCE = 15;

/** A model, and what its loading passed over. Missing images are apart, since only some work needs them. */
export interface Opened {
  readonly model: Model;
  readonly warnings: string[];
  readonly imageWarnings: readonly string[];
}

/** Loads a model by path or URL. It says when a server is slow, and gives up on one that has fallen silent. */
export async function openModel(file: string, root: string | undefined): Promise<Opened> {
  const watch = /^https?:/i.test(file) ? watchDownload(file) : undefined;
  const all: string[] = [];
  try {
    const { signal, onDownload } = watch ?? {};
    const model = await loadModel(file, { root, signal, onDownload, onWarning: (message) => all.push(message) });
    const ofImages = new Set(origins.get(model.materials)?.imageFaults.filter(Boolean));
    return { model, warnings: all.filter((warning) => !ofImages.has(warning)), imageWarnings: [...ofImages] };
  } catch (cause) {
    if (!isTrihedronError(cause)) throw cause;
    throw commandError(cause.code, `Cannot load ${quote(file)}: ${cause.details.problem}`, { file, cause });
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
