#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/scene/blend_channels.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/model/morphs.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/polygons.hpp"

namespace gg::fbx {
namespace {

/// What the shortest turn from one unit vector to another adds to `normal`.
vec3 change_by_turn(vec3 from, vec3 to, vec3 normal) {
  const vec3 axis = glm::cross(from, to);
  const float cosine = glm::dot(from, to);
  if (cosine < -0.99F) return to - from;
  return glm::cross(axis, normal) + glm::cross(axis, glm::cross(axis, normal)) / (1 + cosine);
}

/// Spreads one shape at a time over a geometry's points.
///
/// Most exporters write zeros for a shape's normals, which would leave the light on a bent face as it was. Each normal
/// then turns as the polygons do that share it, so that hard edges stay hard.
class ShapeSpreader {
 public:
  ShapeSpreader(const ObjectGraph& document, const Geometry& geometry)
      : document_(document),
        geometry_(geometry),
        fans_(geometry.corner_points.size(), geometry.points.size(),
              [&](std::uint32_t corner) { return geometry.corner_points[corner]; }),
        offsets_(geometry.points.size(), vec3(0)) {
    for (std::uint32_t polygon = 0; polygon < geometry.polygon_count(); ++polygon) {
      polygon_of_.resize(geometry.polygon_starts[polygon + 1], polygon);
      areas_at_rest_.push_back(area_of(polygon));
    }
  }

  void load(BlendChannels::Source source) {
    const Record& record = document_.record(source.shape);
    const std::vector<std::int32_t> points = read_array<std::int32_t>(record["Indexes"]);
    const std::vector<vec3> offsets = read_vectors(record["Vertices"]), normals = read_vectors(record["Normals"]);
    if (offsets.size() < points.size()) {
      refuse_damaged("blend shape \"" + printable(document_.name(source.shape)) + "\" has fewer offsets than vertices");
    }
    // Blender's are a percentage for each of the shape's points.
    const auto mask =
        read_array<float>(document_.from_blender() ? document_.record(source.channel)["FullWeights"] : Record());
    const bool has_normals = std::ranges::any_of(normals, [](vec3 normal) { return normal != vec3(0); });
    document_.spend(geometry_.corner_points.size() / 64 + geometry_.points.size() / 64);
    offsets_.assign(geometry_.points.size(), vec3(0));
    normal_offsets_.assign(has_normals ? offsets_.size() : 0, vec3(0));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto point = static_cast<std::size_t>(points[i]);
      if (point >= offsets_.size()) continue;  // Left behind by an edit of the mesh.
      const float share = mask.size() == points.size() ? mask[i] / 100 : 1;
      offsets_[point] += offsets[i] * share;
      if (has_normals && i < normals.size()) normal_offsets_[point] += normals[i] * share;
    }
    if (!has_normals && !geometry_.normals.empty()) find_turned_polygons();
  }

  [[nodiscard]] Morph morph_of(const Part& part) const {
    Morph morph;
    const auto set = [&](std::vector<vec3>& values, std::size_t vertex, vec3 value) {
      if (value == vec3(0)) return;
      if (!std::isfinite(value.x + value.y + value.z)) refuse_damaged("a blend shape has an offset that is not finite");
      if (values.empty()) document_.spend(part.corners.size() / 8);
      values.resize(part.corners.size(), vec3(0));
      values[vertex] = value;
    };
    for (std::size_t vertex = 0; vertex < part.corners.size(); ++vertex) {
      const std::uint32_t corner = part.corners[vertex], point = geometry_.corner_points[corner];
      set(morph.positions, vertex, offsets_[point]);
      if (part.primitive.normals.empty()) continue;
      if (!normal_offsets_.empty()) set(morph.normals, vertex, normal_offsets_[point]);
      if (normal_offsets_.empty() && turned_[point]) set(morph.normals, vertex, normal_change(corner));
    }
    return morph;
  }

 private:
  [[nodiscard]] vec3 area_of(std::uint32_t polygon) {
    geometry_.trace(polygon, outline_);
    for (std::size_t i = 0; i < outline_.size(); ++i) {
      outline_[i] += offsets_[geometry_.corner_points[geometry_.polygon_starts[polygon] + i]];
    }
    return area_vector(outline_);
  }

  void find_turned_polygons() {
    areas_ = areas_at_rest_;
    turned_.assign(offsets_.size(), false);
    for (std::uint32_t polygon = 0; polygon < areas_.size(); ++polygon) {
      const auto points = std::span(geometry_.corner_points)
                              .first(geometry_.polygon_starts[polygon + 1])
                              .subspan(geometry_.polygon_starts[polygon]);
      const auto moves_alike = [&](std::uint32_t point) { return offsets_[point] == offsets_[points.front()]; };
      if (std::ranges::all_of(points, moves_alike)) continue;
      areas_[polygon] = area_of(polygon);
      for (const std::uint32_t point : points) turned_[point] = true;
    }
  }

  [[nodiscard]] vec3 normal_change(std::uint32_t corner) const {
    constexpr std::size_t largest_fan = 256;  // Keeps the work linear at the tip of a cone.
    std::span<const std::uint32_t> fan = fans_.at(geometry_.corner_points[corner]);
    if (fan.size() > largest_fan) fan = {&corner, 1};
    const vec3 normal = geometry_.normals[corner];
    vec3 before(0), after(0);
    for (const std::uint32_t other : fan) {
      if (other != corner && geometry_.normals[other] != normal) continue;
      before += areas_at_rest_[polygon_of_[other]];
      after += areas_[polygon_of_[other]];
    }
    const vec3 from = normalize_or(before, vec3(0)), to = normalize_or(after, vec3(0));
    if (from == to || from == vec3(0) || to == vec3(0)) return vec3(0);
    return change_by_turn(from, to, normalize_or(normal, from));
  }

  const ObjectGraph& document_;
  const Geometry& geometry_;
  CornerFans fans_;                             ///< By point.
  std::vector<std::uint32_t> polygon_of_;       ///< By corner.
  std::vector<vec3> offsets_, normal_offsets_;  ///< By point. The second is empty where the shape has no normals.
  std::vector<bool> turned_;                    ///< By point.
  std::vector<vec3> areas_at_rest_, areas_;     ///< By polygon.
  std::vector<dvec3> outline_;
};

}  // namespace

std::vector<MorphTarget> add_blend_shapes(const ObjectGraph& document, int object, const Geometry& geometry, bool keep,
                                          std::span<Part> parts) {
  BlendChannels shapes = read_blend_channels(document, object);
  std::optional<ShapeSpreader> spreader;
  for (std::size_t target = 0; target < shapes.targets.size(); ++target) {
    const float weight = shapes.targets[target].weight;
    if (!keep && weight == 0) continue;
    if (!spreader) spreader.emplace(document, geometry);
    spreader->load(shapes.sources[target]);
    document.spend(parts.size());
    for (Part& part : parts) {
      Morph morph = spreader->morph_of(part);
      if (keep) {
        part.primitive.morphs.push_back(std::move(morph));
      } else {
        add_morph(part.primitive, morph, weight);
      }
    }
  }
  if (!keep) shapes.targets.clear();
  return std::move(shapes.targets);
}

}  // namespace gg::fbx
