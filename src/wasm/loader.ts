import type { KernelMemory } from './memory.js';

/** A twin takes the memory, then exactly its kernel's arguments: pointers, counts and numbers. */
type Twins = Record<string, (memory: KernelMemory, ...numbers: number[]) => unknown>;

/** The kernels of one module, bound to a memory. Their signatures are those of their twins. */
export type Kernels<Module extends Twins> = {
  readonly [Name in keyof Module]: Module[Name] extends (memory: KernelMemory, ...rest: infer Rest) => infer Result
    ? (...rest: Rest) => Result
    : never;
};

/** What scripts/build-kernels.js writes for a module. */
interface Binary {
  readonly base64: string;
  readonly memoryFlagsAt: number;
}

/** The flags of a memory's limits in the binary format: it has a maximum, and it is shared. */
const SHARED_LIMITS = 0x03;

/** One WebAssembly module with its JavaScript twins. It is compiled at first use, and serves any number of memories. */
export class KernelModule<Module extends Twins> {
  readonly #binary: Binary;
  readonly #twins: Module;
  /** By whether the memory is shared; `null` where compiling was refused. */
  readonly #compiled = new Map<boolean, WebAssembly.Module | null>();
  readonly #bound = new WeakMap<KernelMemory, Kernels<Module>>();

  constructor(binary: Binary, twins: Module) {
    this.#binary = binary;
    this.#twins = twins;
  }

  /** The kernels on `memory`: WebAssembly where it runs, or else the twins. The result lasts as long as the memory. */
  on(memory: KernelMemory): Kernels<Module> {
    let kernels = this.#bound.get(memory);
    if (!kernels) {
      const module = this.#compileFor(memory);
      kernels = module
        ? (new WebAssembly.Instance(module, { env: { memory: memory.wasm as WebAssembly.Memory } }).exports as never)
        : this.twinsOn(memory);
      this.#bound.set(memory, kernels);
    }
    return kernels;
  }

  twinsOn(memory: KernelMemory): Kernels<Module> {
    const bound = Object.entries(this.#twins).map(([name, twin]) => [name, twin.bind(null, memory)]);
    return Object.fromEntries(bound);
  }

  backendOn(memory: KernelMemory): 'simd' | 'javascript' {
    return this.#compileFor(memory) ? 'simd' : 'javascript';
  }

  #compileFor(memory: KernelMemory): WebAssembly.Module | null {
    if (!memory.wasm) return null;
    const shared = memory.buffer[Symbol.toStringTag] === 'SharedArrayBuffer';
    if (!this.#compiled.has(shared)) this.#compiled.set(shared, compile(this.#binary, shared));
    return this.#compiled.get(shared) ?? null;
  }
}

function compile({ base64, memoryFlagsAt }: Binary, shared: boolean): WebAssembly.Module | null {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  // A module takes shared memory or plain, never both, and the two builds differ in this byte alone.
  if (shared) bytes[memoryFlagsAt] = SHARED_LIMITS;
  try {
    return new WebAssembly.Module(bytes);
  } catch {
    // A content security policy forbids it, or the engine has no SIMD.
    return null;
  }
}
