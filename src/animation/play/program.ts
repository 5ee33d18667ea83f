// What is fixed about a playback once it has begun, and how `play` reads it from its arguments.
import { rangeError, typeError } from '../../errors/index.js';
import type { Vec2 } from '../../types/index.js';
import { checkFinite } from '../kinematics/checks.js';
import { show } from '../model/names.js';
import type { Rig } from '../model/rig.js';
import { AVERAGE, Blend, FIELDS } from '../pose/blend.js';
import { readMask } from '../pose/layers.js';
import { checkNumbers } from '../pose/local-transforms.js';
import type { BlendPosition, BlendSpace, PlayOptions } from './animator-types.js';

export interface Member {
  clip: number;
  readonly place: Vec2;
  /** How far through itself the clip is when the playback is at its start, from 0 to below 1. */
  phase: number;
}

/** Far more than any game blends, and few enough to be joined into triangles at once. */
const MOST_MEMBERS = 256;
const maskReader = /* @__PURE__ */ new Blend();

/** Games call `play` in every frame, so one of these is filled again and again, and cloned only for a new playback. */
export class Program {
  /** The first `count` are its clips. */
  readonly members: Member[] = [];
  count = 0;
  /** 0 for a clip, and 1 or 2 for a blend space. */
  dimensions = 0;
  loop = true;
  additive = false;
  /** The first `maskLength` are a node and its share for each name in the mask. It is −1 without a mask. */
  readonly mask: number[] = [0.5];
  maskLength = -1;

  /** Checks and takes what `play` was given. */
  read(caller: string, rig: Rig, source: string | number | BlendSpace, options: PlayOptions): this {
    this.count = this.dimensions = 0;
    if (typeof source === 'string' || typeof source === 'number') this.addClip(rig.clipNames.find(caller, source));
    else this.#readSpace(caller, rig, source);
    this.loop = Boolean(options.loop ?? true);
    this.additive = Boolean(options.additive);
    if (options.phases !== undefined) this.#readPhases(caller, rig, options.phases);
    this.maskLength = -1;
    if (options.mask) {
      maskReader.clear();
      readMask(caller, rig, options.mask, maskReader, maskReader.open(AVERAGE, 0));
      this.maskLength = maskReader.length - FIELDS;
      for (let at = 0; at < this.maskLength; at++) this.mask[at] = maskReader.numbers[FIELDS + at] + 0;
    }
    return this;
  }

  /** Whether it has the same clips in the same places. */
  hasClipsOf(other: Program): boolean {
    if (this.count !== other.count || this.dimensions !== other.dimensions) return false;
    for (let index = 0; index < this.count; index++) {
      const { clip, place } = this.members[index];
      const twin = other.#memberOf(clip);
      if (!twin || twin.place[0] !== place[0] || twin.place[1] !== place[1]) return false;
    }
    return true;
  }

