#include "greengames/fbx/internal/surface/geometry.hpp"

#include <algorithm>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/far_origin.hpp"

namespace gg::fbx {
namespace {

constexpr std::size_t most_layer_sets = 8;  ///< Of UVs, and of colours.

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
  const std::vector<std::int32_t> stored =
      read_array<std::int32_t>(document.record(object)[geometry.open ? "PointsIndex" : "PolygonVertexIndex"]);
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

template <class Number>
std::vector<Number> read_triples(const Record& record) {
  std::vector<Number> numbers = read_array<Number>(record);
  if (numbers.size() % 3 != 0) refuse_damaged("the array \"" + printable(record.name()) + "\" ends inside a vector");
  return numbers;
}

/// The first `most` layer elements of a kind.
std::vector<Record> layers_called(const Record& geometry, std::string_view name, std::size_t most = most_layer_sets) {
  std::vector<Record> layers;
  for (const Record& layer : geometry) {
    if (layer.name() == name && layers.size() < most) layers.push_back(layer);
  }
  return layers;
}

void read_color_set(const ObjectGraph& document, const Record& layer, Geometry& geometry) {
  const std::string_view name = layer["Name"].value().text();
  // Blender and ZBrush write colours as they are shown.
  const bool polypaint = document.from_unnamed_program() && name.empty() && mapping_of(layer) == Mapping::by_point;
  ColorSet set{name, read_layer(layer, "Colors", vec4(1), geometry, document.from_blender() || polypaint)};
  const auto all_are = [&](float grey) {
    return std::ranges::all_of(set.by_corner,
                               [&](vec4 color) { return glm::distance(vec3(color), vec3(grey)) < 1e-6F; });
  };
  set.painted = !all_are(0) && !all_are(1);
  const bool has_alpha = std::ranges::any_of(set.by_corner, [&](vec4 color) { return color.a != set.by_corner[0].a; });
  if (!set.painted && !has_alpha) set.by_corner.clear();
  geometry.color_sets.push_back(std::move(set));
}

/// The tangents and binormals of a UV set have its name, or else its place in the list.
std::vector<vec4> read_tangents(const Record& record, std::string_view uv_set, std::size_t place, Geometry& geometry) {
  const auto read = [&](std::string_view kind, const std::string& array) {
    const std::vector<Record> layers = layers_called(record, kind);
    auto found = std::ranges::find(layers, uv_set, [](const Record& layer) { return layer["Name"].value().text(); });
    if (found == layers.end() && place < layers.size()) found = layers.begin() + static_cast<std::ptrdiff_t>(place);
    return found == layers.end() ? std::vector<vec3>() : read_layer(*found, array, vec3(0), geometry);
  };
  const std::vector<vec3> along = read("LayerElementTangent", "Tangents"),
                          across = read("LayerElementBinormal", "Binormals");
  std::vector<vec4> tangents(std::min({along.size(), across.size(), geometry.normals.size()}));
  for (std::size_t corner = 0; corner < tangents.size(); ++corner) {
    const float side = glm::dot(glm::cross(geometry.normals[corner], along[corner]), across[corner]);
    tangents[corner] = {along[corner], side < 0 ? -1 : 1};
  }
  return tangents;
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
  const std::vector<float> numbers = read_triples<float>(record);
  std::vector<vec3> vectors(numbers.size() / 3);
  for (std::size_t i = 0; i < vectors.size(); ++i)
    vectors[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  return vectors;
}

Points read_points(const ObjectGraph& document, int object) {
  const std::vector<double> numbers =
      read_triples<double>(document.record(object)[document.subclass(object) == "Line" ? "Points" : "Vertices"]);
  const auto at = [&](std::size_t i) { return dvec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]); };
  Points points{std::vector<vec3>(numbers.size() / 3)};
  if (numbers.empty()) return points;
  points.low = points.high = at(0);
  for (std::size_t i = 0; i < points.near_origin.size(); ++i) {
    points.low = glm::min(points.low, at(i));
    points.high = glm::max(points.high, at(i));
  }
  FarOrigin far;
  far.add(points.low);
  far.add(points.high);
  points.origin = far.offset();
  for (std::size_t i = 0; i < points.near_origin.size(); ++i) points.near_origin[i] = at(i) - points.origin;
  return points;
}

Geometry read_geometry(const ObjectGraph& document, int object, Points points, WantedLayers wanted) {
  const Record& record = document.record(object);
  Geometry geometry{std::move(points.near_origin), points.origin, document.subclass(object) == "Line"};
  read_polygons(document, object, geometry);
  geometry.normals = read_layer(record["LayerElementNormal"], "Normals", vec3(0), geometry);
  if (!geometry.unsound.empty()) geometry.normals.clear();
  for (const Record& layer : layers_called(record, "LayerElementColor", wanted.all_colors ? most_layer_sets : 1)) {
    read_color_set(document, layer, geometry);
  }
  read_material_slots(record["LayerElementMaterial"], geometry);
  for (const Record& layer : layers_called(record, "LayerElementUV")) {
    UvSet set{layer["Name"].value().text(), read_layer(layer, "UV", vec2(0), geometry)};
    if (wanted.tangents) set.tangents = read_tangents(record, set.name, geometry.uv_sets.size(), geometry);
    if (!set.by_corner.empty()) geometry.uv_sets.push_back(std::move(set));
  }
  if (geometry.normals.empty()) geometry.normals = normals_from_smoothing(record, geometry);
  return geometry;
}

}  // namespace gg::fbx
