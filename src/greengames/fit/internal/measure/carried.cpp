#include "greengames/fit/internal/measure/carried.hpp"

namespace gg::fit {

std::vector<Box> carried_boxes(const Model& model) {
  std::vector<Box> boxes(model.nodes.size());
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const Node& node = model.nodes[index];
    if (node.mesh == none) continue;
    if (node.skin == none) {
      for (const Primitive& primitive : model.meshes[node.mesh].primitives) {
        for (const vec3 position : primitive.positions) boxes[index].add(position);
      }
      continue;
    }
    const Skin& skin = model.skins[node.skin];
    for (const Primitive& primitive : model.meshes[node.mesh].primitives) {
      for (std::size_t v = 0; v < primitive.positions.size(); ++v) {
        for (int k = 0; k < 4 && primitive.weights[v][k] > 0; ++k) {
          const int joint = primitive.joints[v][k];
          boxes[skin.joints[joint]].add(transform_point(skin.inverse_binds[joint], primitive.positions[v]));
        }
      }
    }
  }
  return boxes;
}

std::array<vec3, 8> corners_of(const Box& box) {
  std::array<vec3, 8> corners;
  for (int i = 0; i < 8; ++i) corners[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
  return corners;
}

}  // namespace gg::fit
