import type { Untagged } from './tags.js';
import type * as maps from './transforms.js';

interface Results<From, To> {
  mat2: maps.Mat2<From, To>;
  mat3: maps.Mat3<From, To>;
  mat4: maps.Mat4<From, To>;
  affine2: maps.Affine2<From, To>;
  affine3: maps.Affine3<From, To>;
  quat: maps.Quat<From, To>;
  dualQuat: maps.DualQuat<From, To>;
}

interface Inputs<From, To> {
  mat2: maps.Mat2Like<From, To>;
  mat3: maps.Mat3Like<From, To>;
  mat4: maps.Mat4Like<From, To>;
  affine2: maps.Affine2Like<From, To>;
  affine3: maps.Affine3Like<From, To>;
  quat: maps.QuatLike<From, To>;
  dualQuat: maps.DualQuatLike<From, To>;
}

/**
 * The signatures of every `chain`: two to six steps, each of which must leave the space that the last one entered, or
 * a spread list of any length, which is not checked. Past six steps, nest two chains.
 */
export interface Chain<Name extends keyof Results<Untagged, Untagged>> {
  // A plain rest parameter would accept every wrong order, so this one takes only a list of unknown length.
  <Steps extends readonly Inputs<Untagged, Untagged>[Name][]>(
    ...steps: Steps & (number extends Steps['length'] ? unknown : never)
  ): Results<Untagged, Untagged>[Name];
  <A = Untagged, B = Untagged, C = Untagged>(
    a: Inputs<A, B>[Name],
    b: Inputs<NoInfer<B>, C>[Name],
  ): Results<A, C>[Name];
  <A = Untagged, B = Untagged, C = Untagged, D = Untagged>(
    a: Inputs<A, B>[Name],
    b: Inputs<NoInfer<B>, C>[Name],
    c: Inputs<NoInfer<C>, D>[Name],
  ): Results<A, D>[Name];
  <A = Untagged, B = Untagged, C = Untagged, D = Untagged, E = Untagged>(
    a: Inputs<A, B>[Name],
    b: Inputs<NoInfer<B>, C>[Name],
    c: Inputs<NoInfer<C>, D>[Name],
    d: Inputs<NoInfer<D>, E>[Name],
  ): Results<A, E>[Name];
  <A = Untagged, B = Untagged, C = Untagged, D = Untagged, E = Untagged, F = Untagged>(
    a: Inputs<A, B>[Name],
    b: Inputs<NoInfer<B>, C>[Name],
    c: Inputs<NoInfer<C>, D>[Name],
    d: Inputs<NoInfer<D>, E>[Name],
    e: Inputs<NoInfer<E>, F>[Name],
  ): Results<A, F>[Name];
  <A = Untagged, B = Untagged, C = Untagged, D = Untagged, E = Untagged, F = Untagged, G = Untagged>(
    a: Inputs<A, B>[Name],
    b: Inputs<NoInfer<B>, C>[Name],
    c: Inputs<NoInfer<C>, D>[Name],
    d: Inputs<NoInfer<D>, E>[Name],
    e: Inputs<NoInfer<E>, F>[Name],
    f: Inputs<NoInfer<F>, G>[Name],
  ): Results<A, G>[Name];
}
