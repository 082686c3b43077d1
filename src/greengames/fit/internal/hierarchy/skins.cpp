#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

std::vector<std::vector<Node*>> users_by_skin(Model& model) {
  std::vector<std::vector<Node*>> users(model.skins.size());
  for (Node& node : model.nodes) {
    if (node.skin != none) users[node.skin].push_back(&node);
  }
  return users;
}

bool nearly_equal(const mat4& a, const mat4& b) {
  const float scale = glm::length(vec3(a[0])) + glm::length(vec3(a[1])) + glm::length(vec3(a[2]));
  for (int column = 0; column < 4; ++column) {
    const bool close = glm::distance(a[column], b[column]) <= 1e-5F * std::max(scale, glm::length(vec3(a[column])));
    if (!close) return false;
  }
  return true;
}

/// How one skin's meshes join another skin. They can if one matrix turns the host's bind of every shared joint into the
/// guest's: the first such joint gives it, the others check it, and it is baked into the guest's vertices.
struct Merger {
  mat4 to_host_space{1};
  std::vector<int> numbers;  ///< Each joint's number in the host; new ones follow its own.
};

std::optional<Merger> plan_merger(const Skin& host, const Skin& guest, std::size_t most_joints) {
  std::map<int, int> host_numbers;
  for (int j = 0; j < std::ssize(host.joints); ++j) host_numbers[host.joints[j]] = j;
  Merger merger;
  bool aligned = false;
  auto count = static_cast<int>(host.joints.size());
  for (std::size_t j = 0; j < guest.joints.size(); ++j) {
    const auto shared = host_numbers.find(guest.joints[j]);
    merger.numbers.push_back(shared == host_numbers.end() ? count++ : shared->second);
    if (shared == host_numbers.end()) continue;
    const mat4& bind = host.inverse_binds[shared->second];
    if (!aligned && !nearly_equal(bind, guest.inverse_binds[j]))
      merger.to_host_space = glm::inverse(bind) * guest.inverse_binds[j];
    aligned = true;
    if (!nearly_equal(guest.inverse_binds[j], bind * merger.to_host_space)) return std::nullopt;
  }
  if (std::cmp_greater(count, most_joints) || !std::isnormal(glm::determinant(merger.to_host_space)))
    return std::nullopt;
  return merger;
}

void merge(Model& model, int host_index, const Skin& guest, const Merger& merger, const std::vector<Node*>& users) {
  Skin& host = model.skins[host_index];
  for (std::size_t j = 0; j < guest.joints.size(); ++j) {
    if (merger.numbers[j] < std::ssize(host.joints)) continue;
    host.joints.push_back(guest.joints[j]);
    host.inverse_binds.push_back(guest.inverse_binds[j] * glm::inverse(merger.to_host_space));
  }
  for (Node* node : users) {
    node->skin = host_index;
    for (Primitive& primitive : model.meshes[node->mesh].primitives) {
      renumber_joints(primitive, merger.numbers);
      if (merger.to_host_space == mat4(1)) continue;
      for (std::size_t v = 0; v < primitive.positions.size(); ++v) transform_vertex(primitive, v, merger.to_host_space);
    }
  }
}

}  // namespace

void transform_vertex(Primitive& primitive, std::size_t v, const mat4& matrix) {
  const mat3 linear(matrix), for_normals = normal_matrix(matrix);
  const auto move_direction = [&](const mat3& by, vec3 direction, std::vector<vec3> Morph::* added) {
    const vec3 moved = by * direction;
    const float length = glm::length(moved);
    for (Morph& morph : primitive.morphs) {
      if (!(morph.*added).empty() && length > 0) (morph.*added)[v] = by * (morph.*added)[v] / length;
    }
    return normalize_or(moved, direction);
  };
  primitive.positions[v] = transform_point(matrix, primitive.positions[v]);
  for (Morph& morph : primitive.morphs) {
    if (!morph.positions.empty()) morph.positions[v] = linear * morph.positions[v];
  }
  primitive.normals[v] = move_direction(for_normals, primitive.normals[v], &Morph::normals);
  if (primitive.tangents.empty()) return;
  vec4& tangent = primitive.tangents[v];
  tangent = {move_direction(linear, tangent, &Morph::tangents), glm::determinant(linear) < 0 ? -tangent.w : tangent.w};
}

