import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, expect } from 'vitest';
import { openModule, webgpuCanvasFlags } from '../../../scripts/chromium.js';
import { hasReference, referencePath } from '../../../scripts/reference.js';

/** Opens pages/`name`.ts, which can fetch these reference models. Anything that it logs as an error fails the test. */
export async function openPage(name, models = []) {
  const served = hasReference ? models.map((file) => [`/${file}`, readFileSync(referencePath('models', file))]) : [];
  const file = fileURLToPath(new URL(`pages/${name}.ts`, import.meta.url));
  const page = await openModule(file, { files: Object.fromEntries(served), flags: webgpuCanvasFlags });
  afterEach(() => expect(page.errors.splice(0)).toEqual([]));
  afterAll(() => page.close());
  return page.call;
}

/** Leaves a picture in the temporary folder, for people to look at. */
export function keepPicture(name, dataUrl) {
  writeFileSync(path.join(tmpdir(), `trihedron-${name}.png`), Buffer.from(dataUrl.split(',')[1], 'base64'));
}
