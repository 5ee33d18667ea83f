import { cameras, mat4 } from 'trihedron';

const lens = cameras.perspective({ fovY: 1, aspect: 2, near: 0.1, far: 100 });
const view = cameras.lookAt({ eye: [0, 0, 5], target: [0, 0, 0] });
console.log(mat4.transformPoint(mat4.multiply(lens, view), [1, 2, 3]));
