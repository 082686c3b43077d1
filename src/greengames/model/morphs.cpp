#include "greengames/model/morphs.hpp"

#include <algorithm>
#include <cmath>

#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"

namespace gg {
namespace {

/// Keeps the items whose flag is clear. The flags repeat along the list.
template <class Item>
void erase_flagged(std::vector<Item>& items, const std::vector<bool>& flags) {
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!flags[i % flags.size()]) kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
}

void bake_into_shapes(Mesh& mesh, const std::vector<bool>& baked) {
  for_each_shape(mesh, [&](Primitive& primitive) {
    bool changed = false;
    for (std::size_t i = 0; i < primitive.morphs.size(); ++i) {
      if (!baked[i] || mesh.morph_targets[i].weight == 0) continue;
      add_morph(primitive, primitive.morphs[i], mesh.morph_targets[i].weight);
      changed = true;
    }
    erase_flagged(primitive.morphs, baked);
    if (!changed) return;
    for (vec3& normal : primitive.normals) normal = normalize_or(normal, {0, 1, 0});
    for (vec4& tangent : primitive.tangents) tangent = {normalize_or(tangent, {1, 0, 0}), tangent.w};
  });
  erase_flagged(mesh.morph_targets, baked);
}

/// Each key, the instant before each step, and three more within each span of a spline.
std::vector<float> times_of_all(std::span<const Track> columns) {
  std::vector<float> times;
  for (const Track& column : columns) {
    times.append_range(column.times);
    for (std::size_t key = 1; key < column.times.size(); ++key) {
      const float start = column.times[key - 1], end = column.times[key];
      if (column.interpolation == Interpolation::step) times.push_back(std::nextafter(end, 0.F));
      if (column.interpolation != Interpolation::cubic) continue;
      for (const float part : {0.25F, 0.5F, 0.75F}) times.push_back(glm::mix(start, end, part));
    }
  }
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

}  // namespace

void add_morph(Primitive& primitive, const Morph& morph, float weight) {
  for (std::size_t v = 0; v < morph.positions.size(); ++v) primitive.positions[v] += morph.positions[v] * weight;
  for (std::size_t v = 0; v < std::min(morph.normals.size(), primitive.normals.size()); ++v) {
    primitive.normals[v] += morph.normals[v] * weight;
  }
  for (std::size_t v = 0; v < std::min(morph.tangents.size(), primitive.tangents.size()); ++v) {
    primitive.tangents[v] += vec4(morph.tangents[v] * weight, 0);
  }
}

void bake_morph_targets(Model& model, int mesh, const std::vector<bool>& baked) {
  bake_into_shapes(model.meshes[mesh], baked);
  for (Clip& clip : model.clips) {
    for (MorphTrack& track : clip.morph_tracks) {
      if (model.nodes[track.node].mesh == mesh) erase_flagged(track.weights, baked);
    }
    std::erase_if(clip.morph_tracks, [](const MorphTrack& track) { return track.weights.empty(); });
  }
}

void bake_morph_targets(Model& model) {
  for (Mesh& mesh : model.meshes) bake_into_shapes(mesh, std::vector<bool>(mesh.morph_targets.size(), true));
  for (Clip& clip : model.clips) clip.morph_tracks.clear();
}

std::size_t count_columns(const MorphTrack& track) {
  return track.weights.size() / track.times.size() / (track.interpolation == Interpolation::cubic ? 3 : 1);
}

Track column_of(const MorphTrack& track, std::size_t target) {
  Track column{track.node, Property::translation, track.interpolation, track.times};
  const std::size_t columns = count_columns(track);
  for (std::size_t i = target; i < track.weights.size(); i += columns)
    column.values.emplace_back(track.weights[i], 0, 0, 0);
  return column;
}

MorphTrack join_columns(int node, std::span<const Track> columns) {
  const Track& first = columns.front();
  const bool alike = std::ranges::all_of(columns, [&](const Track& column) {
    return column.interpolation == first.interpolation && column.times == first.times;
  });
  MorphTrack track{node, alike ? first.interpolation : Interpolation::linear,
                   alike ? first.times : times_of_all(columns)};
  for (std::size_t key = 0; key < (alike ? first.values.size() : track.times.size()); ++key) {
    for (const Track& column : columns)
      track.weights.push_back((alike ? column.values[key] : sample(column, track.times[key])).x);
  }
  return track;
}

}  // namespace gg
