#pragma once

#include <string>
#include <vector>

#include "greengames/fbx/internal/scene/document.hpp"

namespace gg::fbx {

struct UvSet {
  std::string_view name;
  std::vector<vec2> by_corner;  ///< As in the file: V points up.
};

/// A polygon mesh in the file's units. A corner is one use of a point by a polygon.
struct Geometry {
  std::vector<vec3> points;
  std::vector<std::uint32_t> corner_points;
  std::vector<std::uint32_t> polygon_starts;  ///< Into the corners, with a last entry for the end.
  std::vector<vec3> normals;                  ///< By corner, or empty.
  std::vector<vec4> colors;                   ///< By corner, or empty.
  std::vector<UvSet> uv_sets;
  std::vector<int> material_slots;   ///< By polygon, into the materials of the node that draws it; or empty.
  std::vector<std::string> unsound;  ///< The attributes that did not cover every corner.

  [[nodiscard]] std::size_t polygon_count() const { return polygon_starts.size() - 1; }
  /// Replaces the content of `outline` with a polygon's points, which are finite.
  void trace(std::size_t polygon, std::vector<dvec3>& outline) const;
};

/// Reads a mesh, with its blend shapes applied at their default weights.
[[nodiscard]] Geometry read_geometry(const ObjectGraph& document, int object);

/// A record's numbers, three at a time.
[[nodiscard]] std::vector<vec3> read_vectors(const Record& record);

/// Moves the points and normals by each blend shape of the geometry `object`, at the weight that it was saved with.
void apply_blend_shapes(const ObjectGraph& document, int object, Geometry& geometry);

/// A normal for each corner, from the mesh's smoothing groups or soft edges. Empty where `record` has neither.
[[nodiscard]] std::vector<vec3> normals_from_smoothing(const Record& record, const Geometry& geometry);

}  // namespace gg::fbx
