import path from 'node:path';
import { allBones, type HumanoidBone } from '../../animation/humanoid/bones.js';
import type { Model } from '../../animation/index.js';
import { aliasesOf } from '../../animation/model/aliases.js';
import { isIndex, show } from '../../animation/model/names.js';
import { messageOf, quote } from '../../gltf/messages.js';
import { readFile } from '../../gltf/sources/disk.js';
import { match, refuse } from '../models/choose.js';
import { withSource } from '../models/open.js';
import { commandError } from '../terminal.js';
import { decodeText } from '../text-input.js';
import type { ModelFile } from './clips.js';

const MOST_BYTES = 1_000_000;
const EXAMPLE = '{ "source": { "hips": "Pelvis" }, "target": { "jaw": null } }';
/** What `--json` prints beside the two sides of a map, which may be handed back as it is. */
const REMARKS = ['file', 'method'];

type Bones = Partial<Record<HumanoidBone, number | null>>;

/** The JSON in the file that `--map` names. */
export async function readMap(file: string): Promise<object> {
  return withSource(file, async () => {
    const bytes = await readFile(file, MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) throw commandError('too-large', `a map may have at most ${MOST_BYTES} bytes.`);
    let map: unknown;
    try {
      map = JSON.parse(decodeText(bytes));
    } catch (cause) {
      throw commandError('invalid-file', `it is not JSON: ${messageOf(cause)}`, { cause });
    }
    if (isRecord(map)) return map;
    throw commandError('invalid-file', `a map must be an object, such as ${EXAMPLE}.`);
  });
}

/**
 * The bones that a map gives each file. They stand under `target`, under `source`, under one file's name, or at the top,
 * which is for both sides. Each is for those of its files that have the joint, and the narrowest heading wins.
 */
export function assignBones(map: object, target: ModelFile, sources: readonly ModelFile[]): Map<ModelFile, Bones> {
  const all = [target, ...sources];
  const assigned = new Map(all.map((file): [ModelFile, Bones] => [file, {}]));
  const assign = (key: string, joint: unknown, files: readonly ModelFile[]): void => {
    const bone = boneNamed(key);
    for (const [file, node] of findJoint(bone, joint, files)) (assigned.get(file) as Bones)[bone] = node;
  };

  const sides: Record<string, readonly ModelFile[]> = { target: [target], source: sources };
  const sideOf = (key: string) => sides[/^(source|target)(bones)?$/.exec(fold(key))?.[1] ?? ''];
  const entries = Object.entries(map).filter(([key]) => !REMARKS.includes(key));
  for (const [key, joint] of entries) if (!isRecord(joint) && !sideOf(key)) assign(key, joint, all);
  const sections = [
    ...entries.filter(([key, bones]) => sideOf(key) && bones !== null),
    ...entries.filter(([key, bones]) => !sideOf(key) && isRecord(bones)),
  ];
  for (const [heading, bones] of sections) {
    const files = sideOf(heading) ?? all.filter(({ file }) => heading === file || heading === path.basename(file));
    if (files.length === 0 || !isRecord(bones)) {
      const fault = files.length === 0 ? 'is not "source", "target" or one of the files' : 'holds no object';
      throw commandError('invalid-file', `${show(heading)} ${fault}. A map looks like ${EXAMPLE}.`, { heading });
    }
    for (const [key, joint] of Object.entries(bones)) assign(key, joint, files);
  }
  return assigned;
}

/** What a map calls a node: its name, or its number if the name would lead to another. */
export function jointLabel(model: Model, node: number): string | number {
  const { name } = model.nodes[node];
  return nodeNamed(model, name) === node ? name : node;
}

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Unity writes `LeftUpperArm`, and Blender's add-ons `left_upper_arm`. */
const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

function boneNamed(name: string): HumanoidBone {
  const bone = allBones().find((known) => fold(known) === fold(name));
  if (bone) return bone;
  const message = `There is no humanoid bone ${show(name)}. The bones are ${allBones().join(', ')}.`;
  throw commandError('unknown-name', message, { kind: 'humanoid bone', name });
}

function findJoint(bone: HumanoidBone, joint: unknown, files: readonly ModelFile[]): [ModelFile, number | null][] {
  if (joint === null) return files.map((file) => [file, null]);
  if (typeof joint !== 'string' && typeof joint !== 'number')
    throw commandError('wrong-type', `${bone} is ${show(joint)}, but must be a joint's name, its number or null.`, {
      bone,
    });
  const found = files.flatMap((file): [ModelFile, number][] => {
    const node = typeof joint === 'string' ? nodeNamed(file.model, joint) : joint;
    return isIndex(node, file.model.nodes.length) ? [[file, node]] : [];
  });
  if (found.length === 0) {
    const nodes = files.flatMap(({ model }) => model.nodes);
    refuse('joint', String(joint), nodes, files.map(({ file }) => quote(file)).join(' or '));
  }
  if (found.length > 1 && found.some(([, node]) => String(node) === String(joint).trim())) {
    const message = `${bone} is number ${joint}, but of which file? Put it under "target", or under a source's name.`;
    throw commandError('ambiguous', message, { bone });
  }
  return found;
}

/** Of nodes that share a name, a skin's joint has it. */
function nodeNamed(model: Model, word: string): number | undefined {
  const nodes = match(word, [...model.nodes.keys()], (node) => [model.nodes[node].name]);
  const joint = nodes.find((node) => model.skins.some(({ joints }) => joints.includes(node)));
  return joint ?? nodes[0] ?? aliasesOf(model)?.get(word);
}
