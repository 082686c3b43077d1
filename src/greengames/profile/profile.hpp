#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/diagnostic.hpp"

/// What a GLB may hold. Fitting, checking, reports and the manual all read this one table.
namespace gg::profile {

enum class Limit : std::uint8_t {
  bytes,
  triangles,  ///< As drawn: a mesh counts once for each node that uses it.
  nodes,
  primitives,  ///< Each mesh's count once.
  materials,
  images,
  image_side,
  skins,
  joints,  ///< In each skin.
  clips,
  clip_seconds,
  morphs,  ///< Morph targets in each mesh.
};

struct LimitInfo {
  Limit limit;
  const char* name;  ///< Follows a number in messages, and names the limit in JSON reports.
  Code code;         ///< Of a GLB that is over it.
};

inline constexpr std::size_t limit_count = static_cast<std::size_t>(Limit::morphs) + 1;

/// In the order of `Limit`.
[[nodiscard]] std::span<const LimitInfo, limit_count> all_limits();
[[nodiscard]] const LimitInfo& info_of(Limit limit);

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// A number for each limit: the most allowed, or what a model uses.
struct Amounts {
  std::array<std::uint64_t, limit_count> values{};

  [[nodiscard]] constexpr std::uint64_t& operator[](Limit limit) { return values[static_cast<std::size_t>(limit)]; }
  [[nodiscard]] constexpr std::uint64_t operator[](Limit limit) const {
    return values[static_cast<std::size_t>(limit)];
  }
};

/// A clip's length as its limit counts it: rounded up.
[[nodiscard]] std::uint64_t whole_seconds(float seconds);

/// The glTF extensions that we write.
enum class Extension : std::uint8_t {
  unlit,
  emissive_strength,
  quantization,
  webp,
  meshopt,
  lights,
  variants,
  // Those that a `MaterialExtension` carries.
  anisotropy,
  clearcoat,
  diffuse_transmission,
  dispersion,
  ior,
  iridescence,
  sheen,
  specular,
  transmission,
  volume,
};

/// As glTF spells them, in the order of `Extension`.
inline constexpr auto extension_names = std::to_array<std::string_view>(
    {"KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_mesh_quantization", "EXT_texture_webp",
     "EXT_meshopt_compression", "KHR_lights_punctual", "KHR_materials_variants", "KHR_materials_anisotropy",
     "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission", "KHR_materials_dispersion", "KHR_materials_ior",
     "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_transmission",
     "KHR_materials_volume"});

[[nodiscard]] std::optional<Extension> extension_named(std::string_view name);

/// What a GLB may do with extensions that its profile does not list.
enum class Unlisted : std::uint8_t { refused, optional };

struct Profile {
  std::string_view name;
  Amounts most;
  /// What fitting aims at, where that is under `most[Limit::bytes]`.
  std::uint64_t aimed_bytes = unlimited;
  std::array<bool, extension_names.size()> extensions{};
  /// Whether each clip needs a name of its own that is a valid id.
  bool clip_ids = false;
  /// The names of the clips that a character plays by itself (idle, walk, jump and fall), or none.
  std::span<const std::string_view> character_clips;
  /// Whether a model keeps what other engines use and ours does not: idle nodes, key times, cameras, `extras`,
  /// collision and detail meshes, lines, points and further vertex data. Such a profile also allows them in a GLB.
  bool whole = false;
  /// Whether a model that fits is still made smaller in ways that cannot be seen.
  bool compact = true;
  Unlisted unlisted = Unlisted::refused;
  std::vector<std::string> further_extensions;  ///< Allowed too, though we write none of them.

  [[nodiscard]] constexpr std::uint64_t operator[](Limit limit) const { return most[limit]; }
  [[nodiscard]] constexpr bool allows(Extension extension) const {
    return extensions[static_cast<std::size_t>(extension)];
  }
};

}  // namespace gg::profile
