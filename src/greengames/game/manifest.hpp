#pragma once

#include <string>
#include <string_view>

#include "greengames/game/actions.hpp"
#include "greengames/text/json.hpp"

namespace gg::game {

inline constexpr int format_version = 1;
/// The newest API, and the first with models, textures and sounds.
inline constexpr std::string_view current_api = "1.2";

/// With the main one.
inline constexpr std::size_t max_scenes = 64;

/// What juego.json holds.
struct Manifest {
  std::string api{current_api};
  std::string id;
  std::string title;
  std::vector<Action> actions;
  std::vector<std::string> scenes;  ///< The ids of those besides the main one.
};

/// GB781, without a place, where a manifest or package names a `formato` or `api` that this program does not know.
[[nodiscard]] std::optional<Diagnostic> version_fault(Json root);

/// Faults go to `problems` (GB780, GB781).
[[nodiscard]] Manifest read_manifest(std::string_view text, Diagnostics& problems);

/// Reports GB782 unless the manifest's API has assets. For a game that has some, or is about to.
void check_allows_assets(const Manifest& manifest, Diagnostics& problems);

/// For a new game, which has neither actions nor further scenes.
[[nodiscard]] std::string write_manifest(const Manifest& manifest);

}  // namespace gg::game
