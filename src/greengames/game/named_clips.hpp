#pragma once

#include <string>
#include <vector>

#include "greengames/core/files.hpp"

namespace gg::game {

/// The names by which the scene and scripts in `folder` may play clips of a model: each `animacion` of its pieces,
/// then every quoted string in a script that could be a clip's name. Files that are absent or faulty name nothing.
[[nodiscard]] std::vector<std::string> named_clips(const Path& folder, std::string_view model_id);

}  // namespace gg::game
