#pragma once

#include <array>
#include <cstddef>

namespace gg::anim {

/// Nodes and vertices are stored in blocks of this many, which is the width of the widest vector in use.
inline constexpr std::size_t block_size = 16;

[[nodiscard]] constexpr std::size_t blocks_for(std::size_t count) { return (count + block_size - 1) / block_size; }

/// One number for each member of a block.
struct alignas(block_size * sizeof(float)) Lanes : std::array<float, block_size> {};

}  // namespace gg::anim
