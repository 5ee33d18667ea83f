// How one clip carries its root over the ground.
import { mat4, quat } from '../../math/index.js';
import type { Quat, TransformParts, Vec3 } from '../../types/index.js';
import { sortTracks } from '../clips/timelines.js';
import type { Runtime } from '../instance/runtime.js';
import { blankParts } from '../pose/local-transforms.js';
import { NodeSampler } from './node-sampler.js';
import { Travel } from './travel.js';

/** The square of the cosine of half a tilt of 120°. Further over than that, a root's heading means little. */
const UPRIGHT = 0.25;
const UP: Vec3 = [0, 1, 0];

const parts = /* @__PURE__ */ blankParts();
const step = /* @__PURE__ */ mat4.identity();
const place: Vec3 = [0.5, 0.5, 0.5];
const turn: Quat = [0.5, 0.5, 0.5, 0.5];

/** A moment of a clip: its travel since its start, and the local transforms that are left when that is taken out. */
export class RootSample {
  time = NaN;
  readonly travel = new Travel();
  readonly locals: TransformParts[];

  constructor(nodeCount: number) {
    this.locals = Array.from({ length: nodeCount }, blankParts);
  }
}

/** The space of a node's parent, in the model's. */
class ParentFrame {
  readonly toModel = mat4.identity();
  readonly fromModel = mat4.identity();
  /** With a mirror taken as a scale of −1 on every axis, which no turn notices. */
  readonly rotation = quat.identity();
  /** The axis, in this space, of a turn about the model's Y. */
  readonly up: Vec3 = [0.5, 0.5, 0.5];

  read(sampler: NodeSampler, parents: Int32Array, node: number): void {
    const { toModel, rotation } = this;
    mat4.identity(toModel);
    for (let above = parents[node]; above >= 0; above = parents[above]) {
      mat4.multiply(mat4.compose(sampler.read(above, parts), step), toModel, toModel);
    }
    if (!mat4.tryInvert(toModel, this.fromModel)) this.fromModel.fill(0);
    const sign = mat4.determinant(toModel) < 0 ? -1 : 1;
    for (let cell = 0; cell < 16; cell++) step[cell] = cell < 12 ? toModel[cell] * sign : toModel[cell];
    quat.copy(mat4.decompose(step, parts).rotation, rotation);
    quat.rotate(quat.conjugate(rotation, turn), UP, this.up);
  }
}

/** A part of a clip in which the root is upside down. Its heading goes evenly from that before to that after. */
interface Somersault {
  readonly start: number;
  end: number;
  readonly before: Travel;
  readonly after: Travel;
}

export class RootPath {
  /** Whether the root ever leaves its place or its heading. */
  readonly travels: boolean;
  /** Most clips never turn their root, and need no heading. */
  turns = true;
  /** The travel of one whole loop. */
  readonly lap = new Travel();
  /** For each node, whether the clip, once kept in place, sets its translation, and its rotation. */
  readonly setsTranslation: boolean[];
  readonly setsRotation: boolean[];
  readonly #nodes: readonly number[];
  readonly #parents: Int32Array;
  readonly #sampler: NodeSampler;
  readonly #frames: ParentFrame[];
  readonly #framesMove: boolean;
  /** The root at the clip's start: its place, and the inverse of its rotation. */
  readonly #origin: Vec3 = [0.5, 0.5, 0.5];
  readonly #unturn = quat.identity();
  readonly #somersaults: Somersault[] = [];
  #isUpright = true;

