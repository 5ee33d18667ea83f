import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { transformSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { root } from '../../scripts/entries.js';

export const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(path.join(root, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

export const readPage = (page) => readFileSync(path.join(root, page), 'utf8');

/** Every fenced block of the manual. `fence` is what follows the backticks: `ts`, `ts browser`, `sh` and so on. */
export const blocks = pages.flatMap((page) => {
  const text = readPage(page);
  return [...text.matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)].map(({ 1: fence, 2: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    return { name: `${path.basename(page, '.md')}-${line}`, fence, code };
  });
});

/**
 * A block as JavaScript, in which `console.log(value); // text` throws unless it prints that text.
 * White space is ignored, and `…` stands for anything. `format` is the source of a function that prints as Node does.
 */
export function withChecks({ code }, format) {
  const checked = code.replace(/console\.log\((.*)\); \/\/ (.*)$/gm, (_, values, text) => {
    return `expectPrinted(${JSON.stringify(text)}, ${values});`;
  });
  return `${transformSync(checked, { loader: 'ts', target: 'es2022' }).code}
    function expectPrinted(text, ...values) {
      const printed = (${format})(...values);
      const pattern = text.replace(/\\s/g, '').replace(/[^\\w…]/g, '\\\\$&').replaceAll('…', '.*');
      if (!new RegExp('^' + pattern + '$').test(printed.replace(/\\s/g, ''))) {
        throw new Error('The manual says ' + text + ', but it prints ' + printed);
      }
    }`;
}

/** Writes files to a new folder inside the package, where its own name resolves. */
export function writeInPackage(name, files) {
  const folder = path.join(root, 'test/docs/generated', `${name}-${process.pid}`);
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [file, contents] of Object.entries(files)) writeFileSync(path.join(folder, file), contents);
  return folder;
}
