#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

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
};

struct LimitInfo {
  Limit limit;
  const char* name;  ///< Follows a number in messages, and names the limit in JSON reports.
  Code code;         ///< Of a GLB that is over it.
};

inline constexpr std::size_t limit_count = static_cast<std::size_t>(Limit::clip_seconds) + 1;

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

enum class Extension : std::uint8_t { unlit, emissive_strength, quantization, webp };

/// As glTF spells them, in the order of `Extension`.
inline constexpr std::array<std::string_view, 4> extension_names{
    "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_mesh_quantization", "EXT_texture_webp"};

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

  [[nodiscard]] constexpr std::uint64_t operator[](Limit limit) const { return most[limit]; }
  [[nodiscard]] constexpr bool allows(Extension extension) const {
    return extensions[static_cast<std::size_t>(extension)];
  }
};

}  // namespace gg::profile
