import { Logger, type PlatformIO, WebIO } from '#gltf-core';

/**
 * glTF-Transform's reader and writer. It is only ever handed bytes, since it would read any path or address that a
 * file names; and it is silent, since it would log names from a file as they are.
 */
export function createIo(): PlatformIO {
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
}
