// Rounding for meshopt compression. It stores floats that are multiples of one power of two as cheaply as integers, so
// positions and UVs stay floats, and no node, bind matrix or texture gains a scale. What counts is then only how coarse
// each grid is, and the order of the triangles.

#include <meshoptimizer.h>

#include <algorithm>

#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/rounding.hpp"
#include "greengames/gltf/filters.hpp"
#include "greengames/model/settle.hpp"

namespace gg::fit {
namespace {

float worst_rounding(std::span<Primitive* const> shapes, float grid) {
  float worst = 0;
  for (const Primitive* shape : shapes) {
    for (const vec3 position : shape->positions) {
      const vec3 moved = on_grid(position, grid) - position;
      worst = std::max(worst, glm::dot(moved, moved));
    }
  }
  return std::sqrt(worst);
}

}  // namespace

float round_positions_for_packing(std::span<Primitive* const> shapes, float grid) {
  // Kit pieces are often drawn on a coarse grid, but for the noise of their exporter's arithmetic.
  constexpr float noise = 1.F / 64;
  constexpr int most_doublings = 14;
  const float negligible = noise * grid;
  for (int i = 0; i < most_doublings && worst_rounding(shapes, 2 * grid) <= negligible; ++i) grid *= 2;
  const float error = worst_rounding(shapes, grid);
  for (Primitive* shape : shapes) {
    for (vec3& position : shape->positions) position = on_grid(position, grid);
  }
  return error;
}

std::vector<float> uv_grids_for_packing(const Primitive& primitive, const Model& model,
                                        std::span<const int> image_sides) {
  constexpr float coarsest = 0x1p-12F, parts_of_a_pixel = 4;
  std::vector<float> grids(primitive.uvs.size(), coarsest);
  for_each_material(primitive, [&](int material) {
    if (material == none) return;
    for_each_texture(model.materials[material], [&](const Texture& texture) {
      if (texture.image == none) return;
      float& grid = grids[texture.uv_set];
      grid = std::min(grid, grid_within(1 / (parts_of_a_pixel * static_cast<float>(image_sides[texture.image]))));
    });
  });
  return grids;
}

void round_directions_for_packing(Primitive& primitive) {
  const auto rounded = [](vec4 direction) { return gltf::from_octahedral(gltf::to_octahedral(direction)); };
  for (vec3& normal : primitive.normals) normal = rounded({normal, 0});
  for (vec4& tangent : primitive.tangents) tangent = rounded(tangent);
}

void drop_flat_normals(Primitive& primitive) {
  constexpr float least_cosine = 0.99985F;  // One degree, which is what rounding a normal costs.
  if (!primitive.tangents.empty() || primitive.indices.size() / 3 > dense_triangles) return;
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const auto at = [&](int k) { return primitive.positions[primitive.indices[i + k]]; };
    const vec3 face = normalize_or(glm::cross(at(1) - at(0), at(2) - at(0)), vec3(0));
    for (int k = 0; k < 3 && face != vec3(0); ++k) {
      if (glm::dot(face, primitive.normals[primitive.indices[i + k]]) < least_cosine) return;
    }
  }
  primitive.normals.clear();
  for (Morph& morph : primitive.morphs) morph.normals.clear();
}

void order_for_packing(Primitive& primitive) {
  std::vector<std::uint32_t>& indices = primitive.indices;
  meshopt_optimizeVertexCacheStrip(indices.data(), indices.data(), indices.size(), primitive.positions.size());
  drop_unused_vertices(primitive);
}

}  // namespace gg::fit
