import { constants, rmSync } from 'node:fs';
import { access, chmod, chown, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { commandError } from './terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The system's codes, in words. */
const PROBLEMS: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than is allowed',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'its name is too long',
  ENOENT: 'its folder does not exist',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'its folder does not exist',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
};

type Content = string | Uint8Array | AsyncIterable<Uint8Array>;

function cannotWrite(file: string, problem: string, cause?: unknown): Error {
  return commandError('unwritable-file', `Cannot write ${file}: ${problem}.`, { file, problem, cause });
}

/** Refuses a folder, and a file that is marked read-only, which a rename would replace all the same. */
export async function checkWritable(file: string): Promise<void> {
  const existing = await stat(file).catch(() => null);
  if (existing === null) return;
  if (existing.isDirectory()) throw cannotWrite(file, PROBLEMS.EISDIR);
  if ((existing.mode & 0o222) === 0) throw cannotWrite(file, 'it is read-only');
  await access(file, constants.W_OK).catch((cause) => {
    throw cannotWrite(file, PROBLEMS[cause.code] ?? cause.code, cause);
  });
}

/**
 * Writes a file whole or not at all: a fault or an interrupt leaves whatever was there before. So the file may also
 * be the one that `content` is being read from. A file that is replaced keeps its mode, and its owner if it may.
 */
export async function writeWholeFile(file: string, content: Content): Promise<void> {
  await checkWritable(file);
  // A fault in making the content is not one of this file.
  let contentFault: unknown;
  async function* guarded(pieces: AsyncIterable<Uint8Array>) {
    try {
      yield* pieces;
    } catch (error) {
      contentFault = error;
      throw error;
    }
  }
  try {
    await replace(file, typeof content === 'string' || content instanceof Uint8Array ? content : guarded(content));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw cause === contentFault || code === undefined ? cause : cannotWrite(file, PROBLEMS[code] ?? code, cause);
  }
}

async function replace(file: string, content: Content): Promise<void> {
  const existing = await stat(file).catch(() => null);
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
    if (existing) {
      // Only the superuser may give a file away, and some disks have no modes. The umask has narrowed this one's.
      await chown(draft, existing.uid, existing.gid).catch(() => {});
      await chmod(draft, existing.mode).catch(() => {});
    }
    await rename(draft, target);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall !== 'open' || (error as NodeJS.ErrnoException).path !== draft)
      discard();
    throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
