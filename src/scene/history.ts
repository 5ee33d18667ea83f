import { show } from '../animation/model/names.js';
import { rangeError, typeError } from '../errors/index.js';
import { BoxOrder } from './box-order.js';
import { Lineup } from './lineup.js';
import type { Member, Snapshot } from './snapshot.js';

/** What a query is put to: a lineup, and how far it is from that lineup's earlier snapshots to its later ones. */
export interface Moment {
  lineup: Lineup | null;
  share: number;
}

/** The scene at one update. */
class Tick {
  number = 0;
  time = 0.5;
  readonly #snapshots: Snapshot[] = [];
  readonly lineup: Lineup;
  readonly #next: Snapshot[] = [];
  readonly #passage: Lineup;
  /** The number of the tick that `#next` is from, or 0. */
  #nextNumber = 0;

  constructor(boxOrder: BoxOrder) {
    this.lineup = new Lineup(this.#snapshots, this.#snapshots, boxOrder);
    this.#passage = new Lineup(this.#snapshots, this.#next, boxOrder);
  }

  /** Takes the members as they are, in the room of its own old snapshots where none of the `kept` ticks has them too. */
  record(members: readonly Member[], kept: readonly Tick[]): void {
    const snapshots = this.#snapshots;
    const oldest = kept.length > 0 ? kept[0].number : Infinity;
    const newest = kept.length > 0 ? kept[kept.length - 1].number : 0;
    this.lineup.touch();
    this.#passage.touch();
    this.#next.length = this.#nextNumber = 0;
    const { length } = snapshots;
    for (let index = 0, at = 0; index < members.length; index++) {
      const member = members[index];
      // Members only ever move up the list, so an old snapshot is read before it is written over.
      while (at < length && snapshots[at].entry !== member && snapshots[at].entry.order < member.order) at++;
      const own = at < length && snapshots[at].entry === member ? snapshots[at++] : null;
      const snapshot = member.capture(own && (own.lastTick < oldest || own.firstTick > newest) ? own : null);
      if (snapshot.firstTick < 0) snapshot.firstTick = this.number;
      snapshot.lastTick = this.number;
      snapshots[index] = snapshot;
    }
    snapshots.length = members.length;
  }

  /** The way to the next tick. An entry that is gone by then stays as it is, and one that is new has not yet come. */
  passageTo(next: Tick): Lineup {
    if (this.#nextNumber === next.number) return this.#passage;
    const later = next.#snapshots;
    for (let index = 0, at = 0; index < this.#snapshots.length; index++) {
      const snapshot = this.#snapshots[index];
      this.#next[index] = at < later.length && later[at].entry === snapshot.entry ? later[at++] : snapshot;
    }
    this.#nextNumber = next.number;
    this.#passage.touch();
    return this.#passage;
  }
}

/** The ticks of the last `seconds`, and the one before them if a time within those lies on the way from it. */
export class History {
  readonly seconds: number;
  readonly #ticks: Tick[] = [];
  readonly #boxOrder = new BoxOrder();
  #lastNumber = 0;

  constructor(seconds: number) {
    this.seconds = seconds;
  }

  get latest(): number | null {
    return this.#ticks.length > 0 ? this.#ticks[this.#ticks.length - 1].time : null;
  }

  get earliest(): number | null {
    const { latest } = this;
    return latest === null ? null : Math.max(this.#ticks[0].time, latest - this.seconds);
  }

  /** Adds a tick, which takes the place of one at the same time. */
  record(caller: string, time: number, members: readonly Member[]): void {
    checkTime(caller, time);
    const ticks = this.#ticks;
    const { latest, seconds } = this;
    if (seconds > 0 && latest !== null && time < latest) {
      const reason = `time is ${time}, but must not be before that of the last update, ${latest}.`;
      throw rangeError('out-of-range', caller, reason, { argument: 'time', value: time, latest });
    }
    let tick = seconds === 0 || time === latest ? ticks.pop() : undefined;
    const start = time - seconds + slackAt(time);
    while (ticks.length > 0 && (ticks.length > 1 ? ticks[1].time : time) <= start) tick = ticks.shift();
    tick ??= new Tick(this.#boxOrder);
    tick.number = ++this.#lastNumber;
    tick.time = time;
    tick.record(members, ticks);
    ticks.push(tick);
  }

  /** With no time it is the last tick, and has no lineup if there has been none. */
  locate(caller: string, time: number | undefined, out: Moment): void {
    const ticks = this.#ticks;
    out.share = 0;
    if (time === undefined) {
      out.lineup = ticks.length > 0 ? ticks[ticks.length - 1].lineup : null;
      return;
    }
    checkTime(caller, time);
    const { earliest, latest } = this;
    const slack = slackAt(latest ?? 0);
    if (earliest === null || latest === null || time < earliest - slack || time > latest + slack) {
      throw outsideError(caller, time, this);
    }
    let index = 0;
    for (let last = ticks.length - 1; index < last; ) {
      const middle = (index + last + 1) >>> 1;
      if (ticks[middle].time <= time) index = middle;
      else last = middle - 1;
    }
    const before = ticks[index];
    const after = ticks[Math.min(index + 1, ticks.length - 1)];
    const nearest = time - before.time <= after.time - time ? before : after;
    if (before === after || time < before.time || Math.abs(time - nearest.time) <= slack) {
      out.lineup = nearest.lineup;
      return;
    }
    out.lineup = before.passageTo(after);
    out.share = (time - before.time) / (after.time - before.time);
  }
}

/** A time this near a tick's is that tick's: `now - 0.2` is seldom to the bit what the clock read twelve ticks ago. */
const slackAt = (time: number): number => 1e-9 + 64 * Number.EPSILON * Math.abs(time);

function checkTime(caller: string, time: number): void {
  if (Number.isFinite(time)) return;
  const reason = `time is ${show(time)}, but must be a finite number of seconds.`;
  throw typeof time === 'number'
    ? rangeError('not-finite', caller, reason, { argument: 'time', value: time })
    : typeError('wrong-type', caller, reason, { argument: 'time', value: time });
}

function outsideError(caller: string, time: number, { earliest, latest, seconds }: History): RangeError {
  let held = `which runs from ${earliest} to ${latest}`;
  if (latest === null) held = 'which is empty until the first update';
  else if (seconds === 0) held = `which is just the last update, at ${latest}. Keep more with the option history`;
  const details = { time, earliest, latest, history: seconds };
  return rangeError('out-of-range', caller, `time is ${time}, outside the history, ${held}.`, details);
}
