#include "greengames/view/player/internal/terrain.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace gg::test {
namespace {

using Cells = std::map<std::tuple<int, int, int>, int>;

/// Each cell's colour, going by the last block that holds it. `volume` counts overlaps again.
Cells paint(std::span<const game::Block> blocks, std::size_t& volume) {
  Cells cells;
  volume = 0;
  for (const game::Block& block : blocks) {
    for (int x = block.from.x; x <= block.to.x; ++x) {
      for (int y = block.from.y; y <= block.to.y; ++y) {
        for (int z = block.from.z; z <= block.to.z; ++z, ++volume) cells[{x, y, z}] = block.color.red;
      }
    }
  }
  return cells;
}

TEST(Terrain, EachCubeEndsUpInOneBlockOfItsLastColour) {
  std::mt19937 random(3);
  const auto cell = [&] { return glm::ivec3{random() % 4, random() % 4, random() % 4}; };
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<game::Block> blocks;
    for (std::uint8_t color = 0; color < 8; ++color) {
      const glm::ivec3 from = cell() - 2;
      blocks.push_back({from, from + cell(), {color}});
    }
    std::size_t volume = 0;
    const Cells expected = paint(blocks, volume);
    ASSERT_EQ(paint(view::without_overlaps(blocks), volume), expected);
    ASSERT_EQ(volume, expected.size());
  }
}

}  // namespace
}  // namespace gg::test
