import { argumentError } from '../errors/index.js';

/** The key of `table` that `name` spells, in any letter case. An unknown name throws, and lists the known ones. */
export function knownName<Name extends string>(table: Record<Name, unknown>, name: string, subject: string): Name {
  const key = String(name).trim().toLowerCase();
  if (Object.hasOwn(table, key)) return key as Name;
  throw argumentError('unknown-name', subject, `is '${name}', but must be one of ${Object.keys(table).join(', ')}.`, {
    name,
    known: Object.keys(table),
  });
}
