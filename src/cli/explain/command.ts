import type { Command } from 'commander';
import { type Layout, layouts } from '../../conventions/layouts.js';
import { describe, explain, type ParsedMatrix, parseMatrix } from '../../explain/index.js';
import { format } from '../../math/mat4/index.js';
import { addNumericCommand, fileNamedBy } from '../numeric-command.js';
import { printJson, printLines } from '../terminal.js';
import { readShortText } from '../text-input.js';

interface ExplainOptions {
  layout?: Layout;
  json?: boolean;
}

export function addExplainCommand(program: Command): void {
  addNumericCommand(program, 'explain')
    .description('say what a matrix does')
    .argument('[matrix...]', 'the matrix as it was printed, a file that holds it, or - for standard input')
    .option('--layout <name>', `the order of the numbers: ${layouts().join(', ')}`)
    .option('--json', 'print one JSON object')
    .addHelpText('after', "\nExample:\n  trihedron explain 'matrix3d(0,1,0,0, -1,0,0,0, 0,0,1,0, 5,0,0,1)'")
    .action(async (words: string[], { layout, json }: ExplainOptions) => {
      const file = fileNamedBy(words);
      const parsed = parseMatrix(file === null ? words.join(' ') : await readShortText(file), { layout });
      const explanation = explain(parsed.matrix);
      if (json) return printJson({ ...explanation, ...parsed });
      const rows = format(parsed.matrix).split('\n');
      printLines([describeReading(parsed), ...rows.map((row) => `  ${row}`), '', ...describe(explanation)]);
    });
}

/** Says how the numbers were taken and, if that was assumed, how to take them the other way. */
export function describeReading({ layout, assumed }: ParsedMatrix): string {
  if (!assumed) return `Read as ${layout}.`;
  const other = layout.startsWith('row') ? layout.replace('row', 'column') : layout.replace('column', 'row');
  return `Read as ${layout}, which is assumed: the numbers do not show their order. For the other, pass --layout ${other}.`;
}
