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

export const takesSideFiles = (file: File): boolean => kindOf(file) === 'gltf' || kindOf(file) === 'glb';

/** Whether a file that is no model was given on purpose, and not as a buffer, an image or the rest of a folder. */
export const isStray = ({ name }: File): boolean => !/\/|\.(bin|glbin|glbuf|png|jpe?g|webp|avif|ktx2)$/i.test(name);

/** It holds copies, since a browser refuses to read a file again once that has been changed or moved. */
export async function createUpload(file: File, others: readonly File[]): Promise<Upload> {
  const copy = async (each: File, name: string): Promise<File> => new File([await each.arrayBuffer()], name);
  const sideFiles = takesSideFiles(file)
    ? await Promise.all(others.map((each) => copy(each, pathFrom(file, each))))
    : [];
  return { id: Date.now() + Math.random(), file: await copy(file, nameOf(file)), sideFiles };
}
