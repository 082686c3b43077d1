#include "reference.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <random>

#include "greengames/model/pose.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using glm::dvec4;

dvec4 reference_value(const Track& track, double seconds) {
  const bool cubic = track.interpolation == Interpolation::cubic;
  const auto value = [&](std::size_t key) { return dvec4(track.values[cubic ? 3 * key + 1 : key]); };
  std::size_t key = 0;
  while (key + 1 < track.times.size() && track.times[key + 1] <= seconds) ++key;
  if (seconds <= track.times[0] || key + 1 == track.times.size() || track.interpolation == Interpolation::step) {
    return value(key);
  }
  const double span = double{track.times[key + 1]} - track.times[key], t = (seconds - track.times[key]) / span;
  const dvec4 a = value(key);
  dvec4 b = value(key + 1);
  if (cubic) {
    return (2 * t * t * t - 3 * t * t + 1) * a + (t * t * t - 2 * t * t + t) * span * dvec4(track.values[3 * key + 2]) +
           (3 * t * t - 2 * t * t * t) * b + (t * t * t - t * t) * span * dvec4(track.values[3 * key + 3]);
  }
  if (track.property != Property::rotation) return a + (b - a) * t;
  if (glm::dot(a, b) < 0) b = -b;
  const double angle = 2 * std::asin(glm::distance(a, b) / 2);
  return angle == 0 ? a : a * std::sin((1 - t) * angle) + b * std::sin(t * angle);
}

struct Dice {
  std::mt19937 engine;

  float between(float low, float high) { return std::uniform_real_distribution(low, high)(engine); }
  vec4 around(vec4 centre, float radius, Property property) {
    for (int i = 0; i < (property == Property::rotation ? 4 : 3); ++i) centre[i] += between(-radius, radius);
    return centre;
  }
};

Track random_track(Dice& dice, const Randomness& randomness, int node, Property property, vec4 value) {
  Track track{node, property, randomness.interpolations[dice.engine() % randomness.interpolations.size()]};
  const bool rotation = property == Property::rotation, cubic = track.interpolation == Interpolation::cubic;
  const float stride = rotation ? randomness.turn : 0.02F;
  const int keys = randomness.shared_times ? 16 : 1 + dice.engine() % 4;
  for (int key = 0; key < keys; ++key) {
    track.times.push_back(randomness.shared_times ? key / 30.0F : (key + dice.between(0, 0.8F)) / 8);
    value = dice.around(value, stride, property);
    if (rotation) value = glm::normalize(!cubic && dice.engine() % 4 == 0 ? -value : value);
    if (cubic) track.values.push_back(dice.around(vec4(0), 5 * stride, property));
    track.values.push_back(value);
    if (cubic) track.values.push_back(dice.around(vec4(0), 5 * stride, property));
  }
  return track;
}

}  // namespace

std::vector<Transform> reference_locals(const Model& model, const Clip* clip, double seconds) {
  std::vector<Transform> locals = local_pose(model);
  if (clip == nullptr) return locals;
  for (const Track& track : clip->tracks) {
    const dvec4 value = reference_value(track, seconds);
    set_property(locals[track.node], track.property, track.property == Property::rotation ? normalize(value) : value);
  }
  return locals;
}

std::vector<Transform> reference_blend(std::vector<Transform> from, const std::vector<Transform>& to, float weight) {
  for (std::size_t n = 0; n < from.size(); ++n) {
    const quat near = glm::dot(from[n].rotation, to[n].rotation) < 0 ? -to[n].rotation : to[n].rotation;
    from[n] = {glm::mix(from[n].translation, to[n].translation, weight),
               glm::normalize(from[n].rotation * (1 - weight) + near * weight),
               glm::mix(from[n].scale, to[n].scale, weight)};
  }
  return from;
}

std::vector<mat4> reference_world(const Model& model, const std::vector<Transform>& locals) {
  std::vector<glm::dmat4> world;
  for (std::size_t n = 0; n < locals.size(); ++n) {
    const glm::dmat4 parent = model.nodes[n].parent == none ? glm::dmat4(1) : world[model.nodes[n].parent];
    const glm::dmat4 turned = glm::translate(parent, glm::dvec3(locals[n].translation)) *
                              glm::mat4_cast(glm::normalize(glm::dquat(locals[n].rotation)));
    world.push_back(glm::scale(turned, glm::dvec3(locals[n].scale)));
  }
  return {world.begin(), world.end()};
}

std::vector<anim::Affine> world_of(const anim::Rig& rig, const anim::Pose& pose) {
  std::vector<anim::Affine> world(rig.size());
  anim::to_world(rig, pose, world);
  return world;
}

float difference(std::span<const anim::Affine> actual, std::span<const mat4> expected) {
  EXPECT_EQ(actual.size(), expected.size());
  float worst = 0;
  for (std::size_t n = 0; n < actual.size(); ++n) {
    for (int i = 0; i < 12; ++i) {
      const float error = std::abs(actual[n].rows[i / 4][i % 4] - expected[n][i % 4][i / 4]);
      worst = std::isnan(error) ? INFINITY : std::max(worst, error);
    }
  }
  return worst;
}

Model random_model(std::uint32_t seed, const Randomness& randomness) {
  Dice dice{std::mt19937(seed)};
  Model model = model_of(box_primitive(vec3(0.2F)));
  model.nodes.clear();
  for (int n = 0; n < randomness.nodes; ++n) {
    Node node{.parent = static_cast<int>(dice.engine() % (n + 1)) - 1, .mesh = 0};
    node.local = {dice.around(vec4(0), 0.3F, Property::translation),
                  to_quat(glm::normalize(dice.around(vec4(0), 1, Property::rotation))),
                  dice.around(vec4(n % 7 == 3 ? -1 : 1, 1, 1, 0), 0.1F, Property::scale)};
    model.nodes.push_back(node);
  }
  for (int c = 0; c < 2; ++c) {
    Clip& clip = model.clips.emplace_back(Clip{.seconds = 0.5F});
    for (int n = 0; n < randomness.nodes; ++n) {
      for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
        if (dice.between(0, 1) > (property == Property::rotation ? 0.8F : 0.3F)) continue;
        clip.tracks.push_back(
            random_track(dice, randomness, n, property, get_property(model.nodes[n].local, property)));
      }
    }
  }
  return model;
}

}  // namespace gg::test
