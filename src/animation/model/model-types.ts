import type { Float32Result, Uint8Result, Uint16Result, Uint32Result } from '../../types/buffers.js';
import type { Mat4, Mat4Like, Quat, QuatLike, Vec3, Vec3Like } from '../../types/index.js';

/** A character or scene: read-only data that any number of instances share. Parts refer to one another by index. */
export interface Model {
  readonly nodes: readonly ModelNode[];
  readonly skins: readonly ModelSkin[];
  readonly meshes: readonly ModelMesh[];
  readonly materials: readonly ModelMaterial[];
  readonly images: readonly ModelImage[];
  readonly clips: readonly ModelClip[];
  /** The humanoid's bones, where the file names them itself, as VRM does: a node under each of VRM 1.0's names. */
  readonly humanoidBones?: Readonly<Record<string, number>>;
  /** Returns the model's share of the library's memory now, and not when it is collected. It is taken again on use. */
  dispose(): void;
}

/** A node in its rest pose. Nodes keep the order in which they were given, so a parent may follow its child. */
export interface ModelNode {
  readonly name: string;
  /** −1 at a root. */
  readonly parent: number;
  readonly translation: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly scale: Readonly<Vec3>;
  /** The local matrix of a node that was given one, which may hold a shear that the three parts cannot. */
  readonly matrix: Readonly<Mat4> | null;
  /** The meshes that this node draws. */
  readonly meshes: readonly number[];
  /** The skin that deforms those meshes, in which case the node's own transform is ignored. */
  readonly skin: number | null;
  /** The default weight of each morph target of those meshes. */
  readonly weights: readonly number[];
  /** Sixteen numbers for each copy that the node draws, applied before its own transform; `null` for just one. */
  readonly instances: Float32Result | null;
  /** Whether it and all below it are not shown, until a clip shows it. */
  readonly hidden?: boolean;
}

/** The nodes that move a skinned mesh. */
export interface ModelSkin {
  readonly name: string;
  /** The node of each joint. */
  readonly joints: readonly number[];
  /** Sixteen numbers a joint: from the mesh's space to the joint's, in the pose in which they were bound. */
  readonly inverseBindMatrices: Float32Result;
}

/** The data of each vertex, tightly packed. */
export interface MeshAttributes {
  readonly positions: Float32Result;
  readonly normals?: Float32Result;
  /** Four numbers a vertex: the last is the sign of the bitangent. */
  readonly tangents?: Float32Result;
  /** One array for each set of texture coordinates, with the origin at the image's top left. */
  readonly uvs?: readonly Float32Result[];
  /** Linear red, green, blue and alpha. */
  readonly colors?: Float32Result;
  /** Four or eight a vertex, each an index into the skin's `joints`. */
  readonly joints?: Uint16Result;
  /** As many as `joints`, and summing to one for each vertex. */
  readonly weights?: Float32Result;
}

/** Offsets that a weight of one adds to each vertex, three numbers each. */
export interface MorphTarget {
  readonly name: string;
  readonly positions?: Float32Result;
  readonly normals?: Float32Result;
  readonly tangents?: Float32Result;
}

/** Vertices that are drawn with one material. */
export interface ModelMesh {
  readonly name: string;
  readonly mode: 'triangles' | 'lines' | 'points';
  readonly attributes: MeshAttributes;
  /** Three vertices a triangle, counter-clockwise from the front. Empty for lines and points. */
  readonly indices: Uint32Result;
  /** Two vertices a line, or one a point. Empty for triangles. */
  readonly elements: Uint32Result;
  readonly targets: readonly MorphTarget[];
  readonly material: number | null;
}

/** An image, and how a material reads it. Filters and wraps are WebGL's constants. */
export interface ModelTexture {
  readonly image: number;
  /** Which of the mesh's `uvs` it is read by. */
  readonly uvSet: number;
  /** Applied to the coordinates first: scale, then rotation, then offset. */
  readonly transform: {
    readonly offset: readonly [number, number];
    readonly rotation: number;
    readonly scale: readonly [number, number];
  } | null;
  readonly wrapS: number;
  readonly wrapT: number;
  readonly magFilter: number | null;
  readonly minFilter: number | null;
}

