#include "greengames/view/render/internal/merge.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>

#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::view {
namespace {

/// Past this many, the blended primitives of a model are merged too: sorting them would cost more than it shows.
constexpr std::size_t most_sorted = 1024;

Deform deform_of(const Primitive& primitive, int slot) {
  if (slot == none) return Deform::fixed;
  const bool blends = std::ranges::any_of(primitive.weights, [](vec4 weights) { return weights.y > 0; });
  return blends ? Deform::skinned : Deform::rigid;
}

/// Adds a primitive whose matrices are `rest` at rest, and start at `slot` in the palette.
void add(Merged& merged, Primitive primitive, std::span<const mat4> rest, int slot) {
  const std::vector<glm::u16vec4>& joints = primitive.joints;
  std::vector<bool> mirrored(primitive.positions.size());
  for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    const glm::ivec4 own = joints.empty() ? glm::ivec4(0) : glm::ivec4(joints[vertex]);
    const mat4 matrix = blended_matrix(primitive, vertex, rest);
    mirrored[vertex] = glm::determinant(mat3(rest[own.x])) < 0;
    const vec3 position = transform_point(matrix, primitive.positions[vertex]);
    merged.rest.add(position);
    if (merged.deform == Deform::fixed) {
      primitive.positions[vertex] = position;
      primitive.normals[vertex] = normalize_or(normal_matrix(mat3(matrix)) * primitive.normals[vertex], {0, 1, 0});
    } else {
      merged.joints.push_back(own + slot);
    }
  }
  for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
    if (mirrored[primitive.indices[at]]) std::swap(primitive.indices[at + 1], primitive.indices[at + 2]);
  }
  primitive.joints.clear();
  if (merged.deform != Deform::skinned) primitive.weights.clear();
  if (merged.primitive.indices.empty()) {
    merged.primitive = std::move(primitive);
  } else {
    append_primitive(merged.primitive, primitive);
  }
}

}  // namespace

std::vector<Merged> merge_by_material(const Model& model, std::span<const int> slots) {
  const std::vector<mat4> world = world_pose(model);
  std::vector<Merged> groups;
  std::map<std::tuple<int, Deform, std::size_t>, std::size_t> group_of;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    const std::vector<mat4> rest = palette_of(model, node, world);
    const int slot = slots.empty() ? none : slots[node];
    for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
      const Deform deform = deform_of(primitive, slot);
      const bool sorted =
          primitive.material != none && model.materials[primitive.material].alpha_mode == AlphaMode::blend;
      const std::size_t apart = sorted ? std::min(groups.size(), most_sorted) : 0;
      const auto [entry, is_new] = group_of.try_emplace({primitive.material, deform, apart}, groups.size());
      if (is_new) groups.emplace_back(deform);
      add(groups[entry->second], primitive, rest, slot);
    }
  }
  return groups;
}

}  // namespace gg::view
