import { ModelInstance } from 'trihedron/animation';
import { bakeGlb, loadModel } from 'trihedron/gltf';

/** The bounds of a file's pose, and of that pose baked and loaded again. */
globalThis.measure = async (url) => {
  const instance = new ModelInstance(await loadModel(url));
  instance.pose({ clip: 'Walk', time: 0.3 });
  const baked = new File([await bakeGlb(instance)], 'baked.glb');
  return [instance.bounds(), new ModelInstance(await loadModel(baked)).bounds()];
};

globalThis.load = (url) => loadModel(url).then(({ meshes }) => meshes.length);
