import {
  FINGERS,
  type Finger,
  fingerBones,
  type HumanoidBone,
  type HumanoidBones,
  SIDES,
  type Side,
} from '../animation/humanoid/bones.js';
import { quat, vec3 } from '../math/index.js';
import type { Quat, Vec3 } from '../types/index.js';
import { type Build, outward } from './build.js';
import type { Performer } from './performer.js';
import type { Joint, Puppet } from './puppet.js';
import { swingTo, UP } from './rotations.js';

/** Sets one joint's turn, from the source or from joints that were set before it. */
export type Link = () => void;

export interface Leg {
  readonly thigh: Joint;
  readonly shin: Joint;
  readonly foot: Joint;
  readonly toes: Joint | undefined;
}

/** What ties a puppet to a performer. */
export interface Links {
  readonly links: readonly Link[];
  readonly hips: Joint;
  /** The left, then the right. */
  readonly legs: readonly Leg[];
}

const relative = /* @__PURE__ */ quat.identity();
const direction: Vec3 = [0, 0, 0];
const part: Vec3 = [0, 0, 0];

/** Gives the puppet a joint for each bone that the performer can move. A bone that the source lacks stays at rest. */
export function linkBodies(performer: Performer, puppet: Puppet): Links {
  const [source, target] = [performer.build.figure, puppet.build.figure];
  const links: Link[] = [];
  const copy = (bone: HumanoidBone, carrier: Joint | null, model = bone): Joint | undefined => {
    const [from, to] = [source.bones[model], target.bones[bone]];
    if (from === undefined || to === undefined) return undefined;
    const [sensor, joint] = [performer.sensor(from), puppet.add(to, carrier)];
    links.push(() => quat.copy(sensor.turn, joint.turn));
    return joint;
  };
  const need = (bone: HumanoidBone, carrier: Joint | null): Joint => copy(bone, carrier) as Joint;
  const share = (column: (build: Build) => Column, base: Joint): Joint => {
    const [from, to] = [column(performer.build), column(puppet.build)];
    const turns = from.knots.map((node) => performer.sensor(node).turn);
    return to.joints.reduce((carrier, node, index) => {
      const joint = puppet.add(node, carrier);
      links.push(shareColumn(turns, from, to, index, joint.turn));
      return joint;
    }, base);
  };

  const hips = need('hips', null);
  const chest = share(spineOf, hips);
  const head = need('head', share(neckOf, chest));
  for (const bone of ['jaw', 'leftEye', 'rightEye'] as const) copy(bone, head);

  const legs = SIDES.map((side) => {
    const forearm = need(`${side}LowerArm`, need(`${side}UpperArm`, copy(`${side}Shoulder`, chest) ?? chest));
    const twists = source.bones[`${side}Hand`] === undefined ? [] : findTwists(side, puppet, forearm);
    const { tree } = target.clues;
    const wrist = twists.findLast(({ joint }) => tree.holds(joint.node, target.bones[`${side}Hand`] as number));
    const hand = copy(`${side}Hand`, wrist?.joint ?? forearm);
    if (hand && twists.length > 0) links.push(shareTwist(side, forearm, hand, twists));
    for (const finger of FINGERS) {
      const models = fingerBones(side, nearestFinger(source.bones, side, finger));
      fingerBones(side, finger).reduce(
        (carrier, bone, at) => copy(bone, carrier, models[at]) ?? carrier,
        hand ?? forearm,
      );
    }

    const thigh = need(`${side}UpperLeg`, hips);
    const shin = need(`${side}LowerLeg`, thigh);
    const foot = need(`${side}Foot`, shin);
    return { thigh, shin, foot, toes: copy(`${side}Toes`, foot) };
  });
  return { links: [...links, ...linkStrays(puppet)], hips, legs };
}

/** A finger that the source lacks curls with its nearest neighbour, or it would stick out of a fist. A thumb has none. */
function nearestFinger(bones: HumanoidBones, side: Side, finger: Finger): Finger {
  const gap = (other: Finger): number => Math.abs(FINGERS.indexOf(other) - FINGERS.indexOf(finger));
  const present = FINGERS.slice(1).filter(
    (other) => finger !== 'Thumb' && bones[fingerBones(side, other)[0]] !== undefined,
  );
  return present.sort((a, b) => gap(a) - gap(b))[0] ?? finger;
}

/** A spine or a neck, with its length taken as 1. */
interface Column {
  readonly joints: readonly number[];
  /** Where each joint's bone begins, and then 1. */
  readonly starts: readonly number[];
  /** The joint below it, its own, and for a neck the head; and how far along each has its own twist. */
  readonly knots: readonly number[];
  readonly places: readonly number[];
}

function measure({ rest, leg }: Build, joints: readonly number[], top: number): number[] {
  const starts = [0];
  // No bone is quite without length, so that every joint has a place of its own.
  for (const [at, node] of joints.entries())
    starts.push(starts[at] + 1e-4 * leg + rest.distance(node, joints[at + 1] ?? top));
  return starts.map((start) => start / (starts[joints.length] || 1));
}

