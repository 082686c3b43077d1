#include "greengames/view/player/internal/terrain.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "greengames/model/edit.hpp"
#include "greengames/view/player/shapes.hpp"

namespace gg::view {
namespace {

using game::Block;

constexpr int chunk_shift = 5;  ///< Chunks are 32 cubes wide.
/// Bounds the work on terrain where everything crosses everything. Blocks left over are drawn overlapping.
constexpr std::size_t most_cuts = 4'000'000;
constexpr std::size_t most_parts = 8 * game::max_blocks;

bool overlap(const Block& a, const Block& b) {
  return glm::all(glm::lessThanEqual(a.from, b.to)) && glm::all(glm::lessThanEqual(b.from, a.to));
}

/// Adds what is left of `block` outside `hole`, as up to six blocks.
void carve(Block block, const Block& hole, std::vector<Block>& parts) {
  if (!overlap(block, hole)) {
    parts.push_back(block);
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (block.from[axis] < hole.from[axis]) {
      parts.emplace_back(block).to[axis] = hole.from[axis] - 1;
      block.from[axis] = hole.from[axis];
    }
    if (block.to[axis] > hole.to[axis]) {
      parts.emplace_back(block).from[axis] = hole.to[axis] + 1;
      block.to[axis] = hole.to[axis];
    }
  }
}

}  // namespace

// A sweep along X finds the pairs of blocks that overlap. For each pair, the later block is carved out of every part
// that is left of the earlier one. Parts are boxes throughout, so the cost follows the blocks and not their cubes.
std::vector<Block> without_overlaps(std::span<const Block> blocks) {
  std::vector<std::vector<Block>> parts;
  for (const Block& block : blocks) parts.push_back({block});
  std::vector<std::size_t> by_x(blocks.size());
  std::iota(by_x.begin(), by_x.end(), 0U);
  std::ranges::stable_sort(by_x, {}, [&](std::size_t index) { return blocks[index].from.x; });

  std::size_t cuts = 0, count = blocks.size();
  for (auto a = by_x.begin(); a != by_x.end() && cuts < most_cuts && count < most_parts; ++a) {
    for (auto b = a + 1; b != by_x.end() && blocks[*b].from.x <= blocks[*a].to.x && cuts < most_cuts; ++b) {
      if (!overlap(blocks[*a], blocks[*b])) continue;
      const auto [earlier, later] = std::minmax(*a, *b);
      const std::vector<Block> before = std::exchange(parts[earlier], {});
      for (const Block& part : before) carve(part, blocks[later], parts[earlier]);
      cuts += before.size() + 1;
      count += parts[earlier].size() - before.size();
    }
  }
  std::vector<Block> result;
  for (const std::vector<Block>& remainder : parts) result.append_range(remainder);
  return result;
}

std::vector<Primitive> terrain_chunks(std::span<const Block> blocks) {
  Primitive cube = shape_primitive(game::Shape::box);
  cube.uvs.clear();
  std::vector<Primitive> chunks;
  std::map<std::pair<int, int>, std::size_t> chunk_at;
  for (const Block& block : without_overlaps(blocks)) {
    Primitive part = cube;
    const Box box = box_of(block);
    for (vec3& position : part.positions) position = box.centre() + position * box.size();
    part.colors.assign(part.positions.size(), vec4(to_linear(block.color), 1));
    const auto [entry, is_new] =
        chunk_at.try_emplace({block.from.x >> chunk_shift, block.from.z >> chunk_shift}, chunks.size());
    if (is_new) {
      chunks.push_back(std::move(part));
    } else {
      append_primitive(chunks[entry->second], part);
    }
  }
  return chunks;
}

}  // namespace gg::view
