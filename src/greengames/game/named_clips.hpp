#pragma once

#include <string>
#include <vector>

#include "greengames/game/layout.hpp"

namespace gg::game {

/// The names by which the scene and scripts in `folder` may play clips of a model: each `animacion` of its pieces,
/// then every quoted string in a script that could be a clip's name. Files that are absent or faulty name nothing.
[[nodiscard]] std::vector<std::string> named_clips(const Path& folder, std::string_view model_id);

/// Where the scene and scripts in `folder` name an asset: each `modelo` or `textura` with its id, and each string in a
/// script that is its id, outside comments. Throws where one of those files cannot be read or parsed.
[[nodiscard]] std::vector<Place> places_naming(const Path& folder, const FileSizes& files, const AssetName& asset);

}  // namespace gg::game
