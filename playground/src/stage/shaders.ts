import { brightness, gamma } from './palette.js';
import { strokeKinds } from './sketch.js';

/** The body of a program. Its `#ifdef`s are the features that a draw may ask for. */
export interface ShaderSource {
  readonly name: string;
  readonly vertex: string;
  readonly fragment: string;
}

const encode = `vec3 encode(vec3 linear) { return pow(linear, vec3(1.0 / ${gamma})); }`;

export const solidShader: ShaderSource = {
  name: 'solid',
  vertex: `
    layout(location = 0) in vec4 position;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec4 color;
    layout(location = 3) in vec2 uv;
    uniform mat4 modelToWorld, modelToClip;
    uniform mat3 normalMatrix;
    out vec4 worldPosition;
    out vec3 worldNormal, tint;
    out vec2 imageUv, clipZw;

    void main() {
      worldPosition = modelToWorld * position;
      worldNormal = normalMatrix * normal;
      tint = color.rgb;
      imageUv = uv;
      gl_Position = modelToClip * position;
      clipZw = gl_Position.zw;
      #ifdef OWN_DEPTH
        // WebGL clips depth to -1..1, and the lens gives 0..1.
        gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
      #endif
    }`,
  fragment: `
    in vec4 worldPosition;
    in vec3 worldNormal, tint;
    in vec2 imageUv, clipZw;
    uniform vec3 frontColor, backColor, light;
    uniform vec2 pixels;
    uniform float opacity, handedness, depthSteps;
    uniform mat4 worldToLight;
    uniform sampler2D image;
    uniform highp sampler2DShadow shadowMap;
    out vec4 result;
    ${encode}

    float sunlight(vec3 point, vec3 normal) {
      #ifdef SHADOW
        // Looking from a little off the surface keeps it from shadowing itself.
        vec4 seen = worldToLight * vec4(point + 0.02 * normal, 1.0);
        vec3 inMap = seen.xyz / seen.w * 0.5 + 0.5;
        if (inMap == clamp(inMap, 0.0, 1.0)) return texture(shadowMap, inMap - vec3(0.0, 0.0, 0.001));
      #endif
      return 1.0;
    }

    void main() {
      vec3 color = gl_FrontFacing ? frontColor : backColor;
      #ifdef COLORS
        color *= tint;
      #endif
      #ifdef IMAGE
        color *= texture(image, imageUv).rgb;
      #endif
      #ifdef LIT
        vec3 point = worldPosition.xyz / worldPosition.w;
        #ifdef NORMALS
          vec3 normal = normalize(gl_FrontFacing ? worldNormal : -worldNormal);
        #else
          vec3 normal = handedness * normalize(cross(dFdx(point), dFdy(point)));
        #endif
        color *= ${brightness('max(dot(normal, light), 0.0) * sunlight(point, normal)')};
      #endif
      result = vec4(encode(color), opacity);
      #ifdef DEPTH
        result.rgb = vec3(gl_FragCoord.z);
      #endif
      #ifdef WINDOW
        result.rgb = texture(image, gl_FragCoord.xy / pixels).rgb;
      #endif
      #ifdef OWN_DEPTH
        // WebGL's own mapping of -1..1 would spoil reversed depth, and a driver may give more bits than were asked
        // for. So the depth is written here, to a float buffer, rounded as the chosen format rounds it.
        float depth = clipZw.x / clipZw.y;
        gl_FragDepth = depthSteps > 0.0 ? round(depth * depthSteps) / depthSteps : depth;
      #endif
    }`,
};

const { dashed, shaft, head, dot } = strokeKinds;

/** Lines, arrows and dots, each a quad of a fixed width on the screen. */
export const strokeShader: ShaderSource = {
  name: 'stroke',
  vertex: `
    layout(location = 0) in vec4 startAndWidth;
    layout(location = 1) in vec4 endAndKind;
    layout(location = 2) in vec4 color;
    uniform mat4 worldToClip;
    uniform vec2 size;
    flat out vec4 tint;
    flat out int kind;
    out vec3 place;

    void main() {
      kind = int(endAndKind.w);
      tint = color;
      vec4 a = worldToClip * vec4(startAndWidth.xyz, 1.0);
      vec4 b = worldToClip * vec4(endAndKind.xyz, 1.0);
      // An end behind the eye has no place on the screen, so the line is cut short of it.
      const float nearest = 0.01;
      if (max(a.w, b.w) < nearest) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }
      if (a.w < nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
      if (b.w < nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));

      vec2 span = (b.xy / b.w - a.xy / a.w) * size / 2.0;
      float reach = length(span);
      vec2 along = reach > 0.0 ? span / reach : vec2(1.0, 0.0);
      bool atEnd = gl_VertexID >= 2;
      float side = float(gl_VertexID % 2) * 2.0 - 1.0;
      float width = startAndWidth.w;
      float headLength = min(4.0 + 3.4 * width, reach);

      vec4 anchor = atEnd || kind == ${head} ? b : a;
      vec2 offset = vec2(0.0, side * width / 2.0);
      if (kind == ${shaft} && atEnd) offset.x = -0.9 * headLength;
      if (kind == ${head}) offset = atEnd ? vec2(0.0) : headLength * vec2(-1.0, 0.4 * side);
      if (kind == ${dot}) offset.x = (atEnd ? width : -width) / 2.0;
      vec2 shift = along * offset.x + vec2(-along.y, along.x) * offset.y;
      gl_Position = anchor + vec4(2.0 * shift / size, -0.00002, 0.0) * anchor.w;
      // Multiplied by w, so that dividing by the third part interpolates evenly across the screen.
      place = vec3(kind == ${dot} ? 2.0 * offset / width : vec2(atEnd ? reach : 0.0, 0.0), 1.0) * anchor.w;
    }`,
  fragment: `
    flat in vec4 tint;
    flat in int kind;
    in vec3 place;
    out vec4 result;
    ${encode}

    void main() {
      vec2 at = place.xy / place.z;
      float cover = kind == ${dot} ? 1.0 - smoothstep(0.8, 1.0, length(at)) : 1.0;
      if (kind == ${dashed} && mod(at.x, 9.0) > 5.0) cover = 0.0;
      result = vec4(encode(tint.rgb), tint.a * cover);
    }`,
};
