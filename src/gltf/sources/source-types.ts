/** The contents of a file. A `File`, from a page's drop or file input, is a `Blob`. */
export type FileBytes = ArrayBufferLike | ArrayBufferView | Blob;

/** The buffers and images that a `.gltf` names: `File`s, or bytes by their names in a `Map` or a record. */
export type SideFiles =
  Iterable<File | readonly [name: string, bytes: FileBytes]> | Readonly<Record<string, FileBytes>>;

/** What `loadModel` may read, and whom it tells. */
export interface LoadOptions {
  /**
   * A wider folder, or for a URL a wider URL, in which the model's buffers and images may lie. For a model given as
   * bytes, it is the folder in which they are looked up.
   */
  readonly root?: string | URL;
  /** The model's buffers and images. Where these are given, no others are read. */
  readonly files?: SideFiles;
  /** Stops the reading, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Hears how many bytes have come over the network so far, each time that more arrive. */
  readonly onDownload?: (bytes: number) => void;
  /** Hears of each thing that was passed over or mended, such as a missing image. Nothing is ever logged. */
  readonly onWarning?: (message: string) => void;
}

/**
 * Reads the side file that a URI names, or says why not in words that follow its name. `most` bytes are enough.
 * @internal
 */
export type ReadSideFile = (uri: string, most?: number) => Promise<Uint8Array>;
