#pragma once

#include <span>

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Triangles over vertices with any number of attributes, as meshoptimizer takes them.
struct SoupMesh {
  std::vector<vec3> positions;
  std::vector<float> attributes;
  std::vector<std::uint32_t> indices;
};

/// Every drawn primitive as one mesh in the rest pose, so that a single simplification shares the triangles between
/// them by error. A shared mesh appears once.
class Soup {
 public:
  /// The model's primitives must stay in place until `store`.
  explicit Soup(Model& model);

  /// meshoptimizer's vertex flags: the model's extremes are locked, so that its box holds, and material borders are
  /// protected; so are UV seams, if asked.
  [[nodiscard]] std::vector<std::uint8_t> locks(bool protect_uv_seams) const;

  /// Replaces the model's triangles with those of a changed copy of `mesh`, whose vertices may have moved. A triangle
  /// with corners in several UV charts or primitives is moved wholly into one, so that it never shows a stretch of
  /// unrelated texture.
  void store(const SoupMesh& result) const;

  SoupMesh mesh;
  std::vector<float> attribute_weights;  ///< One for each of a vertex's attributes.

 private:
  struct Part {
    Primitive* primitive;
    int node;
    std::uint32_t first_vertex;
    float uv_scale = 1;
  };

  void gather_attributes();
  void store_vertex(std::uint32_t vertex, const SoupMesh& result) const;
  void find_charts();
  [[nodiscard]] const Part& part_of(std::uint32_t vertex) const;
  /// A vertex of `chart_vertex`'s chart at `vertex`'s position: an existing one, or one appended to its primitive.
  [[nodiscard]] std::uint32_t local_vertex(std::uint32_t vertex, std::uint32_t chart_vertex) const;

  const Model& model_;
  std::vector<mat4> world_;
  std::vector<std::vector<mat4>> palettes_;  ///< By skin, at rest.
  Box box_;
  std::size_t normal_column_ = 0, uv_column_ = 0, color_column_ = 0, joint_column_ = 0, morph_column_ = 0;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> next_at_position_;  ///< Links the vertices at each position into a ring.
  std::vector<std::uint32_t> charts_;            ///< Equal for vertices that one piece of texture joins.
};

}  // namespace gg::fit
