#pragma once

/// The shaders' text, in what GLSL 3.30 and GLSL ES 3.00 share. shaders.hpp gives their attribute locations, blocks and
/// switches.
namespace gg::view::glsl {

inline constexpr const char* frame = R"(
layout(std140) uniform Frame {
  mat4 clip_from_world;
  mat4 shadow_from_world;
  vec4 eye;
  vec4 to_sun;
  vec4 sun, sky, ground;
  vec4 haze, haze_range;
  vec4 lamp_grid;
  vec4 to_viewer;
};
uniform vec4 settings;
)";

inline constexpr const char* sunlight = R"(
#if SHADOWED
uniform highp sampler2DShadow shadow_map;

// How much of the sun reaches a point. Shadows fade out towards the edge of their map.
float sunlight(vec3 point, vec3 normal) {
  vec3 at = (shadow_from_world * vec4(point + (normal * 2.0 + to_sun.xyz) * eye.w, 1)).xyz;
  float lit = 0.0;
  vec2 spread = 0.6 / vec2(textureSize(shadow_map, 0));
  for (int i = 0; i < 4; ++i) {
    lit += texture(shadow_map, vec3(at.xy + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * spread, min(at.z, 1.0)));
  }
  vec2 edge = abs(at.xy - 0.5);
  return mix(lit / 4.0, 1.0, smoothstep(0.46, 0.5, max(edge.x, edge.y)));
}
#else
float sunlight(vec3 point, vec3 normal) { return 1.0; }
#endif
)";

inline constexpr const char* surface_vertex = R"(
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_color;
layout(location = 3) in ivec4 in_joints;
layout(location = 4) in vec4 in_weights;
layout(location = 10) in mat3x4 instance;  // Matrices are held as three rows, so vectors multiply from the left.
layout(location = 13) in vec4 instance_tint;
layout(location = 14) in vec4 instance_details;  // UV scale, and the first matrix in the palette.
uniform highp sampler2D palette;

invariant gl_Position;
flat out vec4 tint;
#if !DEPTH_ONLY
out vec3 point;
#endif
#if LIT
centroid out vec3 normal;
#endif
#if COLORS
centroid out vec4 color;
#endif
#if UV_SETS
layout(location = 5) in vec2 in_uv0;
layout(location = 6) in vec2 in_uv1;
layout(location = 7) in vec2 in_uv2;
layout(location = 8) in vec2 in_uv3;
layout(location = 9) in vec2 in_uv4;
centroid out vec2 uv[UV_SETS];
#endif
#ifdef NORMAL_UV
layout(location = 15) in vec4 in_tangent;
centroid out vec4 tangent;
#endif

mat3x4 joint(int index) {
  int matrix = int(instance_details.z) + index;
  ivec2 at = ivec2(matrix % PALETTE_ROW * 3, matrix / PALETTE_ROW);
  return mat3x4(texelFetch(palette, at, 0), texelFetch(palette, at + ivec2(1, 0), 0),
                texelFetch(palette, at + ivec2(2, 0), 0));
}

// By cofactors, which stay right under uneven, zero and negative scales.
vec3 carry_normal(vec3 direction, mat3x4 rows) {
  vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  vec3 carried = direction * mat3(cross(y, z), cross(z, x), cross(x, y));
  float longest = max(max(abs(carried.x), abs(carried.y)), max(abs(carried.z), 1e-30));
  return carried / (dot(x, cross(y, z)) < 0.0 ? -longest : longest);
}

// A mirror turns the bitangent over.
vec4 carry_tangent(vec4 along, mat3x4 rows) {
  vec3 carried = vec4(along.xyz, 0) * rows;
  float longest = max(max(abs(carried.x), abs(carried.y)), max(abs(carried.z), 1e-30));
  return vec4(carried / longest, dot(rows[0].xyz, cross(rows[1].xyz, rows[2].xyz)) < 0.0 ? -along.w : along.w);
}

