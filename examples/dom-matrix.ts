// Passes matrices to and from DOMMatrix, CSS and a canvas. It needs a browser: import it from a page's module.
import { affine2, degrees, mat4, quat, radians } from 'trihedron';

const format = (values: number[]) => values.map((value) => Number(value.toFixed(2))).join(', ');

// A DOMMatrix takes a Mat4 as it is, and prints itself as CSS.
const card = document.body.appendChild(document.createElement('div'));
card.style.cssText =
  'position: fixed; left: 0; top: 0; width: 100px; height: 50px; transform-origin: 0 0; background: teal';
const placed = mat4.compose({ translation: [200, 100, 0], rotation: quat.fromAxisAngle([0, 1, 0], radians(60)) });
card.style.transform = new DOMMatrix(placed).toString();
const { left, right } = card.getBoundingClientRect();
console.log(`The card spans ${format([left, right])}`);

// Whatever CSS has computed comes back as sixteen numbers.
card.style.transform = 'translate(30px, 40px) rotateZ(25deg) scale(2)';
const computed = new DOMMatrix(getComputedStyle(card).transform).toFloat64Array();
const { translation, rotation, scale } = mat4.decompose(computed);
const turn = degrees(quat.toAxisAngle(rotation).angle);
console.log(`CSS moves it by ${format(translation)}, turns it ${format([turn])}° and scales it by ${format(scale)}`);

// An Affine2 is the six numbers of a canvas, in their order.
const context = document.createElement('canvas').getContext('2d');
if (context === null) throw new Error('This browser has no 2D canvas.');
context.setTransform(new DOMMatrix(affine2.compose({ translation: [10, 20], rotation: radians(90) })));
context.scale(2, 2);
const { a, b, c, d, e, f } = context.getTransform();
console.log(
  `Pixel 10, 26 of the canvas is ${format(affine2.transformPoint(affine2.invert([a, b, c, d, e, f]), [10, 26]))}`,
);