/** The last joint has the whole twist, since the arms hang from it. */
function spineOf(build: Build): Column {
  const { bones, spine, neck } = build.figure;
  const base =
    neck.find((node) => build.rest.distance(node, spine.at(-1) ?? bones.hips) > 0.02 * build.leg) ?? bones.head;
  const starts = measure(build, spine, base);
  return { joints: spine, starts, knots: [bones.hips, ...spine], places: starts };
}

function neckOf(build: Build): Column {
  const { bones, spine, neck } = build.figure;
  const starts = measure(build, neck, bones.head);
  const middles = neck.map((_, at) => (starts[at] + starts[at + 1]) / 2);
  return { joints: neck, starts, knots: [spine.at(-1) ?? bones.hips, ...neck, bones.head], places: [0, ...middles, 1] };
}

/** A joint twists as the source does at the same height, and leans as the source's bones do, on the whole, over its own. */
function shareColumn(turns: readonly Quat[], from: Column, to: Column, index: number, out: Quat): Link {
  const place = to.places[index + 1];
  const above = Math.max(
    0,
    from.places.findIndex((other) => other >= place),
  );
  const below = Math.max(0, above - 1);
  const blend = above === below ? 0 : (place - from.places[below]) / (from.places[above] - from.places[below]);
  const overlaps = from.joints.flatMap((_, at) => {
    const weight = Math.min(from.starts[at + 1], to.starts[index + 1]) - Math.max(from.starts[at], to.starts[index]);
    return weight > 0 ? { turn: turns[at + 1], weight } : [];
  });
  return () => {
    quat.slerp(turns[below], turns[above], blend, out);
    if (overlaps.length === 0) return;
    direction.fill(0);
    for (const { turn, weight } of overlaps) vec3.addScaled(direction, quat.rotate(turn, UP, part), weight, direction);
    swingTo(out, UP, direction);
  };
}

interface Twist {
  readonly joint: Joint;
  readonly share: number;
}

/** Adds the bones that lie along a forearm to spread the wrist's roll, in its chain or beside it. */
function findTwists(side: Side, puppet: Puppet, forearm: Joint): Twist[] {
  const { rest, figure } = puppet.build;
  const { tree, labels } = figure.clues;
  const hand = figure.bones[`${side}Hand`];
  if (hand === undefined) return [];
  const [along, length] = [rest.direction(forearm.node, hand), rest.distance(forearm.node, hand)];
  const taken = new Set(Object.values(figure.bones));
  return tree.below(forearm.node).flatMap((node) => {
    const { role } = labels[node];
    if (
      taken.has(node) ||
      tree.holds(hand, node) ||
      !(role === 'Twist' || (role !== 'Helper' && tree.holds(node, hand)))
    )
      return [];
    const share = Math.min(1, vec3.dot(vec3.subtract(rest.point(node), forearm.restPoint), along) / length);
    return share > 0.05 ? { joint: puppet.add(node, puppet.holderOf(node) ?? forearm), share } : [];
  });
}

function shareTwist(side: Side, forearm: Joint, hand: Joint, twists: readonly Twist[]): Link {
  const axis = outward(side);
  const offsets = twists.map(({ joint }) => quat.multiply(forearm.fromRest, quat.conjugate(joint.fromRest)));
  const rollOf = (turn: Quat): number => 2 * Math.atan2(turn[0] * axis[0], turn[3]);
  const atRest = rollOf(quat.multiply(forearm.fromRest, quat.conjugate(hand.fromRest)));
  let roll = 0;
  return () => {
    // Of the angles that give this roll, the nearest to the last, so that passing a half turn is no jump.
    const step = rollOf(quat.multiply(quat.conjugate(forearm.turn, relative), hand.turn, relative)) - atRest - roll;
    roll += step - 2 * Math.PI * Math.round(step / (2 * Math.PI));
    for (const [at, { joint, share }] of twists.entries()) {
      quat.multiply(forearm.turn, quat.fromAxisAngle(axis, share * roll, relative), joint.turn);
      quat.multiply(joint.turn, offsets[at], joint.turn);
    }
  };
}

/**
 * Where limbs were found loose, so are lesser bones, such as those of the face. Each that moves vertices is made to
 * follow the nearest joint.
 */
function linkStrays(puppet: Puppet): Link[] {
  const { model, figure, rest, leg } = puppet.build;
  const { tree, flesh } = figure.clues;
  if (tree.parents.every((parent, node) => parent === model.nodes[node].parent)) return [];
  const body = [...puppet.joints];
  return tree.order.flatMap((node) => {
    if (!flesh[node] || puppet.has(node) || puppet.holderOf(node) || tree.holds(node, figure.bones.hips)) return [];
    const nearest = body.reduce((a, b) => (rest.distance(b.node, node) < rest.distance(a.node, node) ? b : a));
    if (rest.distance(nearest.node, node) > 0.35 * leg) return [];
    const joint = puppet.add(node, nearest);
    const offset = quat.multiply(nearest.fromRest, quat.conjugate(joint.fromRest));
    return () => void quat.multiply(nearest.turn, offset, joint.turn);
  });
}
