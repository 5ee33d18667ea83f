import type { Command } from 'commander';
import { layouts } from '../../conventions/layouts.js';
import { describe, explain } from '../../explain/index.js';
import { format } from '../../math/mat4/index.js';
import { describeReading, layoutOption, readMatrixFrom } from '../matrix-input.js';
import { addNumericCommand, fileNamedBy } from '../numeric-command.js';
import { printJson, printLines } from '../terminal.js';
import { shortText, withInput } from '../text-input.js';

interface ExplainOptions {
  layout?: string;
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
      const source = file === null ? { name: 'explain', text: words.join(' ') } : await withInput(file, shortText);
      const reading = readMatrixFrom(source, layoutOption(layout));
      const { parsed } = reading;
      const explanation = explain(parsed.matrix);
      if (json) return printJson({ ...explanation, ...parsed });
      const rows = format(parsed.matrix).split('\n');
      printLines([describeReading(reading), ...rows.map((row) => `  ${row}`), '', ...describe(explanation)]);
    });
}
