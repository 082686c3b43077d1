#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "greengames/core/bytes.hpp"
#include "greengames/profile/profile.hpp"

/// Profiles as users choose and write them.
namespace gg::profile {

inline constexpr std::array<std::string_view, 3> built_in_names{"gltf", "web", "greengames"};

/// How a profile's file names a limit.
struct LimitKey {
  std::string_view key;
  Limit limit;
  std::int64_t least;
};

inline constexpr std::array<LimitKey, limit_count> limit_keys{{
    {"peso", Limit::bytes, 1},
    {"triangulos", Limit::triangles, 1},
    {"texturas", Limit::image_side, 1},
    {"imagenes", Limit::images, 0},
    {"materiales", Limit::materials, 0},
    {"primitivas", Limit::primitives, 1},
    {"nodos", Limit::nodes, 1},
    {"huesos", Limit::joints, 0},
    {"esqueletos", Limit::skins, 0},
    {"clips", Limit::clips, 0},
    {"segundos", Limit::clip_seconds, 1},
    {"morfos", Limit::morphs, 0},
}};

[[nodiscard]] std::optional<Profile> built_in(std::string_view name);

/// Reads a user's own profile from JSON. Throws GB832, naming `file` and the line, for any fault.
[[nodiscard]] Profile parse(ByteView json, const std::string& file);

}  // namespace gg::profile
