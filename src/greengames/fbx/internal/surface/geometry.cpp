#include "greengames/fbx/internal/surface/geometry.hpp"

#include <algorithm>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fbx {
namespace {

enum class Mapping : std::uint8_t { by_corner, by_point, by_polygon, all_same, unusable };

Mapping mapping_of(const Record& layer) {
  const std::string_view name = layer["MappingInformationType"].value().text();
  if (name == "ByPolygonVertex") return Mapping::by_corner;
  if (name == "ByVertice" || name == "ByVertex" || name == "ByControlPoint") return Mapping::by_point;
  if (name == "ByPolygon") return Mapping::by_polygon;
  return name == "AllSame" ? Mapping::all_same : Mapping::unusable;
}

std::size_t entry_for(Mapping mapping, const Geometry& geometry, std::size_t polygon, std::size_t corner) {
  if (mapping == Mapping::by_corner) return corner;
  if (mapping == Mapping::by_point) return geometry.corner_points[corner];
  return mapping == Mapping::by_polygon ? polygon : 0;
}

float linear_light(float srgb) {
  return srgb <= 0.04045F ? srgb * static_cast<float>(1 / 12.92)
                          : static_cast<float>(libm::pow((srgb + 0.055F) * static_cast<float>(1 / 1.055), 2.4F));
}

/// Spreads a layer element's values over the corners. An index of -1 marks a corner that has none, and gets `absent`.
/// With `srgb`, the values are colours, and are made linear.
template <class Vector>
std::vector<Vector> read_layer(const Record& layer, const std::string& array, Vector absent, Geometry& geometry,
                               bool srgb = false) {
  const Mapping mapping = mapping_of(layer);
  if (mapping == Mapping::unusable) return {};
  std::vector<float> numbers = read_array<float>(layer[array]);
  for (std::size_t i = 0; srgb && i < numbers.size(); ++i) {
    if (i % 4 != 3) numbers[i] = linear_light(numbers[i]);
  }
  const std::size_t count = numbers.size() / Vector::length();
  if (count == 0) return {};
  std::vector<std::int32_t> indices;
  if (layer["ReferenceInformationType"].value().text() != "Direct") {
    const Record plural = layer[array + "Index"];  // "NormalsIndex" and "UVIndex", but "ColorIndex".
    indices = read_array<std::int32_t>(plural ? plural : layer[array.substr(0, array.size() - 1) + "Index"]);
  }

  std::vector<Vector> values(geometry.corner_points.size(), absent);
  bool sound = true;
  for (std::size_t polygon = 0; polygon < geometry.polygon_count(); ++polygon) {
    for (std::size_t corner = geometry.polygon_starts[polygon]; corner < geometry.polygon_starts[polygon + 1];
         ++corner) {
      std::size_t at = entry_for(mapping, geometry, polygon, corner);
      if (!indices.empty()) {
        if (at < indices.size() && indices[at] < 0) continue;
        at = at < indices.size() ? indices[at] : count;
      }
      sound &= at < count;
      if (at < count) values[corner] = load<Vector>(bytes_of(numbers).data() + at * sizeof(Vector));
    }
  }
  if (!sound) geometry.unsound.push_back(array);
  return values;
}

/// The last corner of each polygon is stored with its bits inverted.
void read_polygons(const ObjectGraph& document, int object, Geometry& geometry) {
  const std::vector<std::int32_t> stored = read_array<std::int32_t>(document.record(object)["PolygonVertexIndex"]);
  check_limit(stored.size(), 3 * limits::source_triangles, "polygon corners");
  document.spend(stored.size());
  geometry.corner_points.resize(stored.size());
  geometry.polygon_starts.push_back(0);
  for (std::uint32_t corner = 0; corner < stored.size(); ++corner) {
    const std::uint32_t point = stored[corner] < 0 ? ~stored[corner] : stored[corner];
    if (point >= geometry.points.size()) {
      refuse_damaged("mesh \"" + printable(document.name(object)) + "\" uses vertex " + with_commas(point) +
                     " but has " + counted(geometry.points.size(), "vertex", "vertices"));
    }
    geometry.corner_points[corner] = point;
    if (stored[corner] < 0 || corner + 1 == stored.size()) geometry.polygon_starts.push_back(corner + 1);
  }
}

void read_material_slots(const Record& layer, Geometry& geometry) {
  std::vector<std::int32_t> slots = read_array<std::int32_t>(layer["Materials"]);
  if (slots.empty()) return;
  const Mapping mapping = mapping_of(layer);
  geometry.material_slots.resize(geometry.polygon_count());
  for (std::size_t polygon = 0; polygon < geometry.polygon_count(); ++polygon) {
    const std::size_t at = entry_for(mapping, geometry, polygon, geometry.polygon_starts[polygon]);
    geometry.material_slots[polygon] = slots[std::min(at, slots.size() - 1)];
  }
}

}  // namespace

void Geometry::trace(std::size_t polygon, std::vector<dvec3>& outline) const {
  outline.clear();
  for (std::size_t corner = polygon_starts[polygon]; corner < polygon_starts[polygon + 1]; ++corner) {
    const dvec3& point = outline.emplace_back(points[corner_points[corner]]);
    if (!std::isfinite(point.x + point.y + point.z)) refuse_damaged("a polygon has a vertex that is not finite");
  }
}

std::vector<vec3> read_vectors(const Record& record) {
  const std::vector<float> numbers = read_array<float>(record);
  if (numbers.size() % 3 != 0) refuse_damaged("the array \"" + printable(record.name()) + "\" ends inside a vector");
  std::vector<vec3> vectors(numbers.size() / 3);
  for (std::size_t i = 0; i < vectors.size(); ++i)
    vectors[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  return vectors;
}

Geometry read_geometry(const ObjectGraph& document, int object) {
  constexpr std::size_t most_uv_sets = 8;
  const Record& record = document.record(object);
  Geometry geometry;
  geometry.points = read_vectors(record["Vertices"]);
  read_polygons(document, object, geometry);
  geometry.normals = read_layer(record["LayerElementNormal"], "Normals", vec3(0), geometry);
  if (!geometry.unsound.empty()) geometry.normals.clear();
  geometry.colors = read_layer(record["LayerElementColor"], "Colors", vec4(1), geometry, document.from_blender());
  // A set that is all black was never painted, and would hide the material.
  if (std::ranges::all_of(geometry.colors, [](vec4 color) { return vec3(color) == vec3(0); })) geometry.colors.clear();
  read_material_slots(record["LayerElementMaterial"], geometry);
  for (const Record& layer : record) {
    if (layer.name() != "LayerElementUV" || geometry.uv_sets.size() == most_uv_sets) continue;
    UvSet set{layer["Name"].value().text(), read_layer(layer, "UV", vec2(0), geometry)};
    if (!set.by_corner.empty()) geometry.uv_sets.push_back(std::move(set));
  }
  apply_blend_shapes(document, object, geometry);
  if (geometry.normals.empty()) geometry.normals = normals_from_smoothing(record, geometry);
  return geometry;
}

}  // namespace gg::fbx
