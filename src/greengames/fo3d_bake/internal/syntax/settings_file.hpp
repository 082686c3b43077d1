#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/fo3d/settings.hpp"
#include "greengames/fo3d_bake/internal/file_cache.hpp"

/// `fo3d.json`, and the scripts that it takes enums from. Every fault is FO119.
namespace gg::fo3d_bake {

inline constexpr std::string_view settings_file_name = "fo3d.json";

/// Paths are absolute and normal, and lead to something.
struct SettingsFile {
  fo3d::Settings settings;
  std::vector<Path> roots;
  std::vector<Path> enum_sources;
};

/// Reads the text of the `fo3d.json` at `path`. A faulty key keeps its default.
[[nodiscard]] SettingsFile parse_settings(std::string_view text, const Path& path, const Locator& locator,
                                          Diagnostics& log);

/// Adds a member to an enum. Where the name has another number already, that stays, and is returned.
std::optional<int> declare_enum(fo3d::Settings& settings, std::string_view type, std::string_view name, int value);

/// Declares the `///@ Enum` lines of scripts, and of folders of them. Returns the files that were read.
std::vector<std::string> read_enum_sources(std::span<const Path> sources, FileCache& cache, fo3d::Settings& settings,
                                           Diagnostics& log);

}  // namespace gg::fo3d_bake
