#include <algorithm>

#include "greengames/fbx/internal/motion/motion.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fbx {
namespace {

/// How far a baked translation may stray, as a fraction of the scene's size.
constexpr double distance_tolerance = 1e-4;

/// One node in one take, in single precision.
struct Baked {
  int take = 0;
  int node = none;
  bool shears = false;
  std::vector<float> times;
  std::vector<vec4> translations, rotations, merged_scales;
  std::vector<vec4> scales, undos;  ///< Only where the node does not inherit plainly.
};

Baked to_keys(const std::vector<Sample>& samples, bool plain, Baked baked) {
  const auto fill = [&](auto& keys, const auto& key_of) {
    keys.resize(samples.size());
    std::ranges::transform(samples, keys.begin(), key_of);
  };
  fill(baked.times, [](const Sample& sample) { return static_cast<float>(sample.seconds); });
  fill(baked.translations, [](const Sample& sample) { return vec4(sample.local.translation, 0); });
  fill(baked.rotations, [](const Sample& sample) { return to_key(quat(sample.local.rotation)); });
  fill(baked.merged_scales, [](const Sample& sample) { return vec4(sample.local.merged_scale(), 0); });
  for (std::size_t key = 1; key < samples.size(); ++key) {
    if (glm::dot(baked.rotations[key - 1], baked.rotations[key]) < 0) baked.rotations[key] *= -1;
  }
  if (plain) return baked;
  fill(baked.scales, [](const Sample& sample) { return vec4(sample.local.scale, 0); });
  fill(baked.undos, [](const Sample& sample) { return vec4(sample.local.undo, 0); });
  baked.shears = std::ranges::any_of(samples, &Local::shears, &Sample::local);
  return baked;
}

/// The diagonal of what is drawn at rest, or of the nodes where nothing is.
double scene_size(const NodeTree& scene, const Model& model) {
  std::vector<Box> mesh_boxes(model.meshes.size());
  for (std::size_t mesh = 0; mesh < mesh_boxes.size(); ++mesh) {
    for (const Primitive& primitive : model.meshes[mesh].primitives) {
      for (const vec3 position : primitive.positions) mesh_boxes[mesh].add(position);
    }
  }
  Box drawn, nodes;
  for (int node = 0; node < std::ssize(scene.nodes()); ++node) {
    const mat4 world(scene.rest_world(node));
    nodes.add(world[3]);
    const int mesh = model.nodes[node].mesh;
    if (mesh == none || mesh_boxes[mesh].empty()) continue;
    for (const vec3 corner : {mesh_boxes[mesh].min, mesh_boxes[mesh].max}) drawn.add(transform_point(world, corner));
  }
  return drawn.diagonal() > 0 ? drawn.diagonal() : nodes.diagonal() > 0 ? nodes.diagonal() : 1;
}

/// The most that the node's ancestors stretch its translation at rest.
double parent_stretch(const NodeTree& scene, int node) {
  const int parent = scene.nodes()[node].parent;
  const dmat3 axes = parent == none ? dmat3(1) : dmat3(scene.rest_world(parent));
  const double stretch = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
  return stretch > 1e-3 ? stretch : 1;  // What is shrunk away at rest may grow in a clip.
}

std::vector<Baked> bake(const ObjectGraph& document, const NodeTree& scene, std::span<const Take> takes, double size,
                        const Host& host) {
  std::vector<Baked> baked;
  for (int take = 0; take < std::ssize(takes); ++take) {
    document.spend(2 * scene.nodes().size());
    for (const int node : driven_nodes(scene, takes[take])) baked.push_back({take, node});
  }
  host.for_each(baked.size(), [&](std::size_t i) {
    const int node = baked[i].node;
    const double distance = distance_tolerance * size / parent_stretch(scene, node);
    baked[i] = to_keys(sample_node(document, scene, takes[baked[i].take], node, distance),
                       scene.nodes()[node].inherit == Inherit::plain, baked[i]);
  });
  return baked;
}

/// Whether two keys differ by no more than an exporter's rounding.
bool are_same(vec4 a, vec4 b) { return glm::dot(a - b, a - b) <= 1e-12F * glm::dot(a, a); }

/// Turns a track that only ever jumps into a step track.
void make_steps(Track& track) {
  const auto changes = [&](std::size_t key) { return track.values[key] != track.values[key - 1]; };
  for (std::size_t key = 1; key < track.times.size(); ++key) {
    if (changes(key) && track.times[key] - track.times[key - 1] > 2 * jump_seconds) return;
  }
  Track steps{track.node, track.property, Interpolation::step};
  for (std::size_t key = 0; key < track.times.size(); ++key) {
    if (key > 0 && !changes(key)) continue;
    steps.times.push_back(track.times[key]);
    steps.values.push_back(track.values[key]);
  }
  track = std::move(steps);
}

/// Adds the track, unless it leaves the node at rest.
void add_track(Model& model, const Baked& baked, int node, Property property, std::vector<vec4> values) {
  Track track{.node = node, .property = property};
  if (std::ranges::all_of(values, [&](vec4 value) { return are_same(values.front(), value); })) {
    const vec4 rest = get_property(model.nodes[node].local, property), value = values.front();
    if (are_same(rest, value) || (property == Property::rotation && are_same(rest, -value))) return;
    track.times = {0};
    track.values = {value};
  } else {
    track.times = baked.times;
    track.values = std::move(values);
    make_steps(track);
  }
  model.clips[baked.take].tracks.push_back(std::move(track));
}

/// Returns each node's helper, or `none`.
std::vector<int> place_nodes(const NodeTree& scene, const std::vector<Baked>& baked, Model& model) {
  std::vector<bool> shears(scene.nodes().size());
  for (const Baked& motion : baked) shears[motion.node] = shears[motion.node] || motion.shears;
  std::vector<int> helpers(scene.nodes().size(), none);
  for (int node = 0; node < std::ssize(helpers); ++node) {
    const Local& rest = scene.rest(node);
    if (!shears[node] && !rest.shears()) {
      model.nodes[node].local = {rest.translation, quat(rest.rotation), rest.merged_scale()};
      continue;
    }
    helpers[node] = static_cast<int>(model.nodes.size());
    model.nodes.push_back({.name = model.nodes[node].name + "_parent_scale",
                           .parent = model.nodes[node].parent,
                           .local = {.translation = rest.translation, .scale = rest.undo}});
    model.nodes[node].parent = helpers[node];
    model.nodes[node].local = {.rotation = quat(rest.rotation), .scale = rest.scale};
  }
  return helpers;
}

}  // namespace

void add_motion(const ObjectGraph& document, const NodeTree& scene, std::span<const Take> takes, bool tracks,
                Model& model, const Host& host) {
  for (const Take& take : takes) {
    model.clips.push_back({take.name, take.name, static_cast<float>(take.span.end - take.span.start)});
  }
  std::vector<Baked> baked;
  if (tracks && !takes.empty()) baked = bake(document, scene, takes, scene_size(scene, model), host);
  const std::vector<int> helpers = place_nodes(scene, baked, model);
  for (Baked& motion : baked) {
    const int node = motion.node, helper = helpers[node];
    add_track(model, motion, helper == none ? node : helper, Property::translation, std::move(motion.translations));
    add_track(model, motion, node, Property::rotation, std::move(motion.rotations));
    add_track(model, motion, node, Property::scale, std::move(helper == none ? motion.merged_scales : motion.scales));
    if (helper != none) add_track(model, motion, helper, Property::scale, std::move(motion.undos));
  }
}

}  // namespace gg::fbx
