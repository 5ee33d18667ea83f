// Brings a Blender camera into Unity. Run it with `npx tsx examples/blender-camera-to-unity.ts`.
import { cameras, conventions, degrees, type Mat4, mat4, type Point3, quat } from 'trihedron';
import { parseMatrix } from 'trihedron/explain';

// What Blender's console prints for `C.scene.camera.matrix_world`, and the camera's and the render's settings.
const pasted = `Matrix(((0.685920, -0.324016, 0.651558, 7.358891),
        (0.727677, 0.305423, -0.614169, -6.925791),
        (0.0, 0.895393, 0.445276, 4.958309),
        (0.0, 0.0, 0.0, 1.0)))`;
const focalLength = 50;
const sensorWidth = 36;
const picture = { width: 1920, height: 1080 };

const cameraToBlender: Mat4<'camera', 'blender'> = parseMatrix(pasted).matrix;
const toUnity = conventions.between<'blender', 'unity'>('blender', 'unity');
// `matrix` would leave the camera looking the wrong way: Blender's looks down its −Z, and Unity's down its +Z.
const cameraToUnity = toUnity.camera(cameraToBlender);
const { translation, rotation } = mat4.decompose(cameraToUnity);
// Unity's Inspector turns about Y, then the new X, then the new Z.
const [yaw, pitch, roll] = quat.toEuler(rotation, 'YXZ').map(degrees);

// Blender's sensor spans the picture's longer side, and Unity's field of view is vertical.
const aspect = picture.width / picture.height;
const fovY = 2 * Math.atan(sensorWidth / Math.max(aspect, 1) / (2 * focalLength));

const format = (values: number[]) => values.map((value) => Number(value.toFixed(4))).join(', ');
console.log(`Position: ${format(translation)}`);
console.log(`Rotation: ${format([pitch, yaw, roll])}`);
console.log(`Quaternion: ${format(rotation)}`);
console.log(`Field of view: ${format([degrees(fovY)])}`);

// The converted scene, through the converted camera, is the picture that Blender renders.
const corner: Point3<'blender'> = [1, -1, 1];
const lens = cameras.perspective({ fovY, aspect, near: 0.1, far: 100, handedness: 'left' });
const pixel = cameras.project(toUnity.point(corner), mat4.chain(mat4.invert(cameraToUnity), lens), picture);
console.log(`The cube's corner is at pixel: ${pixel === null ? 'none' : format(pixel.slice(0, 2))}`);