void main() {
  vec3 position = in_position, direction = in_normal;
#ifdef NORMAL_UV
  tangent = in_tangent;
#endif
#if RIGID || SKINNED
  mat3x4 pose = joint(in_joints.x);
#if SKINNED
  pose = pose * in_weights.x + joint(in_joints.y) * in_weights.y + joint(in_joints.z) * in_weights.z +
         joint(in_joints.w) * in_weights.w;
#endif
  position = vec4(position, 1) * pose;
  direction = carry_normal(direction, pose);
#ifdef NORMAL_UV
  tangent = carry_tangent(tangent, pose);
#endif
#endif
  position = vec4(position, 1) * instance;
  gl_Position = clip_from_world * vec4(position, 1);
  tint = instance_tint;
#if DEPTH_ONLY
  gl_Position.z = max(gl_Position.z, -1.0);  // What stands between the sun and its map still casts.
#else
  point = position;
#endif
#if LIT
  normal = normalize(carry_normal(direction, instance));
#endif
#if COLORS
  color = in_color;
#endif
#if UV_SETS
  vec2 in_uv[5] = vec2[5](in_uv0, in_uv1, in_uv2, in_uv3, in_uv4);
  for (int set = 0; set < UV_SETS; ++set) uv[set] = in_uv[set] * instance_details.xy;
#endif
#ifdef NORMAL_UV
  tangent = carry_tangent(tangent, instance);
  tangent.xyz = normalize(tangent.xyz);
#endif
}
)";

inline constexpr const char* surface_fragment = R"(
layout(std140) uniform Material {
  vec4 base_color;
  vec4 emissive;
  vec4 factors;
};
uniform sampler2D base_map, metal_map, normal_map, occlusion_map, emissive_map;

flat in vec4 tint;
#if COLORS
centroid in vec4 color;
#endif
#if UV_SETS
centroid in vec2 uv[UV_SETS];
#endif
out vec4 result;

#if !DEPTH_ONLY
in vec3 point;
#endif

#if LIT
centroid in vec3 normal;

struct Surface {
  vec3 diffuse, f0;
  vec3 n, v;  // The normal, and the way to the eye.
  float nv;
  float a;  // Roughness squared.
};

// GGX with Smith's visibility and Schlick's Fresnel term. The factor of pi is folded into the light's strength.
vec3 reflected(Surface s, vec3 to_light) {
  vec3 h = normalize(s.v + to_light);
  float nl = max(dot(s.n, to_light), 0.0), nh = max(dot(s.n, h), 0.0), lobe = nh * nh * (s.a * s.a - 1.0) + 1.0;
  float highlight = s.a * s.a / (lobe * lobe) * 0.5 / mix(2.0 * nl * s.nv, nl + s.nv, s.a);
  float off = 1.0 - max(dot(s.v, h), 0.0);
  return (s.diffuse + mix(s.f0, vec3(1), off * off * off * off * off) * highlight) * nl;
}

#if LAMPS
layout(std140) uniform Lamps { vec4 lamps[2 * LAMPS]; };
uniform highp usampler2D lamp_cells;

// A lamp weakens with the square of the distance, and fades to nothing at its range, as in KHR_lights_punctual.
vec3 lamplight(Surface s) {
  vec2 cell = clamp((point.xz - lamp_grid.xy) * lamp_grid.zw, vec2(0), vec2(textureSize(lamp_cells, 0) - 1));
  uvec4 numbers = texelFetch(lamp_cells, ivec2(cell), 0);
  vec3 light = vec3(0);
  while (numbers.x != 0u) {
    int at = 2 * int(numbers.x & 255u);
    numbers = numbers >> 8 | uvec4(numbers.yzw << 24, 0);
    vec3 to_lamp = lamps[at].xyz - point;
    float squared = max(dot(to_lamp, to_lamp), 1e-8), share = squared * lamps[at].w;
    float fade = max(1.0 - share * share, 0.0);
    light += reflected(s, to_lamp * inversesqrt(squared)) * lamps[at + 1].rgb * (fade * fade / max(squared, 0.01));
  }
  return light;
}
#else
vec3 lamplight(Surface s) { return vec3(0); }
#endif

#ifdef NORMAL_UV
centroid in vec4 tangent;

// Bakers take the interpolated normal and tangent as they are, without making them units, so this must too.
vec3 mapped_normal() {
  vec3 stored = texture(normal_map, NORMAL_UV).xyz * 2.0 - 1.0;
  vec3 bitangent = cross(normal, tangent.xyz) * (tangent.w < 0.0 ? -1.0 : 1.0);
  return normalize((tangent.xyz * stored.x + bitangent * stored.y) * factors.z + normal * stored.z);
}
#endif

// What a surface mirrors: the sky over the ground, with a horizon that roughness blurs.
vec3 surroundings(vec3 direction, float roughness) {
  float blur = 0.05 + roughness;
  return mix(ground.rgb, sky.rgb * 1.5, smoothstep(-blur, blur, direction.y)) +
         sun.rgb * 0.25 * max(dot(direction, to_sun.xyz), 0.0);
}

// Leaves ordinary colours alone, and bends brighter ones towards white rather than clipping each channel.
vec3 tone_map(vec3 light) {
  float peak = max(max(light.r, light.g), max(light.b, 1e-6)), over = max(peak - 0.8, 0.0);
  float shown = peak - over + 0.2 * over / (over + 0.2);
  return mix(light * (shown / peak), vec3(shown), over / (over + 8.0));
}

