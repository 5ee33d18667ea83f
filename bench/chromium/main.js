// Usage: node bench/chromium/main.js [job…] [large or small]. The benchmark of the batches, in Chromium.
import path from 'node:path';
import { bundle, isolationHeaders, launchChromium, serve } from '../../scripts/chromium.js';
import { printTables } from '../batch/tables.js';

const browser = await launchChromium();
const code = await bundle(path.join(import.meta.dirname, '../batch/measure.js'));
const server = await serve({ '/measure.js': code }, isolationHeaders);

async function runApart(name, ...args) {
  const page = await browser.newPage();
  try {
    await page.goto(server.url);
    return await page.evaluate(async ([name, args]) => (await import('/measure.js'))[name](...args), [name, args]);
  } finally {
    await page.close();
  }
}

try {
  await printTables(`Chromium ${browser.version()}`, runApart, process.argv.slice(2));
} finally {
  await browser.close();
  server.close();
}
