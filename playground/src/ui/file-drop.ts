import { messageOf } from './errors.js';
import type { Notice } from './notice.js';

/**
 * Takes files and folders that are dropped anywhere in the window. A file from a folder has its path for a name. While
 * some hover, the body has the class `dropping`.
 */
export function onFileDrop(
  take: (files: File[], target: EventTarget | null) => void,
  notice: Notice,
  signal: AbortSignal,
): void {
  const { classList } = document.body;
  for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
    const listener = (event: DragEvent): void => {
      const { dataTransfer, target } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      classList.toggle('dropping', type === 'dragenter' || type === 'dragover');
      if (type !== 'drop') return;
      droppedFiles(dataTransfer).then(
        (files) => (files.length > 0 ? take(files, target) : notice.warn('That folder is empty.')),
        (error) => notice.warn(`The folder did not open. ${messageOf(error)}`),
      );
    };
    document.addEventListener(type, listener, { signal });
  }
  signal.addEventListener('abort', () => classList.remove('dropping'));
}

/** Without its folders. */
export const nameOf = ({ name }: File): string => name.slice(name.lastIndexOf('/') + 1);

/** The path from the folder of `model` to `file`, which is how a `.gltf` names it. */
export function pathFrom(model: File, file: File): string {
  const [from, to] = [model.name.split('/').slice(0, -1), file.name.split('/')];
  const fork = from.findIndex((folder, depth) => folder !== to[depth]);
  const shared = fork < 0 ? from.length : fork;
  return '../'.repeat(from.length - shared) + to.slice(shared).join('/');
}

/** The items are gone once their event is over, so all are asked for before the first wait. */
async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const lists = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(lists)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  // What macOS leaves in a folder has the names of the real files, after a dot.
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}