vec3 shade(vec3 albedo) {
  float metallic = factors.x, roughness = factors.y, occlusion = 1.0;
  vec3 glow = emissive.rgb, face = normalize(normal);
  vec3 n = face;
#ifdef NORMAL_UV
  n = mapped_normal();
#endif
#if DOUBLE_SIDED
  if (!gl_FrontFacing) face = -face, n = -n;
#endif
#if FACING
  float light = max(0.6, dot(n, to_viewer.xyz));
  return pow((pow(albedo, vec3(1.0 / 2.4)) - 0.052) * light + 0.052, vec3(2.4));  // As a product in sRGB.
#endif
#ifdef METAL_UV
  vec4 stored = texture(metal_map, METAL_UV);
  metallic *= stored.b;
  roughness *= stored.g;
#endif
#ifdef OCCLUSION_UV
  occlusion = mix(1.0, texture(occlusion_map, OCCLUSION_UV).r, factors.w);
#endif
#ifdef EMISSIVE_UV
  glow *= texture(emissive_map, EMISSIVE_UV).rgb;
#endif
  vec3 v = normalize(eye.xyz - point);
  Surface s = Surface(albedo * (1.0 - metallic), mix(vec3(0.04), albedo, metallic), n, v, clamp(dot(n, v), 1e-3, 1.0),
                      max(roughness * roughness, 0.01));
  vec3 direct = reflected(s, to_sun.xyz) * sun.rgb * sunlight(point, face) + lamplight(s);

  float grazing = 1.0 - s.nv;
  vec3 mirrored = mix(s.f0, max(s.f0, 1.0 - roughness), grazing * grazing * grazing * grazing * grazing);
  vec3 ambient = s.diffuse * (mix(ground.rgb, sky.rgb, n.y * 0.5 + 0.5) + sky.g * 0.17 * s.nv) +
                 mirrored * (1.0 - 0.5 * s.a * (1.0 - metallic)) * surroundings(mix(reflect(-v, n), n, s.a), roughness);
  return tone_map(direct + ambient * occlusion + glow);
}
#else
vec3 shade(vec3 albedo) { return albedo; }
#endif

void main() {
  vec4 base = base_color;
#if COLORS
  base *= color;
#endif
#ifdef BASE_UV
  vec4 texel = texture(base_map, BASE_UV);
#if ALPHA
  texel.rgb = min(texel.rgb / max(texel.a, 1e-3), 1.0);
#endif
  base *= texel;
#endif
  result = vec4(0, 0, 0, tint.a);
#if !DEPTH_ONLY
  float hazed = haze.w * smoothstep(haze_range.x, haze_range.y, distance(eye.xyz, point));
  result.rgb = mix(shade(base.rgb * tint.rgb), haze.rgb, hazed);
#endif
#if ALPHA
  if (base.a < settings.x) discard;
  result.a *= mix(1.0, base.a, settings.y);
#endif
}
)";

inline constexpr const char* floor_vertex = R"(
out vec3 point;

void main() {
  point = settings.xyz + vec3((gl_VertexID & 1) * 2 - 1, 0, 1 - (gl_VertexID & 2)) * settings.w;
  gl_Position = clip_from_world * vec4(point, 1);
}
)";

inline constexpr const char* floor_fragment = R"(
uniform float grid_step;
in vec3 point;
out vec4 result;

void main() {
  float dark = 0.4 * (1.0 - sunlight(point, vec3(0, 1, 0)));
  if (grid_step > 0.0) {
    vec2 cell = point.xz / grid_step, pixels = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
    dark += 0.25 * max(1.0 - min(pixels.x, pixels.y), 0.0);
  }
  result = vec4(0, 0, 0, dark * (1.0 - smoothstep(0.5, 1.0, distance(point, settings.xyz) / settings.w)));
}
)";

inline constexpr const char* line_vertex = R"(
layout(location = 0) in vec3 in_position;
layout(location = 2) in vec3 in_color;
flat out vec3 color;

void main() {
  color = in_color;
  gl_Position = clip_from_world * vec4(in_position, 1);
}
)";

inline constexpr const char* line_fragment = R"(
flat in vec3 color;
out vec4 result;

void main() { result = vec4(color, 1); }
)";

inline constexpr const char* encoding_vertex = R"(
void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1); }
)";

inline constexpr const char* encoding_fragment = R"(
uniform highp sampler2D picture;
out vec4 result;

void main() {
  vec3 light = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
  result = vec4(mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308))), 1);
}
)";

}  // namespace gg::view::glsl
