import type { Runtime } from '../animation/instance/runtime.js';
import { InstanceState } from '../animation/instance/state.js';

/** Enough for all that the queries of one spot come near, and few enough to stay in the processor's cache. */
const MOST_STAND_INS = 256;

/** A state that takes a character's place in queries. */
export class StandIn {
  readonly state: InstanceState;
  /** It stands at `share` of the way between the poses of these two versions. They are 0 while it holds none. */
  earlier = 0;
  later = 0;
  share = 0.5;

  constructor(runtime: Runtime) {
    this.state = new InstanceState(runtime);
  }
}

/** A model's stand-ins, which its characters take in turn, so that a crowd's matrices take no more room than theirs. */
export class StandIns {
  readonly #runtime: Runtime;
  readonly #all: StandIn[] = [];
  #next = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The one that was taken longest ago. */
  take(): StandIn {
    const index = this.#next;
    this.#all[index] ??= new StandIn(this.#runtime);
    this.#next = (index + 1) % MOST_STAND_INS;
    return this.#all[index];
  }
}
