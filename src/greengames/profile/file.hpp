#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "greengames/core/files.hpp"
#include "greengames/profile/profile.hpp"

/// Profiles as users choose and write them.
namespace gg::profile {

inline constexpr std::array<std::string_view, 3> built_in_names{"gltf", "web", "greengames"};

/// How a profile's file names a limit.
struct LimitKey {
  std::string_view key;
  Limit limit;
  std::int64_t least;
  std::string_view english;  ///< Only for suggesting the key.
};

inline constexpr std::array<LimitKey, limit_count> limit_keys{{
    {"peso", Limit::bytes, 1, "bytes"},
    {"triangulos", Limit::triangles, 1, "triangles"},
    {"texturas", Limit::image_side, 1, "textures"},
    {"imagenes", Limit::images, 0, "images"},
    {"materiales", Limit::materials, 0, "materials"},
    {"primitivas", Limit::primitives, 1, "primitives"},
    {"nodos", Limit::nodes, 1, "nodes"},
    {"huesos", Limit::joints, 0, "bones"},
    {"esqueletos", Limit::skins, 0, "skeletons"},
    {"clips", Limit::clips, 0, "animations"},
    {"segundos", Limit::clip_seconds, 1, "seconds"},
    {"morfos", Limit::morphs, 0, "morphs"},
}};

[[nodiscard]] std::optional<Profile> built_in(std::string_view name);

/// Reads a user's own profile from JSON. Throws GB832, naming `file` and the line, for any fault.
[[nodiscard]] Profile parse(ByteView json, const std::string& file);

/// The built-in profile of that name, in any letter case, or else the one in that file. Throws GB832.
[[nodiscard]] Profile find(const std::string& name_or_path, const FileSource& files);

}  // namespace gg::profile
