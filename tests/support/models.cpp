#include "support/models.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numbers>
#include <random>

#include "greengames/model/influences.hpp"
#include "greengames/model/pose.hpp"

namespace gg::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Appends a grid of quads. `vertex(uv)` returns a position and normal; faces are anticlockwise with u right and v
/// down.
void add_grid(Primitive& primitive, int columns, int rows, const auto& vertex) {
  const auto base = static_cast<std::uint32_t>(primitive.positions.size());
  primitive.uvs.resize(1);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const vec2 uv = vec2(column, row) / vec2(columns, rows);
      const auto [position, normal] = vertex(uv);
      primitive.positions.push_back(position);
      primitive.normals.push_back(normal);
      primitive.uvs[0].push_back(uv);
      if (row == rows || column == columns) continue;
      const std::uint32_t a = base + row * (columns + 1) + column, below = a + columns + 1;
      primitive.indices.insert(primitive.indices.end(), {a, below, a + 1, a + 1, below, below + 1});
    }
  }
}

vec3 around_y(float turns) {
  const float angle = turns < 1 ? 2 * pi * turns : 0;
  return {std::sin(angle), 0, std::cos(angle)};
}

Clip bending_clip(int joints, float seconds, std::mt19937& random) {
  std::uniform_real_distribution<float> any(-1, 1);
  const int keys = static_cast<int>(seconds * 30) + 1;
  Clip clip{.seconds = seconds};
  const auto add_track = [&](int node, Property property, const auto& value_at) {
    Track& track = clip.tracks.emplace_back(node, property);
    for (int key = 0; key < keys; ++key) {
      track.times.push_back(key + 1 == keys ? seconds : static_cast<float>(key) / 30);
      track.values.push_back(value_at(track.times.back()));
    }
  };
  const float travel = any(random);
  add_track(0, Property::translation,
            [&](float t) { return vec4(0, 0.1F * std::sin(5 * t), travel * t / seconds, 0); });
  for (int joint = 0; joint < joints; ++joint) {
    const vec3 axis = glm::normalize(vec3{any(random), any(random), 0.5F});
    const float phase = any(random), swing = 2 * any(random) / static_cast<float>(joints);
    add_track(joint, Property::rotation,
              [&](float t) { return to_key(glm::angleAxis(swing * std::sin(2 * pi * t + phase), axis)); });
  }
  return clip;
}

float farthest_from(const std::vector<vec3>& points, std::vector<vec3> others) {
  std::ranges::sort(others, {}, [](vec3 point) { return point.y; });
  float farthest = 0;
  for (const vec3 point : points) {
    float nearest = std::numeric_limits<float>::infinity();
    const auto middle = std::ranges::lower_bound(others, point.y, {}, [](vec3 other) { return other.y; });
    for (auto it = middle; it != others.end() && it->y - point.y < nearest; ++it) {
      nearest = std::min(nearest, glm::distance(point, *it));
    }
    for (auto it = middle; it != others.begin() && point.y - it[-1].y < nearest; --it) {
      nearest = std::min(nearest, glm::distance(point, it[-1]));
    }
    farthest = std::max(farthest, nearest);
  }
  return farthest;
}

}  // namespace

Primitive box_primitive(vec3 size) {
  Primitive box;
  for (int side = 0; side < 6; ++side) {
    vec3 normal(0), right(0);
    normal[side % 3] = side < 3 ? 1 : -1;
    right[(side + 1) % 3] = 1;
    const vec3 down = glm::cross(right, normal);
    add_grid(box, 1, 1, [&](vec2 uv) {
      return std::pair((normal * 0.5F + right * (uv.x - 0.5F) + down * (uv.y - 0.5F)) * size, normal);
    });
  }
  return box;
}

Primitive sphere_primitive(int rings) {
  Primitive sphere;
  add_grid(sphere, 2 * rings, rings, [](vec2 uv) {
    const vec3 point = around_y(uv.x) * (uv.y < 1 ? std::sin(pi * uv.y) : 0) + vec3(0, std::cos(pi * uv.y), 0);
    return std::pair(point, point);
  });
  return sphere;
}

Model model_of(Primitive primitive) {
  Model model;
  model.nodes.push_back({.name = "shape", .mesh = 0});
  model.meshes.emplace_back("shape").primitives.push_back(std::move(primitive));
  return model;
}

Model bending_tube(int joints, int clips, std::uint32_t seed, float seconds) {
  constexpr float height = 2;
  const float bone = height / static_cast<float>(joints);
  Primitive tube;
  add_grid(tube, 8, 2 * joints,
           [](vec2 uv) { return std::pair(around_y(uv.x) * 0.15F + vec3(0, height * (1 - uv.y), 0), around_y(uv.x)); });
  for (const vec3 position : tube.positions) {
    const float along = std::clamp(position.y / bone - 0.25F, 0.F, static_cast<float>(joints - 1));
    Influences influences;
    influences.add(static_cast<std::uint16_t>(along), 1 - glm::fract(along));
    influences.add(static_cast<std::uint16_t>(along + 1), glm::fract(along));
    influences.normalize();
    tube.joints.push_back(influences.joints);
    tube.weights.push_back(influences.weights);
  }

  Model model = model_of(std::move(tube));
  model.nodes.clear();
  Skin& skin = model.skins.emplace_back();
  for (int joint = 0; joint < joints; ++joint) {
    model.nodes.push_back({"joint-" + std::to_string(joint), joint - 1, {{0, joint > 0 ? bone : 0, 0}}});
    skin.joints.push_back(joint);
  }
  for (const mat4& world : world_pose(model)) skin.inverse_binds.push_back(glm::inverse(world));
  model.nodes.push_back({.name = "tube", .mesh = 0, .skin = 0});

  std::mt19937 random(seed);
  for (int index = 0; index < clips; ++index) {
    Clip& clip = model.clips.emplace_back(bending_clip(joints, seconds, random));
    clip.name = clip.source = "clip-" + std::to_string(index);
  }
  return model;
}

float farthest_vertex(const Model& a, const Model& b, int clip, float seconds) {
  const auto posed = [&](const Model& model) {
    return posed_positions(model, world_pose(model, clip == none ? nullptr : &model.clips.at(clip), seconds));
  };
  const std::vector<vec3> first = posed(a), second = posed(b);
  return std::max(farthest_from(first, second), farthest_from(second, first));
}

}  // namespace gg::test
