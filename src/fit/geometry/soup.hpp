#pragma once

#include <span>

#include "greengames/fit/step.hpp"

namespace gg::fit {

/// Every drawn primitive as one mesh in the rest pose, so that a single simplification shares the triangles between
/// them by error. A shared mesh appears once.
class Soup {
 public:
  /// The model's primitives must stay in place until `store`.
  explicit Soup(Model& model);

  /// meshoptimizer's vertex flags: the model's extremes are locked, so that its box holds, and material borders are
  /// protected; so are UV seams, if asked.
  [[nodiscard]] std::vector<std::uint8_t> locks(bool protect_uv_seams) const;

  /// Replaces the model's triangles with ones over the soup's vertices. A triangle with corners in several UV charts
  /// or primitives is moved wholly into one, so that it never shows a stretch of unrelated texture.
  void store(std::span<const std::uint32_t> triangles) const;

  std::vector<vec3> positions;
  std::vector<std::uint32_t> indices;
  std::vector<float> attributes;  ///< `attribute_weights.size()` for each vertex.
  std::vector<float> attribute_weights;

 private:
  struct Part {
    Primitive* primitive;
    int node;
    std::uint32_t first_vertex;
  };

  void gather_attributes(const Model& model);
  void find_charts();
  [[nodiscard]] const Part& part_of(std::uint32_t vertex) const;
  /// A vertex of `chart_vertex`'s chart at `vertex`'s position: an existing one, or one appended to its primitive.
  [[nodiscard]] std::uint32_t local_vertex(std::uint32_t vertex, std::uint32_t chart_vertex) const;

  std::vector<Part> parts_;
  std::vector<std::uint32_t> next_at_position_;  ///< Links the vertices at each position into a ring.
  std::vector<std::uint32_t> charts_;            ///< Equal for vertices that one piece of texture joins.
};

}  // namespace gg::fit
