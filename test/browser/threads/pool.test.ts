import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isolationHeaders, openModule } from '../../../scripts/chromium.js';

async function open(headers) {
  const module = await openModule(path.join(import.meta.dirname, 'page.ts'), { headers });
  onTestFinished(module.close);
  return module;
}

test('in an isolated page, workers give the bits of one thread', async () => {
  const { call, errors } = await open(isolationHeaders);
  const { differing, sent, calls } = await call('compare');
  expect(differing).toEqual([]);
  expect(sent).toBeGreaterThan(calls);
  expect(errors).toEqual([]);
});

test('a page without shared memory is told the two headers', async () => {
  const message = await (await open({})).call('start');
  for (const [name, value] of Object.entries(isolationHeaders)) expect(message).toContain(`${name}: ${value}`);
});

test('a page that forbids the workers is told what to allow', async () => {
  const { call } = await open({ ...isolationHeaders, 'Content-Security-Policy': "worker-src 'self'" });
  expect(await call('start')).toContain('worker-src blob:');
});
