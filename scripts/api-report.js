// Compares the built package's declarations and command line with the reports in api/. `--write` renews them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { entries, root } from './entries.js';

const built = path.join(root, 'dist');
const program = ts.createProgram(
  entries.map((entry) => entry.types),
  { module: ts.ModuleKind.NodeNext, skipLibCheck: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));

/** Every export of a module, with those of its namespaces under dotted names. */
function exportsOf(module, prefix = '') {
  return checker.getExportsOfModule(module).flatMap((exported) => {
    const symbol = resolve(exported);
    const name = prefix + exported.name;
    return symbol.flags & ts.SymbolFlags.ValueModule ? exportsOf(symbol, `${name}.`) : [{ name, symbol }];
  });
}

/** Adds to `found` the package's own top-level declarations that `node` mentions. */
function collectMentions(node, found) {
  const mentioned = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
  const symbol = mentioned && resolve(mentioned);
  const declaration = symbol?.declarations?.[0];
  const isOwn = declaration && path.resolve(declaration.getSourceFile().fileName).startsWith(built);
  if (isOwn && declaration.parent && ts.isSourceFile(declaration.parent)) found.add(symbol);
  ts.forEachChild(node, (child) => collectMentions(child, found));
}

function describe({ name, symbol }) {
  const lines = symbol.declarations.map((declaration) =>
    printer
      .printNode(ts.EmitHint.Unspecified, declaration, declaration.getSourceFile())
      .replace(/^(export )?(declare )?/, '')
      .replace(new RegExp(`\\b${symbol.name}\\b`), name),
  );
  return lines.join('\n');
}

const surfaces = entries.map(({ name, types }) => ({
  name,
  exported: exportsOf(checker.getSymbolAtLocation(program.getSourceFile(types))).sort(byName),
}));
const publicSymbols = new Set(surfaces.flatMap(({ exported }) => exported.map(({ symbol }) => symbol)));

// A type that is not exported still shapes the signatures that mention it. A Set's loop reaches what is added to it.
const reached = new Set(publicSymbols);
for (const symbol of reached) {
  for (const declaration of symbol.declarations) collectMentions(declaration, reached);
}
const supporting = [...reached].filter((symbol) => !publicSymbols.has(symbol));

const help = (...words) =>
  execFileSync(process.execPath, [path.join(built, 'cli/main.js'), ...words, '--help'], { encoding: 'utf8' }).trim();

const reports = {
  ...Object.fromEntries(surfaces.map(({ name, exported }) => [path.basename(name), exported.map(describe)])),
  'supporting-types': supporting.map((symbol) => describe({ name: symbol.name, symbol })).sort(),
  'command-line': [help(), ...['pose', 'explain', 'convert', 'retarget'].map((command) => `\n${help(command)}`)],
};

mkdirSync(path.join(root, 'api'), { recursive: true });
for (const [name, lines] of Object.entries(reports)) {
  const file = path.join(root, 'api', `${name}.txt`);
  const report = `${lines.join('\n')}\n`;
  if (process.argv.includes('--write')) {
    writeFileSync(file, report);
  } else if (!existsSync(file) || readFileSync(file, 'utf8') !== report) {
    console.error(`api/${name}.txt differs from the build. Run "npm run api", and check that the diff only adds.`);
    process.exitCode = 1;
  }
}
console.log(`API: ${publicSymbols.size} exports.`);
