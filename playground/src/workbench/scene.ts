import { type Mat4, mat4, vec3 } from 'trihedron';
import { columnHandles } from '../stage/column-handles.js';
import { Orbit, type Viewpoint } from '../stage/orbit.js';
import { drawEdges, drawGhost, drawGrid } from '../stage/scenery.js';
import type { Sketch } from '../stage/sketch.js';
import { Stage } from '../stage/stage.js';
import { columnNames } from '../ui/matrix-grid.js';
import { isOutOfSight, type Sight, sightOf, viewOf } from './framing.js';
import type { EditCells } from './product.js';
import { productOf } from './steps.js';
import type { Store } from './store.js';
import type { Subject } from './subject.js';

/** The subject under the product, with an arrow and a handle for each column. */
export function workbenchStage(store: Store, subject: () => Subject, edit: EditCells, signal: AbortSignal): Stage {
  const matrix = (): Mat4 | null => productOf(store.state.steps, store.state.played);
  const home = (): Viewpoint => viewOf(subject().bounds, productOf(store.state.steps) ?? mat4.identity());
  const orbit = new Orbit(store.state.view ?? home(), () => store.set({ view: orbit.viewpoint }));
  orbit.home = home;

  function draw(sketch: Sketch): void {
    const shown = matrix();
    const { radius, target } = orbit.viewpoint;
    drawGrid(sketch, { spacing: 10 ** Math.max(0, Math.round(Math.log10(radius / 4))), around: target });
    if (!shown) return;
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
  // Only the whole product can be edited.
  const editable = (): Mat4 | null => (store.state.played === 1 ? matrix() : null);
  for (const handle of columnHandles(editable, edit)) stage.addHandle(handle);
  store.watch(['steps', 'played', 'view'], stage.invalidate);
  store.watch(['steps', 'view'], ({ view }) => {
    if (view) orbit.viewpoint = view;
    // Until the user turns the view it follows the result, but never from under a drag.
    else if (!store.inGesture && isOutOfSight(home(), orbit.viewpoint)) orbit.viewpoint = home();
  });
  return stage;
}

function drawSight(sketch: Sketch, { eye, corners }: Sight): void {
  drawEdges(sketch, corners, { color: 'result', width: 2 });
  for (const corner of corners.slice(0, 4)) sketch.line(eye, corner, { dashed: true });
  sketch.dot(eye, 'ink', 'eye');
  sketch.label(vec3.lerp(corners[6], corners[7], 0.5), 'what this lens sees', 'result');
}
