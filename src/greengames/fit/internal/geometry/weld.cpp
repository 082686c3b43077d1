#include "greengames/fit/internal/geometry/weld.hpp"

#include <meshoptimizer.h>

#include "greengames/model/edit.hpp"

namespace gg::fit {

void weld(Primitive& primitive) {
  if (primitive.indices.empty()) return;
  std::vector<std::uint32_t> remap(primitive.positions.size());
  const auto same_attributes = [&](std::uint32_t a, std::uint32_t b) {
    bool same = true;
    for_each_attribute(primitive, [&](const auto& values) { same = same && values[a] == values[b]; });
    return same;
  };
  std::vector<std::uint32_t>& indices = primitive.indices;
  std::vector<std::uint32_t> sources(meshopt_generateVertexRemapCustom(remap.data(), indices.data(), indices.size(),
                                                                       &primitive.positions[0].x, remap.size(),
                                                                       sizeof(vec3), same_attributes));
  for (const std::uint32_t index : indices) sources[remap[index]] = index;

  std::size_t kept = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const std::uint32_t a = remap[indices[i]], b = remap[indices[i + 1]], c = remap[indices[i + 2]];
    if (a == b || b == c || a == c) continue;
    for (const std::uint32_t corner : {a, b, c}) indices[kept++] = sources[corner];
  }
  indices.resize(kept);
  drop_unused_vertices(primitive);
}

void order_for_drawing(Primitive& primitive) {
  constexpr unsigned cache_size = 16;
  std::vector<std::uint32_t>& indices = primitive.indices;
  meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(), primitive.positions.size(),
                                  cache_size);
  drop_unused_vertices(primitive);
}

}  // namespace gg::fit