  /** Takes from one with the same clips whatever the options leave out. */
  inherit(other: Program, options: PlayOptions): void {
    if (options.loop === undefined) this.loop = other.loop;
    if (options.additive === undefined) this.additive = other.additive;
    if (options.mask === undefined) this.#copyMask(other);
    for (let index = 0; options.phases === undefined && index < this.count; index++) {
      this.members[index].phase = (other.#memberOf(this.members[index].clip) as Member).phase;
    }
  }

  /** Whether one with the same clips also plays them in the same way. */
  playsLike(other: Program): boolean {
    if (this.loop !== other.loop || this.additive !== other.additive || this.maskLength !== other.maskLength)
      return false;
    for (let at = 0; at < this.maskLength; at++) if (this.mask[at] !== other.mask[at]) return false;
    for (let index = 0; index < this.count; index++) {
      if (this.members[index].phase !== other.#memberOf(this.members[index].clip)?.phase) return false;
    }
    return true;
  }

  /** The order counts too, since a mean of rotations depends on it. */
  equals(other: Program): boolean {
    const isInOrder = ({ clip }: Member, index: number) => clip === other.members[index].clip;
    return this.hasClipsOf(other) && this.playsLike(other) && this.members.every(isInOrder);
  }

  clone(): Program {
    const copy = new Program();
    for (const { clip, place, phase } of this.members.slice(0, this.count)) {
      copy.members.push({ clip, place: [place[0], place[1]], phase });
    }
    copy.count = this.count;
    copy.dimensions = this.dimensions;
    copy.loop = this.loop;
    copy.additive = this.additive;
    copy.#copyMask(this);
    return copy;
  }

  /** Checks a position in a space of its dimensions, and writes it as two numbers. */
  readPosition(caller: string, name: string, position: BlendPosition, out: Vec2): Vec2 {
    if (this.dimensions < 2) {
      out[0] = checkFinite(caller, name, position) + 0;
      out[1] = 0;
      return out;
    }
    checkNumbers(caller, name, position as Vec2, 2);
    out[0] = (position as Vec2)[0] + 0;
    out[1] = (position as Vec2)[1] + 0;
    return out;
  }

  /** Adds a clip to a blend space. */
  addPlace(caller: string, clip: number, place: BlendPosition): Member {
    if (this.count === 0) this.dimensions = typeof place === 'object' ? 2 : 1;
    if (this.count === MOST_MEMBERS) {
      throw rangeError('too-large', caller, `a blend space holds at most ${MOST_MEMBERS} clips.`);
    }
    const member = this.addClip(clip);
    const own = this.readPosition(caller, "a clip's place", place, member.place);
    for (let index = 0; index < this.count - 1; index++) {
      const other = this.members[index];
      if (other.clip === clip) throw rangeError('ambiguous', caller, `clip ${clip} has two places.`, { clip });
      if (other.place[0] !== own[0] || other.place[1] !== own[1]) continue;
      throw rangeError('ambiguous', caller, `two clips have the place ${own.slice(0, this.dimensions).join(', ')}.`, {
        place,
      });
    }
    return member;
  }

  #readSpace(caller: string, rig: Rig, space: BlendSpace): void {
    if (isRecord(space)) {
      for (const name in space) {
        if (Object.hasOwn(space, name)) this.addPlace(caller, rig.clipNames.findKey(caller, name), space[name]);
      }
    }
    if (this.count > 0) return;
    const reason = `${show(space)} is not a clip, nor a blend space such as { Idle: 0, Walk: 1.4 }.`;
    throw typeError('wrong-type', caller, reason, { value: space });
  }

  #readPhases(caller: string, rig: Rig, phases: Readonly<Record<string, number>>): void {
    if (!isRecord(phases)) {
      throw typeError('wrong-type', caller, `phases is ${show(phases)}, but must be a record such as { Run: 0.5 }.`);
    }
    for (const name in phases) {
      if (!Object.hasOwn(phases, name)) continue;
      const member = this.#memberOf(rig.clipNames.findKey(caller, name));
      if (!member) throw rangeError('unknown-name', caller, `${show(name)} has a phase, but is not played.`, { name });
      const phase = checkFinite(caller, 'a phase', phases[name]);
      member.phase = (phase - Math.floor(phase)) % 1;
    }
  }

  addClip(clip: number): Member {
    this.members[this.count] ??= { clip, place: [0.5, 0.5], phase: 0.5 };
    const member = this.members[this.count++];
    member.clip = clip;
    member.phase = member.place[0] = member.place[1] = 0;
    return member;
  }

  #memberOf(clip: number): Member | null {
    for (let index = 0; index < this.count; index++) if (this.members[index].clip === clip) return this.members[index];
    return null;
  }

  #copyMask({ mask, maskLength }: Program): void {
    for (let at = 0; at < maskLength; at++) this.mask[at] = mask[at];
    this.maskLength = maskLength;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
