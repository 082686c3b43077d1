#include "greengames/view/render/internal/merge.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>

#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/model/tangents.hpp"

namespace gg::view {
namespace {

/// Past this many, the blended primitives of a model are merged too: sorting them would cost more than it shows.
constexpr std::size_t most_sorted = 1024;

Deform deform_of(const Primitive& primitive, int slot) {
  if (slot == none) return Deform::fixed;
  const bool blends = std::ranges::any_of(primitive.weights, [](vec4 weights) { return weights.y > 0; });
  return blends ? Deform::skinned : Deform::rigid;
}

/// As where only its joints mirror a mesh, and its triangles were turned over to make up for that.
bool is_wound_against_normals(const Primitive& primitive) {
  double agreement = 0;
  for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
    const auto point = [&](int k) { return glm::dvec3(primitive.positions[primitive.indices[at + k]]); };
    agreement += glm::dot(glm::cross(point(1) - point(0), point(2) - point(0)),
                          glm::dvec3(primitive.normals[primitive.indices[at]]));
  }
  return agreement < 0;
}

/// A copy with the tangents that its normal map was baked with, or with none where no such map is lit.
Primitive with_tangents(Primitive primitive, const Model& model) {
  const Material* material = primitive.material == none ? nullptr : &model.materials[primitive.material];
  if (material == nullptr || material->unlit || material->texture(TextureSlot::normal).image == none) {
    primitive.tangents.clear();
  } else if (primitive.tangents.empty()) {
    make_tangents(primitive, material->texture(TextureSlot::normal).uv_set);
    if (is_wound_against_normals(primitive)) {
      for (vec4& tangent : primitive.tangents) tangent.w = -tangent.w;
    }
  }
  return primitive;
}

void place_vertex(Primitive& primitive, std::size_t vertex, const mat4& matrix) {
  const mat3 linear(matrix);
  primitive.positions[vertex] = transform_point(matrix, primitive.positions[vertex]);
  primitive.normals[vertex] = normalize_or(normal_matrix(linear) * primitive.normals[vertex], {0, 1, 0});
  if (primitive.tangents.empty()) return;
  vec4& tangent = primitive.tangents[vertex];
  tangent = {normalize_or(linear * vec3(tangent), tangent), glm::determinant(linear) < 0 ? -tangent.w : tangent.w};
}

/// Adds a primitive whose matrices are `rest` at rest, and start at `slot` in the palette.
void add(Merged& merged, Primitive primitive, std::span<const mat4> rest, int slot) {
  for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    const mat4 matrix = blended_matrix(primitive, vertex, rest);
    merged.rest.add(transform_point(matrix, primitive.positions[vertex]));
    if (merged.deform == Deform::fixed) {
      place_vertex(primitive, vertex, matrix);
    } else {
      merged.joints.push_back((primitive.joints.empty() ? glm::ivec4(0) : glm::ivec4(primitive.joints[vertex])) + slot);
    }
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
      Primitive drawn = with_tangents(primitive, model);
      // As in glTF, the node decides the winding even where joints place the mesh.
      if (glm::determinant(glm::dmat3(mat3(world[node]))) < 0) flip_triangles(drawn);
      Merged& merged = groups[entry->second];
      merged.runs.push_back(
          {node, static_cast<int>(merged.primitive.indices.size()), static_cast<int>(drawn.indices.size())});
      add(merged, std::move(drawn), rest, slot);
    }
  }
  return groups;
}

}  // namespace gg::view
