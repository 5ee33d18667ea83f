import { rmSync } from 'node:fs';
import { realpath, rename, stat, writeFile } from 'node:fs/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Writes a file whole or not at all: a fault or an interrupt leaves whatever was there before. So the file may also
 * be the one that `content` is being read from.
 */
export async function writeWholeFile(
  file: string,
  content: string | Uint8Array | AsyncIterable<Uint8Array>,
): Promise<void> {
  const existing = await stat(file).catch(() => null);
  if (existing?.isDirectory()) throw new Error(`Cannot write ${file}: it is a folder.`);
  // A device or a pipe cannot be replaced.
  if (existing !== null && !existing.isFile()) return writeFile(file, content);

  const target = existing === null ? file : await realpath(file);
  const draft = `${target}.${process.pid}.part`;
  const discard = (): void => rmSync(draft, { force: true });
  const interrupt = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    await writeFile(draft, content, { mode: existing?.mode });
    await rename(draft, target);
  } catch (error) {
    const { code, path, syscall } = error as NodeJS.ErrnoException;
    const wasNeverMade = path === draft && syscall === 'open';
    if (!wasNeverMade) discard();
    if (path !== draft) throw error;
    throw new Error(`Cannot write ${file}: ${code === 'ENOENT' ? 'its folder does not exist' : code}.`);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
