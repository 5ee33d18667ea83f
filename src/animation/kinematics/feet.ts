import { rangeError, typeError } from '../../errors/index.js';
import { mat4, quat, vec3 } from '../../math/index.js';
import type { Hit } from '../../mesh/hit-types.js';
import type { Quat, Ray, Untagged, Vec3, Vec3Like } from '../../types/index.js';
import type { ModelInstance } from '../instance/instance.js';
import type { InstanceState } from '../instance/state.js';
import { show } from '../model/names.js';
import { bendChain } from './bend.js';
import { Chain } from './chain.js';
import { checkAmount, stateOf } from './checks.js';
import { type Leg, type Legs, legsOf } from './legs.js';
import { sideOf, takeShare } from './turns.js';

/** What a character can stand on: a `Bvh`, a `ModelInstance`, a `SceneIndex`, or an object of your own. */
export interface Ground<World = Untagged, Entry = Untagged> {
  /** The nearest hit, or nothing. The ray's direction has unit length. The arguments are reused after it returns. */
  raycast(
    ray: Ray<World>,
    options: { readonly far: number; readonly filter: (entry: Entry) => boolean },
  ): { readonly distance: number; readonly normal: Vec3Like<World, 'normal'> } | null | undefined;
}

/** What `plantFeet` takes. */
export interface PlantFeetOptions<Entry = Untagged> {
  /** Any number of joints, each with the two above it for its leg. A humanoid's own unless given. */
  readonly feet?: readonly (string | number)[];
  /**
   * How far above or below the instance's floor a foot looks for the ground, as a length in the world. Unless given,
   * it is half the height of the hips.
   */
  readonly maxStep?: number;
  /** Which entries of a `SceneIndex` are ground. */
  readonly filter?: (entry: Entry) => boolean;
}

interface TakesHit {
  raycast(ray: Ray, options: object, out: Hit): ReturnType<Ground['raycast']>;
}

const CALLER = 'plantFeet';
/** Ground within this share of a leg from the floor is the floor: a mesh holds floats. */
const LEVEL = 1e-6;
/** The cosine of the steepest tilt that an ankle takes, 60°. */
const STEEPEST = 0.5;

const chain = /* @__PURE__ */ new Chain(CALLER);
const frame = /* @__PURE__ */ mat4.identity();
const blank = (): Vec3 => [0.5, 0.5, 0.5];
const place = blank();
const other = blank();
const front = blank();
const contact = { share: 0.5 };
const rotation: Quat = [0.5, 0.5, 0.5, 0.5];

/** What one foot found. */
class Foothold {
  /** The ankle in the pose, measured in the world from the instance's origin. */
  readonly ankle = blank();
  /** How far the ground is above the floor. */
  rise = 0.5;
  readonly tilt = quat.identity();
}

/** An instance's search for the ground. Each has its own, since a user's `raycast` may itself plant other feet. */
class Survey {
  readonly footholds: Foothold[] = [];
  readonly origin = blank();
  readonly up = blank();
  readonly ray: Ray = { origin: blank(), direction: blank() };
  readonly hit: Hit = { distance: 0.5, point: blank(), normal: blank(), triangle: 0, barycentric: blank() };
  readonly options: { far: number; readonly filter: (entry: Untagged) => boolean };
  filter: PlantFeetOptions['filter'];

  constructor(instance: ModelInstance) {
    const filter = (entry: Untagged) =>
      entry !== instance && entry?.object !== instance && (!this.filter || this.filter(entry));
    this.options = { far: 0.5, filter };
  }
}

const surveys = /* @__PURE__ */ new WeakMap<ModelInstance, Survey>();

/**
 * Keeps each foot as high over the ground as the pose has it over the model's floor, y = 0, until the next `pose`. It
 * lowers the hips to the lowest foot, bends the knees, and tilts each foot to the ground, less as it lifts. Up is the
 * model's +Y. A foot that finds no ground keeps its place, and on ground that is the floor nothing changes.
 */
export function plantFeet<World = Untagged, Entry = Untagged>(
  instance: ModelInstance<World>,
  ground: Ground<NoInfer<World>, Entry>,
  options?: PlantFeetOptions<Entry>,
): void {
  const state = stateOf(CALLER, instance);
  if (typeof ground?.raycast !== 'function') {
    throw typeError('wrong-type', CALLER, `ground is ${show(ground)}, but must have a raycast method.`);
  }
  const maxStep = options?.maxStep;
  if (maxStep !== undefined) checkAmount(CALLER, 'maxStep', maxStep);
  if (options?.filter !== undefined && typeof options.filter !== 'function') {
    throw typeError('wrong-type', CALLER, `filter is ${show(options.filter)}, but must be a function.`);
  }
  const found = legsOf(CALLER, state.runtime.rig, options?.feet);
  if ((ground as unknown) === instance) return;

  let survey = surveys.get(instance);
  if (!survey) {
    survey = new Survey(instance);
    surveys.set(instance, survey);
  }
  survey.filter = options?.filter;
  const { legs } = found;
  const { footholds } = survey;
  let drop = 0;
  for (let index = 0; index < legs.length; index++) {
    footholds[index] ??= new Foothold();
    if (!findFoothold(state, legs[index], ground, survey, maxStep, footholds[index])) return;
    drop = Math.min(drop, footholds[index].rise);
  }

  if (drop < 0 && found.hips >= 0) moveJoint(state, found.hips, vec3.multiplyScalar(survey.up, drop, place));
  for (let index = 0; index < legs.length; index++) {
    const { rise, tilt } = footholds[index];
    if (drop < 0 || rise !== 0 || tilt[3] !== 1) standOn(state, found, legs[index], survey, footholds[index]);
  }
}