/** A metallic-roughness material. Colours are linear, and each factor multiplies its texture. */
export interface ModelMaterial {
  readonly name: string;
  readonly baseColor: readonly [red: number, green: number, blue: number, alpha: number];
  readonly metallic: number;
  readonly roughness: number;
  readonly emissive: readonly [red: number, green: number, blue: number];
  readonly alphaMode: 'opaque' | 'mask' | 'blend';
  readonly alphaCutoff: number;
  readonly doubleSided: boolean;
  readonly baseColorTexture: ModelTexture | null;
  readonly metallicRoughnessTexture: ModelTexture | null;
  readonly normalTexture: ModelTexture | null;
  readonly occlusionTexture: ModelTexture | null;
  readonly emissiveTexture: ModelTexture | null;
}

/** An image as its file holds it, not decoded. */
export interface ModelImage {
  readonly name: string;
  readonly mimeType: string;
  /** `null` for an image that was missing. */
  readonly bytes: Uint8Result | null;
}

/** The keys of one property of one node. */
export interface ClipChannel {
  readonly node: number;
  readonly path: 'translation' | 'rotation' | 'scale' | 'weights';
  readonly interpolation: 'step' | 'linear' | 'cubic';
  /** Seconds, never decreasing. */
  readonly times: Float32Result;
  /** One value a key; for `'cubic'` three: the tangent in, the value and the tangent out. */
  readonly values: Float32Result;
}

/** When a clip shows one node, and with it all below that are not hidden themselves. Each key holds until the next. */
export interface VisibilityChannel {
  readonly node: number;
  /** Seconds, never decreasing. */
  readonly times: Float32Result;
  /** One a key: 1 to show the node, and 0 to hide it. */
  readonly values: Float32Result;
}

/** An animation. It runs from 0 to `duration` seconds: the time of its last key, or `minDuration`. */
export interface ModelClip {
  readonly name: string;
  readonly duration: number;
  readonly channels: readonly ClipChannel[];
  /** Absent unless the clip shows or hides a node. */
  readonly visibility?: readonly VisibilityChannel[];
  /** Absent unless the clip outlasts its keys, as when its longest channel was left out. */
  readonly minDuration?: number;
}

type Numbers = ArrayLike<number>;

/** What `createModel` takes: the parts of a `Model`, in any arrays, with defaults for whatever is left out. */
export interface ModelParts {
  readonly nodes: readonly NodeParts[];
  readonly meshes?: readonly MeshParts[];
  readonly skins?: readonly SkinParts[];
  readonly materials?: readonly Partial<ModelMaterial>[];
  readonly images?: readonly ModelImage[];
  readonly clips?: readonly ClipParts[];
  readonly humanoidBones?: Readonly<Record<string, number>>;
}

/** A `ModelNode` to be. It has a `matrix`, or any of the three parts. */
export interface NodeParts {
  readonly name?: string;
  readonly parent?: number;
  readonly translation?: Vec3Like;
  readonly rotation?: QuatLike;
  readonly scale?: Vec3Like;
  readonly matrix?: Mat4Like | null;
  readonly meshes?: readonly number[];
  readonly skin?: number | null;
  readonly weights?: Numbers;
  readonly instances?: Numbers | null;
  readonly hidden?: boolean;
}

/** A `ModelSkin` to be. The inverse bind matrices are identities unless given. */
export interface SkinParts {
  readonly name?: string;
  readonly joints: Numbers;
  readonly inverseBindMatrices?: Numbers;
}

/** A `ModelMesh` to be. Without `indices`, or `elements` for lines and points, the vertices are taken in order. */
export interface MeshParts {
  readonly name?: string;
  readonly mode?: ModelMesh['mode'];
  readonly attributes: {
    readonly positions: Numbers;
    readonly normals?: Numbers;
    readonly tangents?: Numbers;
    readonly uvs?: readonly Numbers[];
    readonly colors?: Numbers;
    readonly joints?: Numbers;
    /** Scaled to sum to one, since real files do not always. */
    readonly weights?: Numbers;
  };
  readonly indices?: Numbers;
  readonly elements?: Numbers;
  readonly targets?: readonly {
    readonly name?: string;
    readonly positions?: Numbers;
    readonly normals?: Numbers;
    readonly tangents?: Numbers;
  }[];
  readonly material?: number | null;
}

/** A `ModelClip` to be. Channels are linear unless they say otherwise. */
export interface ClipParts {
  readonly name?: string;
  readonly channels: readonly {
    readonly node: number;
    readonly path: ClipChannel['path'];
    readonly interpolation?: ClipChannel['interpolation'];
    readonly times: Numbers;
    readonly values: Numbers;
  }[];
  readonly visibility?: readonly { readonly node: number; readonly times: Numbers; readonly values: Numbers }[];
  /** Seconds that the clip lasts even if its keys end sooner. */
  readonly minDuration?: number;
}
