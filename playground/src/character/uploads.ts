// Files as they arrive. "Upload" is only into the page: none leaves the browser.
import { nameOf, pathFrom } from '../ui/file-drop.js';

export interface Upload {
  /** The time at which it came, in milliseconds, with a random fraction. */
  readonly id: number;
  readonly file: File;
  /** The buffers and images that came with it, named by their paths from its folder. */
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

const takesSideFiles = (file: File): boolean => kindOf(file) === 'gltf' || kindOf(file) === 'glb';

/** Those of `others` that were given on purpose, and not as a model's buffers, its images or the rest of its folder. */
export async function findStrays(models: readonly File[], others: readonly File[]): Promise<readonly File[]> {
  if (!models.some(takesSideFiles)) return others;
  const odd = others.filter(({ name }) => !/\/|\.(bin|glbin|glbuf|png|jpe?g|webp|avif|ktx2)$/i.test(name));
  if (odd.length === 0) return odd;
  // A buffer may have any name. A .gltf that cannot be read is reported when it is opened.
  const reads = models.filter((file) => kindOf(file) === 'gltf').map((file) => file.text().catch(() => ''));
  const texts = await Promise.all(reads);
  return odd.filter(({ name }) => !texts.some((text) => text.includes(name) || text.includes(encodeURI(name))));
}

/** It holds copies, since a browser refuses to read a file again once that has been changed or moved. */
export async function createUpload(file: File, others: readonly File[]): Promise<Upload> {
  const copy = async (each: File, name: string): Promise<File> => new File([await each.arrayBuffer()], name);
  const sideFiles = takesSideFiles(file)
    ? await Promise.all(others.map((each) => copy(each, pathFrom(file, each))))
    : [];
  return { id: Date.now() + Math.random(), file: await copy(file, nameOf(file)), sideFiles };
}
