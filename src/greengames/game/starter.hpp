#pragma once

#include "greengames/game/layout.hpp"

namespace gg::game {

/// The least that plays: a manifest named after `folder`, and a scene with a floor. Write it with `write_folder`.
[[nodiscard]] Files minimal_game(const Path& folder);

/// A small game to learn from, with a script.
[[nodiscard]] Files starter_game(const Path& folder);

}  // namespace gg::game
