import type { ConventionName } from 'trihedron';

/** Each convention as its users know it. */
export const engineNames: Readonly<Record<ConventionName, string>> = {
  gltf: 'glTF',
  three: 'three.js',
  babylon: 'Babylon.js',
  godot: 'Godot',
  unity: 'Unity',
  unreal: 'Unreal, actors',
  'unreal-import': 'Unreal, imported models',
  blender: 'Blender',
  maya: 'Maya',
  '3dsmax': '3ds Max',
  direct3d: 'Direct3D',
  opengl: 'OpenGL eye space',
  opencv: 'OpenCV',
  ros: 'ROS',
  minecraft: 'Minecraft',
};
