import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openModule, webgpuCanvasFlags } from '../../../scripts/chromium.js';
import { hasReference, referencePath } from '../../../scripts/reference.js';
import { keepPicture } from '../gpu/open.js';

const KINDS = ['WebGLRenderer', 'WebGPURenderer', 'WebGPURenderer on WebGL 2'];
const MODELS = [
  'models/Knight.glb',
  'models/Fox.glb',
  'models/CesiumMan.glb',
  'rigs/mixamo.glb',
  'models/AnimatedMorphCube.glb',
];
const manifestOf = (folder) => JSON.parse(readFileSync(new URL(`../../../${folder}/package.json`, import.meta.url)));

describe.each(['three', 'three-oldest'])('%s', (version) => {
  let page = null;
  beforeAll(async () => {
    const files = Object.fromEntries(
      hasReference ? MODELS.map((file) => [`/${file}`, readFileSync(referencePath(file))]) : [],
    );
    const file = fileURLToPath(new URL('page.ts', import.meta.url));
    page = await openModule(file, { files, flags: webgpuCanvasFlags, packages: { three: version } });
  });
  afterEach(() => expect(page.errors.splice(0)).toEqual([]));
  afterAll(() => page.close());

  /** Of the pixels that the characters and their shadows cover, one in a hundred may fall on the other side of an edge. */
  async function expectSame(kind, file, options) {
    const { covered, wrong, picture } = await page.call('compare', kind, file, options);
    keepPicture([version, kind, file, options.variation].join('-').replace(/\W+/g, '-'), picture);
    expect(covered).toBeGreaterThan(2000);
    expect(wrong).toBeLessThan(covered / 100);
  }

  test('is the version that the page runs, and the oldest is the least that the package asks for', async () => {
    const { version: installed } = manifestOf(`node_modules/${version}`);
    expect(await page.call('revision')).toBe(installed.split('.')[1]);
    if (version === 'three-oldest') expect(manifestOf('.').peerDependencies.three).toBe(`>=${installed}`);
  });

  describe.each(KINDS)('%s', (kind) => {
    test('draws skins, morphs and rigid parts as clones are drawn, with the shadows of every kind of light', () =>
      expectSame(kind, 'arm', { lights: ['directional', 'spot', 'point'] }));

    test.skipIf(!hasReference).each(MODELS)('draws %s as clones are drawn', (file) =>
      expectSame(kind, file, { lights: ['directional'] }),
    );

    test.each([kind === 'WebGLRenderer' ? 'hook' : 'nodes', 'override', 'clay', 'displaced', 'kinds'])(
      "keeps the user's materials: %s",
      (variation) => expectSame(kind, 'arm', { lights: ['directional'], variation }),
    );

    test('makes one call for each mesh and winding, without the member that is out of view, whose shadow is in it', async () => {
      const { counts, shadow, lostToOthers } = await page.call('cull', kind);
      // Of the four in view one is mirrored, and one hides the sleeve's two meshes.
      expect(counts).toEqual([1, 1, 1, 2, 2, 3]);
      expect(shadow).toBeGreaterThan(30);
      expect(lostToOthers).toBe(0);
    });

    test('grows, follows its materials, and frees what it made and nothing else', async () => {
      const result = await page.call('live', kind);
      expect(result).toMatchObject({ after: result.before, afterGrowing: 0, afterDisposing: 0 });
      expect(result.during).toEqual([result.before[0] + 6, result.before[1] + 2]);
      expect(result.afterEditing).toBeGreaterThan(200);
      expect(result.sourceHarmed).toBeLessThan(20);
    });

    test('follows a property that a material gains later', async () => {
      const { covered, wrong } = await page.call('extend', kind);
      expect(covered).toBeGreaterThan(1000);
      expect(wrong).toBeLessThan(covered / 100);
    });

    test('draws the same after its context was lost', async () => {
      const { covered, wrong } = await page.call('loseContext', kind);
      expect(covered).toBeGreaterThan(2000);
      expect(wrong).toBe(0);
    });

    test("refuses a capacity past the device's limit, and the other renderer", async () => {
      const { code, details } = await page.call('refusal', kind, kind, 2 ** 24);
      expect(code).toBe('too-large');
      expect(details.limit).toBeLessThan(2 ** 24);
      const other = kind === 'WebGLRenderer' ? 'WebGPURenderer' : 'WebGLRenderer';
      expect(await page.call('refusal', kind, other, 8)).toMatchObject({ code: 'wrong-type' });
    });
  });

  test.skipIf(!hasReference || version !== 'three').each(MODELS.slice(0, 4))(
    '%s keeps its looks with three triangles in ten',
    async (file) => {
      const { covered, wrong, picture } = await page.call('simplify', KINDS[0], file);
      keepPicture(`simplified-${file.replace(/\W+/g, '-')}`, picture);
      expect(wrong).toBeGreaterThan(0);
      expect(wrong).toBeLessThan(covered / 2);
    },
  );
});
