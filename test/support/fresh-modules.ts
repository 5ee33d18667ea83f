import { afterAll, vi } from 'vitest';

// Files share a process, but each gets its own copy of the library: one that was refused WebAssembly stays on its twins.
afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.resetModules();
});
