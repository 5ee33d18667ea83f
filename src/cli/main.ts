#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addConvertCommand } from './convert/command.js';
import { addExplainCommand } from './explain/command.js';
import { addPoseCommand } from './pose/command.js';
import { addRetargetCommand } from './retarget/command.js';
import { printNotice } from './terminal.js';

const { description, version } = createRequire(import.meta.url)('../../package.json');

const program = new Command('trihedron')
  .description(description)
  .version(version)
  .configureOutput({
    outputError: (text) =>
      printNotice(
        text
          .replace(/^error: /, '')
          .trim()
          .replaceAll('\n', ' '),
      ),
  });
addPoseCommand(program);
addRetargetCommand(program);
addExplainCommand(program);
addConvertCommand(program);

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printNotice(error.message);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  printNotice(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}
