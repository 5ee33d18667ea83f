import { type Mat4, mat4, type Vec3, vec3 } from 'trihedron';
import { snap } from '../stage/handle.js';
import { Orbit, type Viewpoint } from '../stage/orbit.js';
import { drawEdges, drawGhost, drawGrid } from '../stage/scenery.js';
import { type Sketch, unitAxis } from '../stage/sketch.js';
import { Stage } from '../stage/stage.js';
import { columnNames } from '../ui/matrix-grid.js';
import { isOutOfSight, type Sight, sightOf, viewOf } from './framing.js';
import { type EditCells, shownMatrix } from './product.js';
import type { Store } from './state.js';
import type { Subject } from './subject.js';

/** The subject under the product, with an arrow and a handle for each column. */
export function workbenchStage(store: Store, subject: () => Subject, edit: EditCells, signal: AbortSignal): Stage {
  const matrix = (): Mat4 => shownMatrix(store.state);
  const home = (): Viewpoint => viewOf(subject().bounds, shownMatrix({ ...store.state, played: 1 }));
  const orbit = new Orbit(store.state.view ?? home(), () => store.set({ view: orbit.viewpoint }));
  orbit.home = home;

  function draw(sketch: Sketch): void {
    const shown = matrix();
    const { radius, target } = orbit.viewpoint;
    drawGrid(sketch, { spacing: 10 ** Math.max(0, Math.round(Math.log10(radius / 4))), around: target });
    // A lens would tear the model apart across the plane of its eye, so the model is left as it is.
    const sight = sightOf(shown);
    if (sight) {
      subject().draw(sketch, {});
      drawSight(sketch, sight);
      return;
    }
    subject().draw(sketch, { matrix: shown });
    if (!mat4.equals(shown, mat4.identity())) drawGhost(sketch, subject().figure);
    // Where w is not positive there is no point to start an arrow from.
    if (shown[15] <= 0) return;
    sketch.axes(shown);
    const origin = mat4.transformPoint(shown, [0, 0, 0]);
    if (vec3.length(origin) > 0) sketch.arrow([0, 0, 0], origin, 'ink', '', { width: 1.5 });
    sketch.label(origin, columnNames[3], 'ink', vec3.add(origin, [0, 1, 0]));
  }

  const description = 'The model under the product, beside a faint copy of where it began. The arrows are the columns.';
  const stage = new Stage({ description, draw }, orbit, signal);
  for (const [column, name] of columnNames.entries()) {
    const start = (): Vec3 => (column === 3 ? [0, 0, 0] : vec3.load(matrix(), 12));
    stage.addHandle({
      label: column === 3 ? 'The origin' : `The tip of ${name}`,
      at: () => (mat4.isAffine(matrix()) ? mat4.transformPoint(matrix(), unitAxis(column)) : null),
      move: (to, gesture) => edit(4 * column, snap(vec3.subtract(to, start())), gesture),
    });
  }
  store.watch(['steps', 'played', 'view'], stage.invalidate);
  store.watch(['steps', 'view'], ({ view }) => {
    // Until the user turns the view it follows the result, but never from under a drag.
    if (!view && !store.inGesture && isOutOfSight(home(), orbit.viewpoint)) orbit.viewpoint = home();
  });
  return stage;
}

function drawSight(sketch: Sketch, { eye, corners }: Sight): void {
  drawEdges(sketch, corners, { color: 'result', width: 2 });
  for (const corner of corners.slice(0, 4)) sketch.line(eye, corner, { dashed: true });
  sketch.dot(eye, 'ink', 'eye');
  sketch.label(vec3.lerp(corners[6], corners[7], 0.5), 'what this lens sees', 'result');
}
