import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isolationHeaders, openModule } from '../../../scripts/chromium.js';
import { characterFile } from '../../support/character-file.js';
import { blocks, withChecks, writeInPackage } from '../../support/doc-blocks.js';

const format = `(...values) => values.map((value) => typeof value === 'object' ? JSON.stringify(value) : value).join(' ')`;

test.for(blocks.filter(({ fence }) => fence === 'ts browser'))('$name runs, and prints what it says', async (block) => {
  const source = `${withChecks(block, format)}\nexport const finished = () => true;`;
  const file = path.join(writeInPackage(block.name, { 'block.js': source }), 'block.js');
  const files = { '/character.glb': await characterFile() };
  const { call, errors, close } = await openModule(file, { files, headers: isolationHeaders });
  onTestFinished(close);
  expect(await call('finished')).toBe(true);
  expect(errors).toEqual([]);
});
