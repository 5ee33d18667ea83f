import { Readable, Writable } from 'node:stream';
import { Command, CommanderError } from 'commander';
import { vi } from 'vitest';
import { addConvertCommand } from '../../src/cli/convert/command.js';
import { addExplainCommand } from '../../src/cli/explain/command.js';
import { addPoseCommand } from '../../src/cli/pose/command.js';
import { addRetargetCommand } from '../../src/cli/retarget/command.js';
import { printNotice } from '../../src/cli/terminal.js';

/** Runs a command in this process, which spares starting Node, and gives `status`, `stdout` and `stderr`. */
export async function trihedron(args, { input = '', encoding = 'utf8' } = {}) {
  const bytes = Buffer.from(input);
  const piece = (_, index) => bytes.subarray(index * 65_536, (index + 1) * 65_536);
  const [printed, told] = [[], []];
  const into = (chunks) =>
    new Writable({
      write(chunk, _, done) {
        chunks.push(chunk);
        done();
      },
    });
  const stdin = Readable.from(Array.from({ length: Math.ceil(bytes.length / 65_536) }, piece));
  const spies = Object.entries({ stdin, stdout: into(printed), stderr: into(told) }).map(([name, stream]) =>
    vi.spyOn(process, name, 'get').mockReturnValue(stream),
  );

  const program = new Command().exitOverride().configureOutput({ outputError: (text) => printNotice(text.trim()) });
  for (const add of [addPoseCommand, addRetargetCommand, addExplainCommand, addConvertCommand]) add(program);
  let status = 0;
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) printNotice(error.message);
    status = 1;
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  const stdout = Buffer.concat(printed);
  return { status, stdout: encoding === 'buffer' ? stdout : String(stdout), stderr: String(Buffer.concat(told)) };
}
