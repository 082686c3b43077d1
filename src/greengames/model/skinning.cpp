#include "greengames/model/skinning.hpp"

#include "greengames/model/float4.hpp"
#include "greengames/model/hierarchy.hpp"

namespace gg {

std::vector<std::uint16_t> weighted_joints(const Primitive& primitive) {
  if (primitive.joints.empty()) return {0};
  std::vector<bool> weighted;
  for (std::size_t v = 0; v < primitive.joints.size(); ++v) {
    for_each_influence(primitive, v, [&](std::size_t joint, float) {
      if (joint >= weighted.size()) weighted.resize(joint + 1);
      weighted[joint] = true;
    });
  }
  std::vector<std::uint16_t> joints;
  for (std::size_t joint = 0; joint < weighted.size(); ++joint) {
    if (weighted[joint]) joints.push_back(static_cast<std::uint16_t>(joint));
  }
  return joints;
}

std::vector<mat4> palette_of(const Skin& skin, std::span<const mat4> world) {
  std::vector<mat4> palette(skin.joints.size());
  for (std::size_t j = 0; j < palette.size(); ++j) palette[j] = world[skin.joints[j]] * skin.inverse_binds[j];
  return palette;
}

std::vector<mat4> palette_of(const Model& model, int node, std::span<const mat4> world) {
  const int skin = model.nodes[node].skin;
  return skin == none ? std::vector{world[node]} : palette_of(model.skins[skin], world);
}

mat4 blended_matrix(const Primitive& primitive, std::size_t vertex, std::span<const mat4> palette) {
  mat4 sum(0);
  for_each_influence(primitive, vertex, [&](int joint, float weight) { sum += palette[joint] * weight; });
  return sum;
}

std::vector<vec3> skinned_positions(const Primitive& primitive, std::span<const mat4> palette) {
  std::vector<vec3> posed = primitive.positions;
  if (primitive.joints.empty()) {
    for (vec3& position : posed) position = transform_point(palette[0], position);
    return posed;
  }
  for (std::size_t v = 0; v < posed.size(); ++v) {
    const vec3 point = posed[v];
    Float4 sum{};
    for_each_influence(primitive, v, [&](int joint, float weight) {
      const auto column = [&](int c) { return to_float4(palette[joint][c]); };
      sum += ((column(0) * point.x + column(1) * point.y) + (column(2) * point.z + column(3))) * weight;
    });
    posed[v] = to_vec4(sum);
  }
  return posed;
}

std::vector<Box> carried_boxes(const Model& model) {
  std::vector<Box> boxes(model.nodes.size());
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    if (model.nodes[node].skin == none) {
      for (const vec3 position : primitive.positions) boxes[node].add(position);
      return;
    }
    const Skin& skin = model.skins[model.nodes[node].skin];
    for (std::size_t v = 0; v < primitive.positions.size(); ++v) {
      for_each_influence(primitive, v, [&](int joint, float) {
        boxes[skin.joints[joint]].add(transform_point(skin.inverse_binds[joint], primitive.positions[v]));
      });
    }
  });
  return boxes;
}

}  // namespace gg
