import type { Mat4, Vec2, Vec2Like } from '../../types/index.js';
import type { PoseLayer } from '../pose/layers.js';

/** A named moment of a clip. */
export interface ClipEvent {
  /** In seconds, from 0 to the clip's duration. */
  readonly time: number;
  readonly name: string;
}

/** What `new Animator` takes. */
export interface AnimatorOptions {
  /**
   * The joint whose travel is taken out of the pose and given as `motion`. `true` picks the highest above the hips
   * that any clip moves, or else the hips.
   */
  readonly rootMotion?: boolean | string | number;
  /** The events of each clip, under its name or its index. */
  readonly events?: Readonly<Record<string, readonly ClipEvent[]>>;
}

/** Where a playback stands in its blend space: a number on a line, or `[x, y]` in a plane. */
export type BlendPosition = number | Vec2Like;

/** A place for each of several clips, under its name or its index. */
export type BlendSpace<Position extends BlendPosition = BlendPosition> = Readonly<Record<string, Position>>;

/** What `Animator.play` takes. */
export interface PlayOptions<Position extends BlendPosition = BlendPosition> {
  /** `'base'` unless given. The others lie over it, in the order in which each was first played. */
  readonly track?: string;
  /** The seconds over which it takes the place of what the track plays. 0 unless given. */
  readonly fade?: number;
  /** `true` unless given. A clip that does not loop gives the event `'end'`, and holds its last frame. */
  readonly loop?: boolean;
  /** 1 unless given. Below 0 it plays backward. */
  readonly speed?: number;
  /** Where it begins: its start unless given, or its end if it plays backward. */
  readonly time?: number;
  /** 1 unless given. */
  readonly weight?: number;
  /** Where a blend space begins. The origin unless given. */
  readonly position?: Position;
  /** The joints that it moves, as a layer's mask. */
  readonly mask?: PoseLayer['mask'];
  /** Adds how far the clip has moved since its start to what the tracks give. */
  readonly additive?: boolean;
  /** How far through itself a clip is when the blend space's phase is 0: 0.5 if it begins on the other foot. */
  readonly phases?: Readonly<Record<string, number>>;
}

/** What `Animator.stop` takes. */
export interface StopOptions {
  /** The seconds over which the track fades out. 0 unless given. */
  readonly fade?: number;
}

/** A clip or a blend space that is being played. What is set takes effect at the next `update`. */
export interface Playback<Position extends number | Vec2 = number | Vec2> {
  /** Seconds into a clip, or a blend space's phase from 0 to 1. Setting it passes no event, and gives no motion. */
  time: number;
  speed: number;
  /** How much it covers what is beneath, up to 1, or how much it adds. */
  weight: number;
  /** Where it stands in its blend space. It is copied both ways. A place outside counts as the nearest inside. */
  get position(): Position;
  set position(position: Position extends number ? number : Vec2Like);
  /** Whether it does not loop, and has come to its end. */
  readonly ended: boolean;
}

/** An event that a clip has passed. */
export interface AnimatorEvent {
  /** The name that it was given, or `'end'`. */
  readonly name: string;
  /** The clip's name, or its index if no name finds it. */
  readonly clip: string | number;
  readonly track: string;
  /** The clip's weight in its track at that moment: that of its playback, its fade and its blend space together. */
  readonly weight: number;
}

/** What `Animator.update` gives. */
export interface AnimatorUpdate {
  /** In the order in which they were passed. */
  events: AnimatorEvent[];
  /** The root's travel over the ground and its turn about Y, in the model's space. Multiply `transform` by it. */
  motion: Mat4;
}