void renumber_joints(Primitive& primitive, const std::vector<int>& numbers) {
  for (std::size_t v = 0; v < primitive.joints.size(); ++v) {
    for (int k = 0; k < 4; ++k)
      primitive.joints[v][k] = primitive.weights[v][k] > 0 ? numbers[primitive.joints[v][k]] : 0;
  }
}

void merge_skins(Model& model, std::size_t most_joints) {
  constexpr std::size_t most_tried = 8;
  const auto users = users_by_skin(model);
  std::vector<int> hosts;
  for (int guest = 0; guest < std::ssize(model.skins); ++guest) {
    const auto merges_into = [&](int host) {
      const std::optional<Merger> merger = plan_merger(model.skins[host], model.skins[guest], most_joints);
      if (merger) merge(model, host, model.skins[guest], *merger, users[guest]);
      return merger.has_value();
    };
    if (std::ranges::none_of(std::span(hosts).last(std::min(hosts.size(), most_tried)), merges_into))
      hosts.push_back(guest);
  }
  drop_unused(model);
}

void drop_unweighted_joints(Model& model) {
  const auto users = users_by_skin(model);
  for (std::size_t index = 0; index < users.size(); ++index) {
    const Skin old = std::exchange(model.skins[index], {});
    Skin& skin = model.skins[index];
    std::vector<int> numbers(old.joints.size(), none);
    for (const Node* node : users[index]) {
      for (const Primitive& primitive : model.meshes[node->mesh].primitives) {
        for (const int joint : weighted_joints(primitive)) numbers[joint] = 0;
      }
    }
    for (std::size_t j = 0; j < numbers.size(); ++j) {
      if (numbers[j] == none) continue;
      numbers[j] = static_cast<int>(skin.joints.size());
      skin.joints.push_back(old.joints[j]);
      skin.inverse_binds.push_back(old.inverse_binds[j]);
    }
    for (const Node* node : users[index]) {
      for (Primitive& primitive : model.meshes[node->mesh].primitives) renumber_joints(primitive, numbers);
    }
  }
}

std::vector<mat4> invertible_rest_pose(const Model& model) {
  Model skeleton{model.nodes};
  for (Node& node : skeleton.nodes) {
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(node.local.scale[axis]) < 1e-6F) node.local.scale[axis] = 1;
    }
  }
  return world_pose(skeleton);
}

void bind_to_one_skin(Model& model) {
  const std::vector<mat4> world = invertible_rest_pose(model);
  Skin whole;
  std::vector<int> number_of_node(model.nodes.size(), none);
  for (Node& node : model.nodes) {
    if (node.skin == none) continue;
    const Skin& skin = model.skins[std::exchange(node.skin, 0)];
    std::vector<int> numbers;
    const std::vector<mat4> palette = palette_of(skin, world);
    for (const int joint : skin.joints) {
      if (number_of_node[joint] == none) {
        number_of_node[joint] = static_cast<int>(whole.joints.size());
        whole.joints.push_back(joint);
        whole.inverse_binds.emplace_back(glm::inverse(glm::dmat4(world[joint])));
      }
      numbers.push_back(number_of_node[joint]);
    }
    for (Primitive& primitive : model.meshes[node.mesh].primitives) {
      for (std::size_t v = 0; v < primitive.positions.size(); ++v)
        transform_vertex(primitive, v, blended_matrix(primitive, v, palette));
      renumber_joints(primitive, numbers);
    }
  }
  if (!model.skins.empty()) model.skins = {whole};
}

void skin_rigid_parts(Model& model) {
  unshare_meshes(model, [](const Node&) { return true; });
  const std::vector<mat4> world = invertible_rest_pose(model);
  const std::vector<bool> animated = animated_nodes(model);
  for (int index = 0, count = static_cast<int>(model.nodes.size()); index < count; ++index) {
    const Node node = model.nodes[index];
    if (node.mesh == none || node.skin != none) continue;
    for (Primitive& primitive : model.meshes[node.mesh].primitives) {
      transform_primitive(primitive, world[index]);
      primitive.joints.assign(primitive.positions.size(), glm::u16vec4(0));
      primitive.weights.assign(primitive.positions.size(), {1, 0, 0, 0});
    }
    // A still node's parent moves the mesh just as well, and may serve other meshes too.
    const int joint = animated[index] || node.parent == none ? index : node.parent;
    model.nodes[index].mesh = none;
    model.nodes.push_back({.mesh = node.mesh, .skin = static_cast<int>(model.skins.size())});
    model.skins.push_back({{joint}, {mat4(glm::inverse(glm::dmat4(world[joint])))}});
  }
}

}  // namespace gg::fit
