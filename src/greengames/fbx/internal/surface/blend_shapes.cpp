#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/surface/geometry.hpp"

namespace gg::fbx {
namespace {

/// A shape, and the channel's percentage at which it is fully reached. The mesh itself is the stop at zero.
struct Stop {
  double percent = 0;
  int shape = none;
};

/// `mask` is empty, or a percentage for each of the shape's points.
void add_shape(const ObjectGraph& document, int shape, double weight, const std::vector<double>& mask,
               Geometry& geometry, std::vector<vec3>& normal_offsets) {
  if (shape == none || weight == 0) return;
  const Record& record = document.record(shape);
  const std::vector<std::int32_t> points = read_array<std::int32_t>(record["Indexes"]);
  const std::vector<vec3> offsets = read_vectors(record["Vertices"]), normals = read_vectors(record["Normals"]);
  if (offsets.size() < points.size()) {
    refuse_damaged("blend shape \"" + printable(document.name(shape)) + "\" has fewer offsets than vertices");
  }
  normal_offsets.resize(geometry.points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto point = static_cast<std::size_t>(points[i]);
    if (point >= geometry.points.size()) continue;  // Left behind by an edit of the mesh.
    const auto amount = static_cast<float>(mask.size() == points.size() ? weight * mask[i] / 100 : weight);
    geometry.points[point] += offsets[i] * amount;
    if (i < normals.size()) normal_offsets[point] += normals[i] * amount;
  }
}

void apply_channel(const ObjectGraph& document, int channel, Geometry& geometry, std::vector<vec3>& normal_offsets) {
  const Record& record = document.record(channel);
  const Properties properties = document.properties(channel);
  const double percent = properties.states("DeformPercent") ? properties.number("DeformPercent", 0)
                                                            : record["DeformPercent"].value().number();
  const std::vector<int> shapes = document.sources(channel, Kind::geometry, "Shape");
  if (percent == 0 || !std::isfinite(percent) || shapes.empty()) return;

  // Blender has one shape in a channel, and uses `FullWeights` for its vertex group.
  std::vector<double> full = read_array<double>(record["FullWeights"]), mask;
  if (document.from_blender()) mask.swap(full);
  std::vector<Stop> stops(1);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    stops.push_back({i < full.size() && std::isfinite(full[i]) ? full[i] : 100, shapes[i]});
  }
  std::ranges::stable_sort(stops, {}, &Stop::percent);
  // Beyond the outer stops, the nearest pair is extended.
  const auto above = std::ranges::lower_bound(stops.begin() + 1, stops.end() - 1, percent, {}, &Stop::percent);
  const Stop &from = above[-1], &to = *above;
  const double fraction = to.percent > from.percent ? (percent - from.percent) / (to.percent - from.percent) : 1;
  add_shape(document, from.shape, 1 - fraction, mask, geometry, normal_offsets);
  add_shape(document, to.shape, fraction, mask, geometry, normal_offsets);
}

}  // namespace

void apply_blend_shapes(const ObjectGraph& document, int object, Geometry& geometry) {
  std::vector<vec3> normal_offsets;
  for (const int deformer : document.sources(object, Kind::deformer, "BlendShape")) {
    for (const int channel : document.sources(deformer, Kind::deformer, "BlendShapeChannel")) {
      document.spend(1);
      apply_channel(document, channel, geometry, normal_offsets);
    }
  }
  if (normal_offsets.empty()) return;
  for (std::size_t corner = 0; corner < geometry.normals.size(); ++corner) {
    geometry.normals[corner] += normal_offsets[geometry.corner_points[corner]];
  }
}

}  // namespace gg::fbx
