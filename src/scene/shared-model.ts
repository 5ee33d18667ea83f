import type { Runtime } from '../animation/instance/runtime.js';
import { ClipEnvelopes } from './clip-envelopes.js';
import { PoseLimits } from './pose-limits.js';
import { StandIns } from './stand-ins.js';

/** What the characters of one model share, in every scene. */
export class SharedModel {
  readonly runtime: Runtime;
  readonly limits: PoseLimits;
  readonly envelopes: ClipEnvelopes;
  readonly standIns: StandIns;
  /** Room for the values of the two poses that are being blended. */
  readonly sides: readonly Float64Array[];

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.limits = new PoseLimits(runtime.rig);
    this.envelopes = new ClipEnvelopes(runtime, this.limits);
    this.standIns = new StandIns(runtime);
    this.sides = [runtime.rig.rest.slice(), runtime.rig.rest.slice()];
  }
}

const known = /* @__PURE__ */ new WeakMap<Runtime, SharedModel>();

export function sharedModelOf(runtime: Runtime): SharedModel {
  const shared = known.get(runtime) ?? new SharedModel(runtime);
  known.set(runtime, shared);
  return shared;
}
