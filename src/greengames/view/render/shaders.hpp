#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "greengames/model/model.hpp"
#include "greengames/view/render/gl_object.hpp"

namespace gg::view {

/// How many palette matrices move a vertex.
enum class Deform : std::uint8_t { fixed, rigid, skinned };

enum class Shading : std::uint8_t {
  physical,
  /// The base colour in sRGB, times how much the surface faces the viewer, and at least 0.6. It takes no other light.
  facing,
};

/// What a surface's shader has to do. Each combination is compiled on its own, so nothing pays for what it lacks.
struct Features {
  Deform deform = Deform::fixed;
  bool colors = false;
  bool unlit = false;
  bool alpha = false;         ///< Reads the material's alpha, and drops fragments below a cutoff.
  bool double_sided = false;  ///< Lights the back of a face as a front.
  bool shadowed = false;
  bool lamps = false;
  bool depth_only = false;
  Shading shading = Shading::physical;
  /// For each texture slot, the UV attribute that it reads, or `none` where it has no texture.
  std::array<std::int8_t, texture_slots.size()> uv{none, none, none, none, none};

  auto operator<=>(const Features&) const = default;
  /// Only what decides which fragments exist.
  [[nodiscard]] Features for_depth() const;
};

/// Vertex attribute locations.
namespace attribute {
inline constexpr unsigned position = 0, normal = 1, color = 2, joints = 3, weights = 4;
inline constexpr unsigned first_uv = 5;         ///< Up to one for each texture slot.
inline constexpr unsigned first_instance = 10;  ///< The vectors of an `Instance`.
inline constexpr unsigned tangent = 15;
}  // namespace attribute

/// Texture units. Each `TextureSlot` has the unit of its number.
inline constexpr int shadow_unit = 5, palette_unit = 6, lamp_unit = 7;
/// The palettes lie in a texture with this many matrices in a row.
inline constexpr int palette_row = 256;

/// The uniform blocks, in std140 layout.
struct FrameBlock {
  static constexpr unsigned binding = 0;
  mat4 clip_from_world;
  mat4 shadow_from_world;
  vec4 eye;  ///< W: the width of a shadow texel in the world.
  vec4 to_sun;
  vec4 sun, sky, ground;
  vec4 haze;        ///< Its colour. W: zero where there is none.
  vec4 haze_range;  ///< Its start and end.
  vec4 lamp_grid;   ///< Its corner, and one over the size of a cell.
  vec4 to_viewer;
};

/// Of `LampGrid::lamps`.
inline constexpr unsigned lamps_binding = 2;

struct MaterialBlock {
  static constexpr unsigned binding = 1;
  vec4 base_color;
  vec4 emissive;
  vec4 factors;  ///< Metallic, roughness, normal scale and occlusion strength.
};

/// A shader and the location of its one plain uniform, `vec4 settings`.
struct Program {
  GlObject name;
  int settings = -1;
};

/// Settings: the alpha cutoff, and one where the material's alpha blends.
[[nodiscard]] Program make_surface_program(const Features& features);
/// Draws four vertices as a strip. Settings: the floor's centre and radius. `grid_step` is a second uniform.
[[nodiscard]] Program make_floor_program(bool shadowed);
[[nodiscard]] Program make_line_program();
/// Draws three vertices, and copies the texture of unit 0 pixel for pixel, encoded as sRGB.
[[nodiscard]] Program make_encoding_program();

}  // namespace gg::view