/** Gives false for a character that is flat. */
function findFoothold(
  state: InstanceState,
  leg: Leg,
  ground: Ground,
  survey: Survey,
  maxStep: number | undefined,
  foothold: Foothold,
): boolean {
  const { origin, up, ray } = survey;
  const { ankle, tilt } = foothold;
  if (!chain.load(state, leg.thigh, leg.foot)) return false;
  vec3.load(state.transform, 12, origin);
  const scale = vec3.length(vec3.load(state.transform, 4, up));
  vec3.normalize(up, up);
  chain.offsetOf(chain.placeOf(leg.knee, place), origin);
  const length =
    vec3.distance(chain.offsetOf(chain.placeOf(0, other), origin), place) +
    vec3.distance(chain.offsetOf(chain.placeOf(chain.count - 1, ankle), origin), place);
  const standing = Math.min(Math.max(leg.ankleHeight * scale, 0), length / 2);
  const height = vec3.dot(ankle, up);
  const step = maxStep ?? (length + standing) / 2;
  for (let axis = 0; axis < 3; axis++) {
    ray.origin[axis] = origin[axis] + (ankle[axis] + up[axis] * (step - height));
    ray.direction[axis] = 0 - up[axis];
  }
  survey.options.far = 2 * step;

  // The library's own take a third argument for the hit, and so allocate nothing.
  const hit = (ground as Ground & TakesHit).raycast(ray, survey.options, survey.hit);
  foothold.rise = 0;
  quat.identity(tilt);
  if (!hit) return true;
  if (!(Number.isFinite(hit.distance) && hit.normal && Number.isFinite(vec3.dot(hit.normal, up)))) {
    throw rangeError('not-finite', CALLER, "the ground's hit must have a finite distance and normal.");
  }
  const rise = step - hit.distance;
  if (Math.abs(rise) > step) return true;
  if (Math.abs(rise) > length * LEVEL) foothold.rise = rise;

  vec3.normalize(hit.normal, place);
  if (vec3.dot(place, up) < 0) vec3.negate(place, place);
  if (!sideOf(place, up, other)) return true;
  if (vec3.dot(place, up) < STEEPEST) {
    vec3.addScaled(vec3.multiplyScalar(up, STEEPEST, place), other, Math.sqrt(1 - STEEPEST * STEEPEST), place);
  }
  // A heel rises by a quarter of the hips' height before its toe leaves the ground.
  contact.share = Math.min(2 - (4 * (height - standing)) / (length + standing), 1);
  if (contact.share > 0) takeShare(quat.fromTo(up, place, tilt), contact);
  return true;
}

/** Moves a joint by an offset in the world, which it overwrites. */
function moveJoint(state: InstanceState, node: number, offset: Vec3): void {
  chain.load(state, node, node);
  mat4.transformDirection(chain.fromWorld, offset, offset);
  const { translation } = chain.links[0].local;
  vec3.add(translation, offset, translation);
  chain.store(state, 1);
}

function standOn(state: InstanceState, { legs, isHuman }: Legs, leg: Leg, survey: Survey, foothold: Foothold): void {
  const { origin, up } = survey;
  if (isHuman) {
    // The line between the thighs says where the knees face, however far the clip has turned the body.
    vec3.load(state.worldMatrix(legs[0].thigh, frame), 12, front);
    vec3.cross(vec3.subtract(front, vec3.load(state.worldMatrix(legs[1].thigh, frame), 12, other), front), up, front);
    if (mat4.determinant(state.transform) < 0) vec3.negate(front, front);
  }
  chain.load(state, leg.thigh, leg.foot);
  for (let axis = 0; axis < 3; axis++) {
    place[axis] = foothold.ankle[axis] + up[axis] * foothold.rise + (origin[axis] - chain.toWorld[12 + axis]);
  }
  mat4.transformDirection(chain.fromWorld, place, place);
  mat4.transformDirection(chain.fromWorld, front, front);
  quat.multiply(foothold.tilt, chain.endRotation(rotation), rotation);
  bendChain(chain, state.runtime.rig.model, place, null, leg.knee, isHuman ? front : null);
  chain.setEndRotation(rotation);
  chain.store(state, chain.count);
}
