import { statSync } from 'node:fs';
import { Command, type ParseOptionsResult } from 'commander';
import { textError } from '../explain/text/errors.js';

/** A command whose arguments may begin with a minus sign, as `-1,2,3` and YAML do, without being taken for options. */
class NumericCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    return super.parseOptions(args.map((arg) => (/^-(?:[\d.\s]|--|nan\b|inf)/i.test(arg) ? ` ${arg}` : arg)));
  }
}

/** Adds a subcommand that takes numbers as they are typed. */
export function addNumericCommand(program: Command, name: string): Command {
  const command = new NumericCommand(name).copyInheritedSettings(program);
  program.addCommand(command);
  return command;
}

/** The file that the arguments name, `-` for standard input, or `null` when they are themselves the numbers. */
export function fileNamedBy(words: readonly string[]): string | null {
  if (words.length === 0 && process.stdin.isTTY)
    throw textError('no-matrix', 'Give numbers, a file, or - for standard input.');
  if (words.length > 1) return null;
  const [word = '-'] = words;
  if (word === '-') return word;
  const isNumbers = /\d[^\d/\\]{0,20}[\s,;][^\d/\\]{0,20}\d/.test(word) && !/\.[a-z]{2,4}$/i.test(word);
  let isFolder: boolean;
  try {
    isFolder = statSync(word).isDirectory();
  } catch (error) {
    if (isNumbers || word.includes('\n') || !/[a-z]/i.test(word)) return null;
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw textError(
      'unreadable-file',
      isMissing ? `'${word}' is neither a file nor a list of numbers.` : (error as Error).message.slice(0, 200),
    );
  }
  if (isFolder) throw textError('unreadable-file', `'${word}' is a folder, not a file.`);
  return word;
}
