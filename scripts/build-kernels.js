// Compiles each folder of src/wasm/kernels that has an index, and embeds the binary in src/wasm/generated.
// Usage: node scripts/build-kernels.js [folder…]
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import asc from 'assemblyscript/asc';
import { root } from './entries.js';

const kernels = path.join(root, 'src/wasm/kernels');
const generated = path.join(root, 'src/wasm/generated');

const options = [
  ...['--optimizeLevel', '3', '--shrinkLevel', '0', '--noAssert', '--runtime', 'stub', '--use', 'abort='],
  ...['--enable', 'simd,threads', '--importMemory', '--noExportMemory', '--maximumMemory', '65536'],
  // It warns of a v128 that one file exports to another, though none leaves the module.
  ...['--disableWarning', '112'],
];

async function compile(name) {
  let binary;
  let text;
  const entry = path.join(name, 'index.ts');
  const outputs = ['--outFile', 'kernels.wasm', '--textFile', 'kernels.wat'];
  const { error } = await asc.main([entry, '--baseDir', kernels, ...outputs, ...options], {
    stderr: process.stderr,
    // src/wasm/portable is JavaScript's too, so its files name each other with '.js', to which this compiler adds '.ts'.
    // One of the same name in kernels/portable takes its place.
    readFile(file, folder) {
      const name = file.replace(/\.js\.ts$/, '.ts');
      const choices = [name.replace(/^\.\.\/portable/, 'portable'), name].map((one) => path.resolve(folder, one));
      const source = choices.find((one) => existsSync(one));
      return source ? readFileSync(source, 'utf8') : null;
    },
    writeFile(file, contents) {
      if (file.endsWith('.wasm')) binary = Buffer.from(contents);
      else text = contents;
    },
  });
  if (error) throw new Error(`The ${name} kernels do not compile: ${error.message}`);
  // Every byte of a memory is its owner's, so a data segment would overwrite a user's arena.
  if (/^\s*\(data /m.test(text)) throw new Error(`The ${name} kernels keep static data.`);
  return binary;
}

/** Where the limits of the imported memory begin: the one byte in which a shared build differs. */
function findMemoryFlags(binary) {
  const memoryImport = Buffer.from('\x03env\x06memory\x02', 'latin1');
  const at = binary.indexOf(memoryImport);
  if (at < 0) throw new Error('The kernels import no memory.');
  return at + memoryImport.length;
}

const requested = process.argv.slice(2);
const all = readdirSync(kernels).filter((name) => existsSync(path.join(kernels, name, 'index.ts')));
mkdirSync(generated, { recursive: true });
for (const name of requested.length > 0 ? requested : all) {
  const binary = await compile(name);
  const source = `// Generated from src/wasm/kernels/${name} by scripts/build-kernels.js.
export const base64: string = '${binary.toString('base64')}';
export const memoryFlagsAt: number = ${findMemoryFlags(binary)};
`;
  writeFileSync(path.join(generated, `${name}.ts`), source);
}
