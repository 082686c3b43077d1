#pragma once

#include <span>

#include "greengames/game/layout.hpp"

namespace gg::import {

/// Those of `known` that the user means by "robot", "modelos/robot" or "modelos/robot.glb".
[[nodiscard]] std::vector<game::AssetName> assets_called(std::string_view typed,
                                                         std::span<const game::AssetName> known);

/// Throws GB872 with `cause`, suggesting the nearest of `known`.
[[noreturn]] void refuse_asset_name(const Path& game, const std::string& typed, const std::string& cause,
                                    std::span<const game::AssetName> known);

}  // namespace gg::import
