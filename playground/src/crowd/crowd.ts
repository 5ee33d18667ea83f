import { type Mat4, mat4, type Ray, type Vec3 } from 'trihedron';
import { type Model, ModelInstance, raycastInstances } from 'trihedron/animation';
import { drawGrid } from '../stage/scenery.js';
import { Sketch } from '../stage/sketch.js';

interface Member {
  readonly instance: ModelInstance;
  readonly place: Mat4;
  /** Seconds since it was shot, or `null` while it walks. */
  down: number | null;
}

export interface Shot {
  readonly member: number;
  readonly joint: string;
  readonly distance: number;
  /** Where the point that was hit is now, as its character falls. */
  point(): Vec3;
}

/** Those who are down are drawn in this colour, and show through those who stand before them. */
export const fallenColor: Vec3 = [0.35, 0.02, 0.9];

const secondsToFall = 0.45;
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

/** How far from the middle a crowd of `count` reaches. */
export function crowdRadius(count: number): number {
  return 1.15 * Math.sqrt(count);
}

/** A sketch of the grid on which a crowd of `count` stands. */
export function groundFor(count: number): Sketch {
  const sketch = new Sketch();
  drawGrid(sketch, { cells: 12, spacing: Math.max(1, Math.ceil(Math.sqrt(count) / 6)) });
  return sketch;
}

/** Characters that walk on the spot, each at its own pace, until they are shot. */
export class Crowd {
  instances: readonly ModelInstance[] = [];
  /** The indices of those who have been shot. */
  fallen: readonly number[] = [];
  readonly #model: Model;
  readonly #members: Member[] = [];
  #time = 0;

  constructor(model: Model) {
    this.#model = model;
  }

  /** They stand as a sunflower's seeds do, so any number fill a disc and none moves when more arrive. */
  resize(count: number): void {
    this.#members.splice(count);
    for (let index = this.#members.length; index < count; index++) {
      const [angle, radius] = [index * goldenAngle, crowdRadius(index)];
      const spot: Vec3 = [radius * Math.cos(angle), 0, radius * Math.sin(angle)];
      const place = mat4.chain(mat4.rotationY(0.6 * Math.sin(index * 1.7)), mat4.translation(spot));
      const instance = new ModelInstance(this.#model);
      instance.transform = place;
      this.#members.push({ instance, place, down: null });
    }
    this.instances = this.#members.map(({ instance }) => instance);
    this.fallen = this.fallen.filter((index) => index < count);
  }

  /** Poses every one of them, `seconds` later. With no time passing, those who were shot are already down. */
  advance(seconds: number): void {
    this.#time += seconds;
    for (const [index, member] of this.#members.entries()) {
      let weight = 1;
      if (member.down !== null) {
        member.down = seconds === 0 ? secondsToFall : Math.min(member.down + seconds, secondsToFall);
        const fall = (member.down / secondsToFall) ** 2;
        const lift = mat4.translation([0, 0.25 * fall, 0]);
        member.instance.transform = mat4.chain(mat4.rotationX((-fall * Math.PI) / 2), lift, member.place);
        weight = 1 - fall;
      }
      const time = this.#time * (0.7 + 0.05 * (index % 9)) + 0.37 * index;
      member.instance.pose({ clip: 'Walk', time, loop: true, weight });
    }
  }

  /** Fells the first character that `ray` meets, as it is posed now. */
  shoot(ray: Ray): Shot | null {
    const hit = raycastInstances(this.instances, ray);
    if (!hit) return null;
    const member = this.instances.indexOf(hit.instance);
    if (this.#members[member].down === null) this.fallen = [...this.fallen, member];
    this.#members[member].down ??= 0;
    const onBody = mat4.transformPoint(mat4.invert(hit.instance.transform), hit.point);
    const point = (): Vec3 => mat4.transformPoint(hit.instance.transform, onBody);
    return { member, joint: hit.joint ?? hit.mesh.name, distance: hit.distance, point };
  }

  revive(): void {
    this.fallen = [];
    for (const member of this.#members) {
      member.down = null;
      member.instance.transform = member.place;
    }
  }
}
