#pragma once

#include <span>
#include <vector>

#include "greengames/game/scene.hpp"
#include "greengames/model/model.hpp"

namespace gg::view {

/// The space that a block's cubes fill.
[[nodiscard]] inline Box box_of(const game::Block& block) { return {vec3(block.from), vec3(block.to + 1)}; }

/// The same cubes, each in the last block that lists it, so that no two colours fight over a face.
[[nodiscard]] std::vector<game::Block> without_overlaps(std::span<const game::Block> blocks);

/// The terrain with vertex colours, in neighbourhoods that can be culled.
[[nodiscard]] std::vector<Primitive> terrain_chunks(std::span<const game::Block> blocks);

}  // namespace gg::view
