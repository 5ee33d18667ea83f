import { Candidates } from '../animation/queries/candidates.js';
import { listHits, objectOf } from '../mesh/found.js';
import { Query } from '../mesh/query.js';
import { ROOT } from './box-tree.js';
import type { Moment } from './history.js';
import type { Lineup } from './lineup.js';
import type { SceneHit, SceneQueryOptions } from './scene-types.js';
import type { Snapshot } from './snapshot.js';

/** A query on its way through a scene. It has all to itself, since its filter may put other queries. */
export class Search implements Moment {
  static readonly #idle: Search[] = [];
  readonly query = new Query();
  lineup: Lineup | null = null;
  share = 0.5;
  #caller = '';
  #filter: SceneQueryOptions['filter'];
  readonly #candidates = new Candidates();
  /** For each entry, the number of the last run whose filter took it, or minus that if it did not. */
  #verdicts = new Float64Array(0);
  #runs = 0;

  /** `close` it afterwards. */
  static open(caller: string, filter: SceneQueryOptions['filter']): Search {
    const search = Search.#idle.pop() ?? new Search();
    search.#caller = caller;
    search.#filter = filter;
    return search;
  }

  close(): void {
    this.lineup = null;
    this.#filter = undefined;
    Search.#idle.push(this);
  }

  /** Runs the query that has begun, and gives its one hit. */
  best<Found extends SceneHit>(isShape: boolean, out?: Found): Found | null {
    this.#run();
    const { best } = this.query;
    return best ? (this.#read(best, isShape, out) as Found) : null;
  }

  /** Runs the query that has begun, and gives its list. */
  all<Found extends SceneHit>(isShape: boolean): Found[] {
    this.#run();
    return listHits(this.query, (_, found) => this.#read(found, isShape) as Found);
  }

  /** Nearest first, so that what lies behind a hit is never resolved. */
  #run(): void {
    const { query, lineup, share } = this;
    if (!lineup) return;
    const { earlier, later, boxTree } = lineup;
    const candidates = this.#candidates;
    if (this.#filter && this.#verdicts.length < earlier.length) this.#verdicts = new Float64Array(2 * earlier.length);
    this.#runs++;
    do {
      candidates.clear();
      boxTree.open(ROOT, query, candidates);
      while (query.reaches(candidates.nearest)) {
        const item = candidates.take();
        if (item >= ROOT) boxTree.open(item, query, candidates);
        else if (this.#counts(earlier[~item], ~item))
          earlier[~item].search(later[~item], share, this.#caller, query, ~item);
      }
    } while (query.again());
  }

  #counts({ entry }: Snapshot, index: number): boolean {
    const filter = this.#filter;
    if (!filter) return true;
    const verdicts = this.#verdicts;
    if (Math.abs(verdicts[index]) !== this.#runs) verdicts[index] = filter(entry) ? this.#runs : -this.#runs;
    return verdicts[index] > 0;
  }

  #read(found: number, isShape: boolean, out?: SceneHit): SceneHit {
    const { earlier, later } = this.lineup as Lineup;
    const index = objectOf(this.query, found);
    const hit = earlier[index].read(later[index], this.share, this.query, found, isShape, out);
    hit.entry = earlier[index].entry;
    return hit;
  }
}
