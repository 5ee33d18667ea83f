import type { Model } from 'trihedron/animation';
import type { Camera, Size } from '../stage/camera.js';
import type { Crowd } from './crowd.js';

/** What a frame cost the main thread, in milliseconds. */
export interface CrowdTimes {
  readonly skin: number;
  readonly draw: number;
}

/** Skins posed instances and draws them. The page does the rest: posing, the camera, shooting and the clock. */
export interface CrowdRenderer {
  /** Where the skinning runs, in words. */
  readonly name: string;
  /** Its own canvas, which the page places and the renderer sizes. */
  readonly canvas: HTMLCanvasElement;
  /** Settles if the GPU is lost for good. From then on `draw` throws, with words for the user. */
  readonly lost?: Promise<unknown>;
  /** `size` is in CSS pixels. The camera's lens is for WebGL's clip space. */
  draw(crowd: Crowd, camera: Camera, size: Size): CrowdTimes;
  dispose(): void;
}

/** Makes a renderer for up to `capacity` instances of `model`. Rejects, with words for the user, where it cannot. */
export type CreateCrowdRenderer = (model: Model, capacity: number) => Promise<CrowdRenderer>;
