import { validateBytes } from 'gltf-validator';

/** The errors that the Khronos validator finds in a GLB. */
export async function validationErrors(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0);
}

export function jsonOf(glb) {
  const bytes = Buffer.from(glb);
  return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
}
