// The weights of a blend space. Its places are joined into triangles, or into a line if they lie on one.
import type { Vec2 } from '../../types/index.js';

type Edge = readonly [number, number];

/** A place within this share of an edge's length from its line is on that line. */
const IN_LINE = 1e-9;

/** Twice the signed area of a triangle. It is exactly zero if `b` or `c` is `a`. */
function area(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** The dot product of `b − a` and `c − a`. */
function along(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[0] - a[0]) + (b[1] - a[1]) * (c[1] - a[1]);
}

/** 1 if `c` is to the left of the line from `a` to `b`, −1 if to its right, and 0 if on it. */
function sideOf(a: Vec2, b: Vec2, c: Vec2): number {
  return Math.abs(area(a, b, c)) <= IN_LINE * along(a, b, b) ? 0 : Math.sign(area(a, b, c));
}

export class BlendMesh {
  readonly #places: readonly Vec2[];
  readonly #edges: Edge[] = [];
  /** Counter-clockwise. */
  readonly #triangles: (readonly [number, number, number])[] = [];

  /**
   * Joins the places, which must all differ, by the shortest edges that do not cross. Unlike Delaunay's test of
   * circles, that is not upset by a grid or a ring, which is how clips are laid out.
   */
  constructor(places: readonly Vec2[]) {
    this.#places = places;
    const pairs = places.flatMap((_, b) => places.slice(0, b).map((_, a): Edge => [a, b]));
    const sizeOf = ([a, b]: Edge) => along(places[a], places[b], places[b]);
    const neighbours = places.map(() => new Set<number>());
    for (const [a, b] of pairs.sort((first, second) => sizeOf(first) - sizeOf(second))) {
      if (!this.#isFree(places[a], places[b])) continue;
      this.#edges.push([a, b]);
      for (const c of neighbours[a]) if (neighbours[b].has(c)) this.#addIfEmpty(a, b, c);
      neighbours[a].add(b);
      neighbours[b].add(a);
    }
  }

  /** Writes each place's weight at `position`, or at the nearest point of the mesh. At most three are not 0. */
  weigh(position: Vec2, weights: number[]): void {
    const places = this.#places;
    const triangles = this.#triangles;
    for (let index = 0; index < places.length; index++) weights[index] = 0;
    for (let index = 0; index < triangles.length; index++) {
      const corners = triangles[index];
      const a = area(position, places[corners[1]], places[corners[2]]);
      const b = area(position, places[corners[2]], places[corners[0]]);
      const c = area(position, places[corners[0]], places[corners[1]]);
      const sum = a + b + c;
      if (!(a >= 0 && b >= 0 && c >= 0 && sum > 0 && sum < Infinity)) continue;
      weights[corners[0]] = a / sum;
      weights[corners[1]] = b / sum;
      weights[corners[2]] = c / sum;
      return;
    }
    this.#weighOnEdge(position, weights);
  }

  #weighOnEdge(position: Vec2, weights: number[]): void {
    const places = this.#places;
    const edges = this.#edges;
    let first = 0;
    let second = 0;
    let nearestShare = 0;
    let nearestX = places[0][0];
    let nearestY = places[0][1];
    for (let index = 0; index < edges.length; index++) {
      const a = places[edges[index][0]];
      const b = places[edges[index][1]];
      const share = Math.min(Math.max(along(a, b, position) / along(a, b, b), 0), 1);
      const x = a[0] * (1 - share) + b[0] * share;
      const y = a[1] * (1 - share) + b[1] * share;
      // Half the difference of the two squared distances, which keeps its sign however far off the position is.
      const gain =
        (x - nearestX) * (position[0] - (x + nearestX) / 2) + (y - nearestY) * (position[1] - (y + nearestY) / 2);
      if (!(gain > 0)) continue;
      first = edges[index][0];
      second = edges[index][1];
      nearestShare = share;
      nearestX = x;
      nearestY = y;
    }
    weights[second] = nearestShare;
    weights[first] = 1 - nearestShare;
  }

  /** Whether the edge between these places passes through no other, and crosses no edge. */
  #isFree(a: Vec2, b: Vec2): boolean {
    const places = this.#places;
    const parts = (from: Vec2, to: Vec2, p: Vec2, q: Vec2) => sideOf(from, to, p) * sideOf(from, to, q) < 0;
    return (
      !places.some((place) => sideOf(a, b, place) === 0 && along(place, a, b) < 0) &&
      !this.#edges.some(([c, d]) => parts(a, b, places[c], places[d]) && parts(places[c], places[d], a, b))
    );
  }

  #addIfEmpty(first: number, second: number, third: number): void {
    const places = this.#places;
    const isClockwise = area(places[first], places[second], places[third]) < 0;
    const corners = isClockwise ? ([first, third, second] as const) : ([first, second, third] as const);
    const [a, b, c] = corners.map((corner) => places[corner]);
    const holds = (place: Vec2) => area(place, a, b) > 0 && area(place, b, c) > 0 && area(place, c, a) > 0;
    if (!places.some(holds)) this.#triangles.push(corners);
  }
}
