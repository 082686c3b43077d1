#pragma once

#include <string>
#include <vector>

#include "greengames/fbx/internal/scene/document.hpp"

namespace gg::fbx {

struct UvSet {
  std::string_view name;
  std::vector<vec2> by_corner;  ///< As in the file: V points up.
  std::vector<vec4> tangents;   ///< By corner, or empty.
};

struct ColorSet {
  std::string_view name;
  std::vector<vec4> by_corner;
  bool painted = false;  ///< Not all black or all white, as programs start a set.
};

/// A geometry's points, in the file's units.
struct Points {
  std::vector<vec3> near_origin;  ///< With `origin` taken off.
  dvec3 origin{0};                ///< Zero, unless floats could not hold the points as they are.
  dvec3 low{0}, high{0};          ///< Their box, with nothing taken off.
};

/// A polygon mesh in the file's units. A corner is one use of a point by a polygon.
struct Geometry {
  std::vector<vec3> points;
  dvec3 origin{0};    ///< To be added to each point.
  bool open = false;  ///< Its polygons are only lines through their corners.
  std::vector<std::uint32_t> corner_points;
  std::vector<std::uint32_t> polygon_starts;  ///< Into the corners, with a last entry for the end.
  std::vector<vec3> normals;                  ///< By corner, or empty.
  std::vector<ColorSet> color_sets;
  std::vector<UvSet> uv_sets;
  std::vector<int> material_slots;   ///< By polygon, into the materials of the node that draws it; or empty.
  std::vector<std::string> unsound;  ///< The attributes that did not cover every corner.

  [[nodiscard]] std::size_t polygon_count() const { return polygon_starts.size() - 1; }
  /// Blender writes a loose edge as a polygon of two corners.
  [[nodiscard]] bool is_line(std::size_t polygon) const {
    return open || polygon_starts[polygon + 1] - polygon_starts[polygon] == 2;
  }
  [[nodiscard]] bool is_painted() const { return !color_sets.empty() && color_sets.front().painted; }
  /// Replaces the content of `outline` with a polygon's points, which are finite.
  void trace(std::size_t polygon, std::vector<dvec3>& outline) const;
};

[[nodiscard]] Points read_points(const ObjectGraph& document, int object);

/// The attributes that are read only on demand.
struct WantedLayers {
  bool tangents = false;
  bool all_colors = false;
};

/// Reads the rest of a mesh or a line.
[[nodiscard]] Geometry read_geometry(const ObjectGraph& document, int object, Points points, WantedLayers wanted);

/// A record's numbers, three at a time.
[[nodiscard]] std::vector<vec3> read_vectors(const Record& record);

/// A normal for each corner, from the mesh's smoothing groups or soft edges. Empty where `record` has neither.
[[nodiscard]] std::vector<vec3> normals_from_smoothing(const Record& record, const Geometry& geometry);

}  // namespace gg::fbx
