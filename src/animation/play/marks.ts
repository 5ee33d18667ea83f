// A playback's events, laid along its time.
import { rangeError, typeError } from '../../errors/index.js';
import { checkFinite } from '../kinematics/checks.js';
import { show } from '../model/names.js';
import type { Rig } from '../model/rig.js';
import type { AnimatorEvent, AnimatorOptions } from './animator-types.js';
import { isRecord, type Program } from './program.js';

/**
 * A loop is counted in whole ticks, so that no event slips between two steps, and ten steps of 0.1 reach one at 1. With
 * the most loops that a step may hold, the count is still exact in a double.
 */
export const TICKS = 0x1_0000_0000;
export const MOST_LAPS = 1e6;

/** Each clip's events, by its index. */
export type EventTable = ReadonlyMap<number, readonly { readonly name: string; readonly tick: number }[]>;

export interface Mark {
  readonly name: string;
  readonly tick: number;
  /** Which of the playback's clips has it, or −1 for an end, which is the strongest clip's. */
  readonly member: number;
  /** The one direction in which it counts, or 0 for both. */
  readonly direction: number;
  /** What it gave last. That is given again while it is still true, so steady play allocates nothing. */
  event: AnimatorEvent | null;
}

export function readEvents(caller: string, rig: Rig, events: AnimatorOptions['events'] = {}): EventTable {
  const refuse = (what: string, value: unknown, needed: string) =>
    typeError('wrong-type', caller, `${what} is ${show(value)}, but must be ${needed}.`, { value });
  if (!isRecord(events)) throw refuse('events', events, "a record such as { Walk: [{ time: 0.1, name: 'step' }] }");
  const table = new Map<number, { name: string; tick: number }[]>();
  for (const [key, list] of Object.entries(events)) {
    const clip = rig.clipNames.findKey(caller, key);
    const { duration } = rig.model.clips[clip];
    if (!Array.isArray(list)) throw refuse(`the events of ${show(key)}`, list, 'a list');
    const ticks = Array.from(list, (event) => {
      if (typeof event?.name !== 'string') throw refuse(`an event's name in ${show(key)}`, event?.name, 'a string');
      const { name } = event;
      const time = checkFinite(caller, `the time of ${show(name)}`, event.time);
      // A duration is a float, so that of a clip of 0.7 seconds falls short of 0.7.
      if (time < 0 || Math.fround(time) > Math.fround(duration)) {
        const reason = `${show(name)} is at ${time} seconds, but ${show(key)} runs from 0 to ${duration}.`;
        throw rangeError('out-of-range', caller, reason, { name, time, duration });
      }
      return { name, tick: duration > 0 ? Math.round(Math.min(time / duration, 1) * TICKS) : 0 };
    });
    table.set(clip, [...(table.get(clip) ?? []), ...ticks]);
  }
  return table;
}

/** The marks in order, and a cursor that walks them through one step. */
export class Marks {
  readonly list: readonly Mark[];
  /** The ticks at which the step begins and ends. The end may be many loops away. */
  from = 0.5;
  to = 0.5;
  direction = 1;
  /** Whether the marks of other loops than the first count. */
  repeats = false;
  /** The mark that is next, its tick, and the fraction of the step at which it comes, or infinity if none is left. */
  index = 0;
  tick = 0.5;
  moment = 0.5;
  /** How many ticks the whole step is worth. */
  span = 0.5;
  #lap = 0;

  /** Gives null if there are none. */
  static of({ members, loop }: Program, events: EventTable): Marks | null {
    const mark = (name: string, tick: number, member: number, direction: number): Mark => {
      return { name, tick, member, direction, event: null };
    };
    const list = members.flatMap(({ clip, phase }, member) => {
      const offset = Math.round(phase * TICKS);
      // Where a phase brings a clip's end and its start together, the end comes first.
      const own = (events.get(clip) ?? []).toSorted((a, b) => Number(b.tick === TICKS) - Number(a.tick === TICKS));
      return own.map(({ name, tick }) => mark(name, tick - offset + (tick < offset ? TICKS : 0), member, 0));
    });
    list.sort((a, b) => a.tick - b.tick);
    if (!loop) return new Marks([mark('end', 0, -1, -1), ...list, mark('end', TICKS, -1, 1)]);
    return list.length > 0 ? new Marks(list) : null;
  }

  constructor(list: readonly Mark[]) {
    this.list = list;
  }

  /** Finds the first mark after `from`, or at it too if `isFresh`. */
  begin(isFresh: boolean): void {
    const { direction } = this;
    this.#lap = 0;
    this.index = direction > 0 ? -1 : this.list.length;
    do this.next();
    while (
      this.moment < Infinity &&
      ((this.tick - this.from) * direction < 0 || (this.tick === this.from && !isFresh))
    );
  }

  next(): void {
    const { list, direction } = this;
    this.index += direction;
    if (this.index < 0 || this.index >= list.length) {
      this.index = direction > 0 ? 0 : list.length - 1;
      this.#lap += direction;
    }
    this.tick = this.#lap * TICKS + list[this.index].tick;
    const isPassed = (this.repeats || this.#lap === 0) && (this.to - this.tick) * direction >= 0;
    this.moment = isPassed ? Math.min(Math.abs(this.tick - this.from) / this.span, 1) : Infinity;
  }
}
