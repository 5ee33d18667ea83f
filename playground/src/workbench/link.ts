// The workbench's state as the query of its address. docs/playground.md gives the format; a link of any version that
// was ever written must open for ever.
import type { Viewpoint } from '../stage/orbit.js';
import { engineNames } from '../ui/engine-names.js';
import { languageNames, layoutNames } from './code.js';
import { blankState, maxNoteLength, type State } from './state.js';
import { maxSteps, type Step, type StepKind, stepKinds } from './steps.js';

const version = '1';

export function writeLink(state: State): string {
  const { steps, played, view, note, language, layout, axes } = state;
  const fields = {
    steps: steps.map(({ kind, values, on }) => `${on ? '' : 'off-'}${kind}:${writeNumbers(values)}`).join(';'),
    played: played !== blankState.played && writeNumbers([played]),
    view: view && writeNumbers([view.yaw, view.pitch, view.radius, ...view.target].map((n) => +n.toPrecision(4))),
    language: language !== blankState.language && language,
    layout: layout !== blankState.layout && layout,
    axes: axes !== blankState.axes && axes,
    note: new URLSearchParams({ note }).toString().slice('note='.length),
    // Last, so that a link which was cut short is known by the lack of it.
    v: version,
  };
  return Object.entries(fields)
    .flatMap(([name, value]) => (value ? [`${name}=${value}`] : []))
    .join('&');
}

/** Throws a `RangeError`, with a reason for people, on a link that is damaged or of a later version. */
export function readLink(query: string): State {
  const fields = new URLSearchParams(query);
  // A link that ends a sentence often takes the punctuation with it.
  const given = fields.get('v')?.replace(/[.,;)]+$/, '');
  if (!given) throw new RangeError('it has no version number, so it was probably cut short');
  if (given !== version) throw new RangeError(`its version is ${quote(given)}, and this page reads version ${version}`);

  const read = <Value>(name: string, parse: (text: string) => Value, absent: Value): Value => {
    const text = fields.get(name);
    return text ? parse(text) : absent;
  };
  const readName = <Name extends string>(name: string, known: Record<Name, string>, absent: Name): Name =>
    read(name, (text) => knownName(text, known, name), absent);
  return {
    steps: read('steps', readSteps, blankState.steps),
    played: read('played', readPlayed, blankState.played),
    view: read('view', readView, blankState.view),
    note: read('note', readNote, blankState.note),
    language: readName('language', languageNames, blankState.language),
    layout: readName('layout', layoutNames(), blankState.layout),
    axes: readName('axes', engineNames, blankState.axes),
  };
}

function readSteps(text: string): Step[] {
  const pieces = text.split(';');
  if (pieces.length > maxSteps) throw new RangeError(`it has ${pieces.length} steps, and ${maxSteps} is the most`);
  return pieces.map((piece, index) => {
    const [, off, name, numbers] = /^(off-)?([^:]*):?(.*)$/s.exec(piece) ?? [];
    const kind = knownName<StepKind>(name, stepKinds, 'kind of step');
    return { kind, values: readNumbers(numbers, stepKinds[kind].initial.length, `step ${index + 1}`), on: !off };
  });
}

function readPlayed(text: string): number {
  const [played] = readNumbers(text, 1, 'the slider');
  if (played < 0 || played > 1) throw new RangeError(`the slider is at ${played}, and runs from 0 to 1`);
  return played;
}

function readView(text: string): Viewpoint {
  const [yaw, pitch, radius, x, y, z] = readNumbers(text, 6, 'the view');
  const inReach = [yaw, radius, x, y, z].every((value) => Math.abs(value) <= 1e7);
  if (!inReach || Math.abs(pitch) > 85 || radius < 0.05) throw new RangeError('the view is out of range');
  return { yaw, pitch, radius, target: [x, y, z] };
}

function readNote(text: string): string {
  if (text.length > maxNoteLength) throw new RangeError(`its note is longer than ${maxNoteLength} characters`);
  return text;
}

/** The shortest digits that read back as the same doubles. A plus sign would be read as a space. */
function writeNumbers(values: readonly number[]): string {
  return values.join(',').replaceAll('+', '');
}

function readNumbers(text: string, count: number, subject: string): number[] {
  const pieces = text.split(',');
  if (pieces.length !== count) throw new RangeError(`${subject} needs ${count} numbers, and has ${quote(text)}`);
  return pieces.map((piece) => {
    const value = /^-?(\d+(\.\d*)?|\.\d+)(e-?\d+)?$/i.test(piece) ? Number(piece) : Number.NaN;
    if (!Number.isFinite(value)) throw new RangeError(`${subject} has ${quote(piece)} in place of a number`);
    return value;
  });
}

function knownName<Name extends string>(text: string, known: Record<Name, unknown>, subject: string): Name {
  if (!Object.hasOwn(known, text)) throw new RangeError(`${quote(text)} is no known ${subject}`);
  return text as Name;
}

function quote(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
