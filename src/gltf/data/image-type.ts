const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^\x89PNG\r\n/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
  [/^.{4}ftypavi[fs]/s, 'image/avif'],
  [/^\xabKTX 20/, 'image/ktx2'],
];

/** The format of an image, by its first bytes, since names and stated types are often wrong. */
export function imageTypeOf(bytes: Uint8Array | null): string | undefined {
  const beginning = String.fromCharCode(...(bytes?.subarray(0, 12) ?? []));
  return SIGNATURES.find(([signature]) => signature.test(beginning))?.[1];
}
