#pragma once

#include <string>
#include <string_view>

#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/settings.hpp"

namespace gg::fo3d_bake {

inline constexpr std::string_view settings_file_name = "fo3d.json";

/// Reads the text of a `fo3d.json`, reporting every fault as FO119. A faulty key keeps its default.
[[nodiscard]] fo3d::Settings parse_settings(std::string_view text, const std::string& file, Diagnostics& log);

}  // namespace gg::fo3d_bake
