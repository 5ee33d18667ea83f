// A remnant is the change from one pose to another, laid out as a pose's values, for an additive layer to apply.
import { quat } from '../../math/index.js';
import { LOCAL_SIZE, ROTATION } from '../../wasm/layouts/animation.js';
import type { Rig } from '../model/rig.js';

const unchanged = /* @__PURE__ */ new WeakMap<Rig, Float64Array>();

/** The remnant that changes nothing, which the others are measured from. Do not write to it. */
export function noChange(rig: Rig): Float64Array {
  let values = unchanged.get(rig);
  if (!values) {
    values = new Float64Array(rig.rest.length);
    for (let at = ROTATION + 3; at < rig.localsLength; at += LOCAL_SIZE) values[at] = 1;
    unchanged.set(rig, values);
  }
  return values;
}

/** Overwrites `to` with the change that leads to it from `from`. Showing and hiding are switches, and are left out. */
export function changeBetween(rig: Rig, from: Float64Array, to: Float64Array): Float64Array {
  const [start, turn] = [quat.identity(), quat.identity()];
  const subtract = (first: number, end: number) => {
    for (let at = first; at < end; at++) to[at] = to[at] - from[at] + 0;
  };
  for (let at = 0; at < rig.localsLength; at += LOCAL_SIZE) {
    quat.conjugate(quat.load(from, at + ROTATION, start), start);
    quat.normalize(quat.multiply(start, quat.load(to, at + ROTATION, turn), turn), turn);
    subtract(at, at + LOCAL_SIZE);
    // A saved state is JSON, which has no −0.
    for (let index = 0; index < 4; index++) to[at + ROTATION + index] = turn[index] + 0;
  }
  subtract(rig.localsLength, to.length);
  for (const at of rig.shownAt) if (at >= 0) to[at] = 0;
  return to;
}
