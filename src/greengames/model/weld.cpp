#include "greengames/model/weld.hpp"

#include <bit>

#include "greengames/model/edit.hpp"

namespace gg {
namespace {

template <class Vector>
std::uint64_t mixed(std::uint64_t hash, const Vector& vector) {
  for (int c = 0; c < Vector::length(); ++c) {
    // Adding zero turns -0 into 0, which it equals.
    hash = (std::rotl(hash, 32) ^ std::bit_cast<std::uint32_t>(vector[c] + 0.F)) * 0x9E37'79B9'7F4A'7C15U;
  }
  return hash;
}

/// For each of `count` items, the first that equals it, through a hash table with open addressing.
std::vector<std::uint32_t> first_equal(std::size_t count, const auto& hash_of, const auto& equal) {
  constexpr std::uint32_t vacant = ~0U;
  const int bits = std::bit_width(count + count / 2 + 1);
  std::vector<std::uint32_t> first(count), table(std::size_t{1} << bits, vacant);
  for (std::uint32_t item = 0; item < count; ++item) {
    auto slot = static_cast<std::size_t>(hash_of(item) >> (64 - bits));
    while (table[slot] != vacant && !equal(table[slot], item)) slot = (slot + 1) & (table.size() - 1);
    // A NaN equals nothing, so storing many would only lengthen the search.
    if (table[slot] == vacant && equal(item, item)) table[slot] = item;
    first[item] = table[slot] == vacant ? item : table[slot];
  }
  return first;
}

}  // namespace

std::vector<std::uint32_t> first_at_position(const std::vector<vec3>& positions) {
  return first_equal(
      positions.size(), [&](std::uint32_t v) { return mixed(0, positions[v]); },
      [&](std::uint32_t a, std::uint32_t b) { return positions[a] == positions[b]; });
}

void share_equal_vertices(Primitive& primitive) {
  const auto hash_of = [&](std::uint32_t v) {
    std::uint64_t hash = 0;
    for_each_attribute(primitive, [&](const auto& values) { hash = mixed(hash, values[v]); });
    return hash;
  };
  const auto equal = [&](std::uint32_t a, std::uint32_t b) {
    bool same = true;
    for_each_attribute(primitive, [&](const auto& values) { same = same && values[a] == values[b]; });
    return same;
  };
  const std::vector<std::uint32_t> first = first_equal(primitive.positions.size(), hash_of, equal);
  for (std::uint32_t& index : primitive.indices) index = first[index];
}

void weld(Primitive& primitive) {
  share_equal_vertices(primitive);
  std::vector<std::uint32_t>& indices = primitive.indices;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const std::uint32_t a = indices[i], b = indices[i + 1], c = indices[i + 2];
    if (a == b || b == c || a == c) continue;
    for (const std::uint32_t corner : {a, b, c}) indices[kept++] = corner;
  }
  indices.resize(kept);
  drop_unused_vertices(primitive);
}

}  // namespace gg
