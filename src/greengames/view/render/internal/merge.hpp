#pragma once

#include <span>
#include <vector>

#include "greengames/view/render/gpu_model.hpp"

namespace gg::view {

/// Triangles of one material from any number of nodes, all anticlockwise as drawn.
struct Merged {
  Deform deform = Deform::fixed;
  /// Without its joints, whose numbers would be too narrow. It has tangents exactly where a normal map is lit.
  Primitive primitive;
  std::vector<glm::ivec4> joints;  ///< Into the palette.
  std::vector<NodeRun> runs;
  Box rest;
};

/// Merges what one call can draw. Blended primitives stay apart, to be sorted. `slots` is as for `GpuModel`.
[[nodiscard]] std::vector<Merged> merge_by_material(const Model& model, std::span<const int> slots);

}  // namespace gg::view
