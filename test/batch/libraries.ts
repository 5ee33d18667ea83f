import { vi } from 'vitest';

/** A fresh copy of `trihedron/batch` that was refused its module, and so runs the twins. */
export async function twinLibrary() {
  vi.resetModules();
  const library = await import('trihedron/batch');
  const refusal = vi.spyOn(WebAssembly, 'Module').mockImplementation(function refuse() {
    throw new WebAssembly.CompileError('Refused.');
  });
  library.backend();
  refusal.mockRestore();
  return library;
}
