#include <algorithm>
#include <numeric>
#include <tuple>

#include "greengames/fit/internal/morphs/steps.hpp"
#include "greengames/model/morphs.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

/// By mesh and target, the farthest from its rest weight that any clip takes it.
std::vector<std::vector<float>> weight_swings(const Model& model) {
  std::vector<std::vector<float>> swings;
  swings.reserve(model.meshes.size());
  for (const Mesh& mesh : model.meshes) swings.emplace_back(mesh.morph_targets.size());
  for (const Clip& clip : model.clips) {
    for (const MorphTrack& track : clip.morph_tracks) {
      const int mesh = model.nodes[track.node].mesh;
      const std::vector<MorphTarget>& targets = model.meshes[mesh].morph_targets;
      for (std::size_t i = 0; i < track.weights.size(); ++i) {
        if (track.interpolation == Interpolation::cubic && i / targets.size() % 3 != 1) continue;
        float& swing = swings[mesh][i % targets.size()];
        swing = std::max(swing, std::abs(track.weights[i] - targets[i % targets.size()].weight));
      }
    }
  }
  return swings;
}

}  // namespace

std::size_t count_morph_targets(const Model& model) {
  std::size_t most = 0;
  for (const Mesh& mesh : model.meshes) most = std::max(most, mesh.morph_targets.size());
  return most;
}

std::vector<float> morph_reaches(const Mesh& mesh) {
  std::vector<float> reaches(mesh.morph_targets.size());
  for_each_shape(mesh, [&](const Primitive& shape) {
    for (std::size_t i = 0; i < reaches.size(); ++i) {
      for (const vec3 added : shape.morphs[i].positions) reaches[i] = std::max(reaches[i], glm::dot(added, added));
    }
  });
  for (float& reach : reaches) reach = std::sqrt(reach);
  return reaches;
}

std::vector<float> morphed_scales(const Model& model) {
  const std::vector<mat4> world = world_pose(model);
  std::vector<float> scales(model.nodes.size());
  for (int node = 0; node < std::ssize(scales); ++node) {
    if (model.nodes[node].mesh == none || model.meshes[model.nodes[node].mesh].morph_targets.empty()) continue;
    for (const mat4& matrix : palette_of(model, node, world)) scales[node] = std::max(scales[node], stretch_of(matrix));
    if (scales[node] == 0) scales[node] = 1;  // A part that only clips show.
  }
  return scales;
}

void limit_morph_targets(Model& model, std::size_t most, Job& job) {
  if (count_morph_targets(model) <= most) return;
  const std::vector<std::vector<float>> swings = weight_swings(model);
  const std::vector<float> node_scales = morphed_scales(model);
  std::vector<float> scales(model.meshes.size());
  for (std::size_t node = 0; node < node_scales.size(); ++node) {
    if (const int mesh = model.nodes[node].mesh; mesh != none) scales[mesh] = std::max(scales[mesh], node_scales[node]);
  }
  BakedMorphs report;
  float error = 0;
  for (int index = 0; index < std::ssize(model.meshes); ++index) {
    const Mesh& mesh = model.meshes[index];
    if (mesh.morph_targets.size() <= most) continue;
    const std::vector<float> reaches = morph_reaches(mesh);
    std::vector<std::size_t> order(reaches.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](std::size_t i) {
      return std::tuple(swings[index][i] * reaches[i], reaches[i], order.size() - i);
    });
    std::vector<bool> baked(order.size());
    for (const std::size_t i : std::span(order).subspan(most)) {
      baked[i] = true;
      report.targets.push_back(mesh.morph_targets[i].name);
      error = std::max(error, swings[index][i] * reaches[i] * scales[index]);
    }
    bake_morph_targets(model, index, baked);
  }
  job.record(std::move(report), error);
}

}  // namespace gg::fit
