// Files as they arrive. "Upload" is only into the page: none leaves the browser.

export interface Upload {
  /** The time at which it came, in milliseconds, with a random fraction. */
  readonly id: number;
  readonly file: File;
  /** The buffers and images that came with it. */
  readonly sideFiles: readonly File[];
}

/** Characters come first, so that motions which are dropped with one are played on it. */
const kinds = ['vrm', 'gltf', 'glb', 'vrma', 'bvh', 'fbx'] as const;
export type Kind = (typeof kinds)[number];

export const kindOf = ({ name }: File): Kind | undefined =>
  kinds.find((kind) => name.toLowerCase().endsWith(`.${kind}`));

export const stemOf = ({ name }: File): string => name.replace(/(?<=.)\.[^.]*$/, '');

/** The characters and motions among some files, in the order to open them, and all the others. */
export function sortFiles(files: readonly File[]): { models: File[]; others: File[] } {
  return {
    models: kinds.flatMap((kind) => files.filter((file) => kindOf(file) === kind)),
    others: files.filter((file) => !kindOf(file)),
  };
}

export const takesSideFiles = (file: File): boolean => kindOf(file) === 'gltf' || kindOf(file) === 'glb';

/** It holds copies, since a browser refuses to read a file again once that has been changed or moved. */
export async function createUpload(file: File, others: readonly File[]): Promise<Upload> {
  const copy = async (each: File): Promise<File> => new File([await each.arrayBuffer()], each.name);
  const sideFiles = takesSideFiles(file) ? others : [];
  return { id: Date.now() + Math.random(), file: await copy(file), sideFiles: await Promise.all(sideFiles.map(copy)) };
}

/** The files of a drop, with those in its folders. Call it during the event. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const lists = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(lists)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  // What macOS leaves in a folder has the names of the real files, after a dot.
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) return [await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(filesIn))).flat());
  }
}
