import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/entries.js';
import { pages, readPage } from '../support/doc-blocks.js';

const linksOf = (page) => [...readPage(page).matchAll(/\]\((?!https:)([^)\s]+)\)/g)].map(([, target]) => target);

const anchorsOf = (page) =>
  [...readPage(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.for(pages)('every link of %s leads somewhere', (page) => {
  const broken = linksOf(page).filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? path.join(path.dirname(page), file) : page;
    return !existsSync(path.join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.filter((page) => page !== 'README.md' && !linksOf('README.md').includes(page))).toEqual([]);
});
