import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openModule } from '../../../scripts/chromium.js';
import { expectedWithout } from '../../batch/without-wasm.js';
import { expectClose } from '../../support/close.js';

async function open(policy) {
  const headers = { 'Content-Security-Policy': policy };
  const module = await openModule(path.join(import.meta.dirname, 'page.js'), { headers });
  onTestFinished(module.close);
  return module;
}

test('under a policy that forbids WebAssembly, everything works and backend() says so', async () => {
  const { call } = await open("script-src 'self'");
  expectClose(await call('survey'), expectedWithout, 1e-6);
});

test("with 'wasm-unsafe-eval' the kernels run, until the page has no more memories", async () => {
  const { call, errors } = await open("script-src 'self' 'wasm-unsafe-eval'");
  expectClose(await call('survey'), { ...expectedWithout, backends: ['simd', 'simd'] }, 1e-6);
  expect(await call('crowdOut')).toEqual({ backends: ['simd', 'javascript'], results: ['1,2,3'] });
  expect(errors).toEqual([]);
});
