#pragma once

#include "greengames/model/model.hpp"

namespace gg::anim {

/// Calls `visit(node, to_node, position, weight)` for each node that moves each drawn vertex. `to_node` takes the
/// position into that node's frame.
template <class Visit>
void for_each_influence(const Model& model, const Visit& visit) {
  const mat4 identity(1);
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    const Skin* skin = model.nodes[node].skin == none ? nullptr : &model.skins[model.nodes[node].skin];
    for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
      for (std::size_t v = 0; v < primitive.positions.size(); ++v) {
        if (skin == nullptr) visit(node, identity, primitive.positions[v], 1.0F);
        for (int k = 0; skin != nullptr && k < 4 && primitive.weights[v][k] > 0; ++k) {
          const int joint = primitive.joints[v][k];
          visit(skin->joints[joint], skin->inverse_binds[joint], primitive.positions[v], primitive.weights[v][k]);
        }
      }
    }
  }
}

}  // namespace gg::anim
