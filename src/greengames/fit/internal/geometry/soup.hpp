#pragma once

#include <span>

#include "greengames/fit/internal/looks/attention.hpp"
#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Triangles over vertices with any number of attributes, as meshoptimizer takes them.
struct SoupMesh {
  std::vector<vec3> positions;
  std::vector<float> attributes;
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> models;  ///< Empty, or for each vertex the one whose weights and morphs it is to take.
};

/// What an attribute is a part of.
enum class Column : std::uint8_t { normal, u, v, color, joint, morph };

/// Every drawn primitive as one mesh in the fullest pose, so that a single simplification shares the triangles between
/// them by error. A shared mesh appears once.
class Soup {
 public:
  /// The model's primitives must stay in place until `store`.
  explicit Soup(Model& model);

  /// Fills `attention` and `places`, for a model that is marked.
  void take_marks();
  /// How plainly the surface changes between two vertices at one place, from 0 to 1.
  [[nodiscard]] float contrast(std::uint32_t vertex, std::uint32_t other) const;
  [[nodiscard]] bool is_double_sided(std::uint32_t vertex) const;

  /// meshoptimizer's vertex flags: the model's extremes are locked, so that its box holds, and material borders are
  /// protected; so are UV seams, if asked.
  [[nodiscard]] std::vector<std::uint8_t> locks(bool protect_uv_seams) const;

  /// Replaces the model's triangles with those of a changed copy of `mesh`, whose vertices may have moved. A triangle
  /// with corners in several UV charts or primitives is moved wholly into one, so that it never shows a stretch of
  /// unrelated texture.
  void store(const SoupMesh& result) const;

  SoupMesh mesh;
  std::vector<Column> columns;  ///< One for each of a vertex's attributes.
  Box box;
  std::vector<std::uint32_t> extremes;  ///< Vertices that give the model its box at rest.
  std::vector<Attention> attention;
  std::vector<std::uint32_t> places;  ///< For each vertex, the first that is at its position and moves as it does.

 private:
  struct Part {
    Primitive* primitive;
    int node;
    std::uint32_t first_vertex;
    vec3 nudge;
    float uv_scale = 1;
  };

  void gather_attributes();
  void store_vertex(std::uint32_t vertex, const SoupMesh& result) const;
  void take_motion(std::uint32_t vertex, std::uint32_t model) const;
  void find_extremes();
  void find_charts();
  [[nodiscard]] const Part& part_of(std::uint32_t vertex) const;
  /// A vertex of `chart_vertex`'s chart at `vertex`'s position: an existing one, or one appended to its primitive.
  [[nodiscard]] std::uint32_t local_vertex(std::uint32_t vertex, std::uint32_t chart_vertex) const;

  const Model& model_;
  std::vector<mat4> world_;
  std::vector<std::vector<mat4>> palettes_;  ///< By skin, at rest.
  std::size_t normal_column_ = 0, uv_column_ = 0, color_column_ = 0, joint_column_ = 0, morph_column_ = 0;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> next_at_position_;  ///< Links the vertices at each position into a ring.
  std::vector<std::uint32_t> charts_;            ///< Equal for vertices that one piece of texture joins.
};

}  // namespace gg::fit
