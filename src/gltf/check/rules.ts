import { type Faults, invalid } from '../faults.js';
import type { Gltf, ListName } from '../json.js';
import { checkLimit } from '../limits.js';
import { quote } from '../messages.js';

/** Checks one value of the JSON, which `path` names, and throws if it will not do. */
export type Rule = (value: unknown, path: string, json: Gltf) => void;

export function refuse(path: string, value: unknown, expected: string): never {
  if (value === undefined) throw invalid(`${path} is missing`, { path });
  const kind = Array.isArray(value) ? `a list of ${value.length}` : 'an object';
  const shown = typeof value === 'string' ? quote(value) : typeof value === 'object' && value ? kind : value;
  throw invalid(`${path} is ${shown}, but must be ${expected}`, { path });
}

const rule =
  (holds: (value: unknown) => boolean, expected: string): Rule =>
  (value, path) => {
    if (!holds(value)) refuse(path, value, expected);
  };

export const finite: Rule = /* @__PURE__ */ rule(Number.isFinite, 'a finite number');
export const text: Rule = /* @__PURE__ */ rule((value) => typeof value === 'string', 'text');
export const flag: Rule = /* @__PURE__ */ rule((value) => typeof value === 'boolean', 'true or false');
export const whole: Rule = /* @__PURE__ */ rule(
  (value) => Number.isSafeInteger(value) && (value as number) >= 0,
  'a whole number, not negative',
);

export function oneOf(...choices: unknown[]): Rule {
  return rule((value) => choices.includes(value), `one of ${choices.join(', ')}`);
}

/** An index into one of the file's lists. */
export function indexInto(list: ListName): Rule {
  return (value, path, json) => {
    whole(value, path, json);
    const { length } = json[list];
    if ((value as number) >= length)
      throw invalid(`${path} is ${value}, out of range: "${list}" holds ${length}`, { path });
  };
}

export function listOf(member: Rule, length?: number): Rule {
  return (value, path, json) => {
    if (!Array.isArray(value) || value.length !== (length ?? value.length)) {
      refuse(path, value, length ? `a list of ${length}` : 'a list');
    }
    checkLimit(value.length, 'members of one list');
    for (const [index, item] of value.entries()) member(item, `${path}[${index}]`, json);
  };
}

export function asRecord(value: unknown, path: string): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(path, value, 'an object');
  return value as Record<string, unknown>;
}

/** An object with any keys. */
export function recordOf(member: Rule): Rule {
  return (value, path, json) => {
    for (const [key, item] of Object.entries(asRecord(value, path))) member(item, `${path}[${quote(key)}]`, json);
  };
}

/** An object. Other fields are let be, and an optional one that is `null`, as some exporters write, is removed. */
export function fields(required: Record<string, Rule>, optional: Record<string, Rule> = {}): Rule {
  return (value, path, json) => {
    const record = asRecord(value, path);
    const prefix = path && `${path}.`;
    for (const key in required) required[key](record[key], prefix + key, json);
    for (const key in optional) {
      if (record[key] === null) delete record[key];
      else if (record[key] !== undefined) optional[key](record[key], prefix + key, json);
    }
  };
}

export function optional(members: Record<string, Rule>): Rule {
  return fields({}, members);
}

/** An object whose fields are optional, and are taken out if broken. `spares` runs a check, and says whether it passed. */
export function sparing(members: Record<string, Rule>, spares: (check: () => void) => boolean): Rule {
  const rules = Object.entries(members).map(([key, member]) => [key, optional({ [key]: member })] as const);
  return (value, path, json) => {
    const record = asRecord(value, path);
    for (const [key, rule] of rules) if (key in record && !spares(() => rule(record, path, json))) delete record[key];
  };
}

/** Checks that an accessor is sound, and suits the use that `path` names. */
export function checkAccessor(
  json: Gltf,
  faults: Faults,
  index: number,
  path: string,
  types: readonly string[],
  count?: number,
): void {
  faults.raise(`accessor ${index}`);
  const accessor = json.accessors[index];
  if (!types.includes(accessor.type)) refuse(`the type of ${path}`, accessor.type, types.join(' or '));
  if (accessor.count !== (count ?? accessor.count)) {
    refuse(`the count of ${path}`, accessor.count, `${count}, as the others`);
  }
}