  /** `nodes` are the root, and then the others from which the travel is taken. `above` are the root's ancestors. */
  constructor(runtime: Runtime, clip: number, nodes: readonly number[], above: readonly number[]) {
    const { model, tree } = runtime.rig;
    const { duration, channels: all } = model.clips[clip];
    const channels = all.filter(
      ({ node, path }) => path !== 'weights' && (nodes.includes(node) || above.includes(node)),
    );
    this.#nodes = nodes;
    this.#parents = tree.parents;
    this.#sampler = new NodeSampler(runtime, channels, [...nodes, ...above]);
    this.#frames = nodes.map(() => new ParentFrame());
    const aboveChannels = channels.filter(({ node }) => above.includes(node));
    const { timelines } = sortTracks(runtime.rig, { name: '', duration, channels: aboveChannels });
    this.#framesMove = timelines.some(({ times }) => times.length > 1);

    const sample = new RootSample(nodes.length);
    sample.time = 0;
    this.#sampler.sample(sample);
    this.#readFrames();
    const { translation, rotation } = this.#sampler.read(nodes[0], sample.locals[0]);
    mat4.transformPoint(this.#frames[0].toModel, translation, this.#origin);
    quat.conjugate(quat.multiply(this.#frames[0].rotation, rotation), this.#unturn);

    const keys = Float64Array.from(new Set([0, duration, ...channels.flatMap(({ times }) => [...times])])).sort();
    this.travels = this.#survey(
      keys.filter((time) => time >= 0),
      sample,
    );
    sample.time = duration;
    sample.travel.clear();
    this.lap.copy(this.sample(sample).travel);

    const sets = (path: string) =>
      nodes.map((node, index) => {
        const isCarried = this.travels && (index > 0 || this.#framesMove);
        return isCarried || channels.some((channel) => channel.node === node && channel.path === path);
      });
    this.setsTranslation = sets('translation');
    this.setsRotation = sets('rotation');
  }

  /** Fills a sample for its `time`. */
  sample(sample: RootSample): RootSample {
    const nodes = this.#nodes;
    const frames = this.#frames;
    const origin = this.#origin;
    const { travel, locals } = sample;
    this.#sampler.sample(sample);
    if (this.#framesMove) this.#readFrames();
    for (let index = 0; index < nodes.length; index++) this.#sampler.readPlace(nodes[index], locals[index]);
    if (this.turns) this.#findHeading(sample);

    // The travel turns about where the root began, and then takes it to where it is.
    const { toModel } = frames[0];
    const root = locals[0].translation;
    const x = toModel[0] * root[0] + toModel[4] * root[1] + toModel[8] * root[2] + toModel[12];
    const z = toModel[2] * root[0] + toModel[6] * root[1] + toModel[10] * root[2] + toModel[14];
    const along = 1 - 2 * travel.sine * travel.sine;
    const across = 2 * travel.sine * travel.cosine;
    travel.x = x - (along * origin[0] + across * origin[2]);
    travel.z = z - (along * origin[2] - across * origin[0]);

    for (let index = 0; index < nodes.length; index++) {
      const { toModel, fromModel, up } = frames[index];
      const { translation, rotation } = locals[index];
      let backX = origin[0] - x;
      let backZ = origin[2] - z;
      if (index > 0) {
        mat4.transformPoint(toModel, translation, place);
        backX += (along - 1) * (place[0] - x) - across * (place[2] - z);
        backZ += (along - 1) * (place[2] - z) + across * (place[0] - x);
      }
      translation[0] += fromModel[0] * backX + fromModel[8] * backZ;
      translation[1] += fromModel[1] * backX + fromModel[9] * backZ;
      translation[2] += fromModel[2] * backX + fromModel[10] * backZ;
      if (travel.sine === 0) continue;
      turn[0] = up[0] * -travel.sine;
      turn[1] = up[1] * -travel.sine;
      turn[2] = up[2] * -travel.sine;
      turn[3] = travel.cosine;
      quat.multiply(turn, rotation, rotation);
    }
    return sample;
  }

  /** The heading is the twist about Y of the root's turn since the clip's start. */
  #findHeading(sample: RootSample): void {
    const { travel, time } = sample;
    quat.multiply(quat.multiply(this.#frames[0].rotation, sample.locals[0].rotation, turn), this.#unturn, turn);
    let sine = turn[1];
    let cosine = turn[3];
    this.#isUpright = sine * sine + cosine * cosine >= UPRIGHT;
    for (let index = 0; index < this.#somersaults.length; index++) {
      const { start, end, before, after } = this.#somersaults[index];
      if (time <= start || time >= end) continue;
      const share = (time - start) / (end - start);
      const toward = before.sine * after.sine + before.cosine * after.cosine < 0 ? -share : share;
      sine = before.sine * (1 - share) + after.sine * toward;
      cosine = before.cosine * (1 - share) + after.cosine * toward;
    }
    const size = Math.sqrt(sine * sine + cosine * cosine);
    travel.sine = size > 0 ? sine / size : 0;
    travel.cosine = size > 0 ? cosine / size : 1;
  }

  /** Looks at each key, and between them. Notes the somersaults, and says whether the root travels. */
  #survey(keys: Float64Array, sample: RootSample): boolean {
    const somersaults: Somersault[] = [];
    const { travel } = sample;
    const upright = new Travel();
    let uprightTime = 0;
    let moves = false;
    let turns = false;
    for (let third = 0; third <= (keys.length - 1) * 3; third++) {
      const key = Math.floor(third / 3);
      sample.time = third % 3 === 0 ? keys[key] : keys[key] + ((keys[key + 1] - keys[key]) * (third % 3)) / 3;
      this.sample(sample);
      moves ||= travel.x !== 0 || travel.z !== 0;
      turns ||= travel.sine !== 0;
      const open = somersaults.at(-1)?.end === Infinity ? somersaults.at(-1) : undefined;
      if (this.#isUpright) {
        if (open) open.end = sample.time;
        open?.after.copy(travel);
        upright.copy(travel);
        uprightTime = sample.time;
      } else if (!open) {
        const before = new Travel().copy(upright);
        somersaults.push({ start: uprightTime, end: Infinity, before, after: new Travel() });
      }
    }
    for (const somersault of somersaults) this.#somersaults.push(somersault);
    this.turns = turns;
    return moves || turns;
  }

  #readFrames(): void {
    for (let index = 0; index < this.#nodes.length; index++) {
      this.#frames[index].read(this.#sampler, this.#parents, this.#nodes[index]);
    }
  }
}
