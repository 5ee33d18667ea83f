// Brings a COLMAP pose and its intrinsics into three.js. Run it with `npx tsx examples/colmap-to-three.ts`.
import { PerspectiveCamera, Vector3 } from 'three';
import { cameras, conventions, mat4, quat } from 'trihedron';

// A line of cameras.txt and one of images.txt, from an undistorted model, and a point of points3D.txt.
const cameraLine = '1 PINHOLE 1600 1200 1210.5 1190.25 812 590';
const imageLine = '7 0.8 0.2 -0.4 -0.4 0.5 -1.25 4 1 facade_007.jpg';
const landmark = [1, 2, 3];

const [width, height, fx, fy, cx, cy] = cameraLine.split(' ').slice(2).map(Number);
const pose = imageLine.split(' ').slice(1, 8).map(Number);

// COLMAP stores the view, world to camera, of an OpenCV camera, with w first in the quaternion.
const view = mat4.compose({ rotation: quat.fromWxyz(pose.slice(0, 4)), translation: pose.slice(4) });
const toThree = conventions.between('opencv', 'three');
const { translation, rotation } = mat4.decompose(mat4.invertRigid(toThree.view(view)));

const camera = new PerspectiveCamera();
camera.position.fromArray(translation);
camera.quaternion.fromArray(rotation);
camera.updateMatrixWorld();

// COLMAP counts pixels from the image's corner, as `fromIntrinsics` does, so `cx` and `cy` need no half pixel added.
// Do not call `updateProjectionMatrix` after this: it would put back a centred lens.
const lens = cameras.fromIntrinsics({ fx, fy, cx, cy, width, height, near: camera.near, far: camera.far });
camera.projectionMatrix.fromArray(lens);
camera.projectionMatrixInverse.fromArray(mat4.invert(lens));

// The reconstruction's points go through the same converter, and three.js then draws each where the photograph has it.
const { x, y } = new Vector3(...toThree.point(landmark)).project(camera);
const format = (values: number[]) => values.map((value) => Number(value.toFixed(4))).join(', ');
console.log(`Camera: ${format(translation)}`);
console.log(`Pixel: ${format([((1 + x) * width) / 2, ((1 - y) * height) / 2])}`);
