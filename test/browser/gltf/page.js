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

/** How many meshes a file has when it lies in shared memory, which WebAssembly gives a page that is not isolated too. */
globalThis.loadShared = async (url) => {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  const shared = new Uint8Array(
    new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer,
    8,
    bytes.length,
  );
  shared.set(bytes);
  return (await loadModel(shared)).meshes.length;
};
