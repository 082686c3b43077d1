#include "greengames/model/invariants.hpp"

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/edit.hpp"

namespace gg {
namespace {

/// Larger numbers would overflow a float when squared.
constexpr float largest_number = 1e18F;

/// `values` is a vector or span of floats, vectors or matrices.
bool all_sane(const auto& values) {
  const ByteView bytes = bytes_of(values);
  unsigned insane = 0;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
    insane += std::abs(load<float>(&bytes[at])) <= largest_number ? 0 : 1;
  }
  return insane == 0;
}

bool within(int index, const auto& items) { return index >= 0 && index < std::ssize(items); }
bool none_or_within(int index, const auto& items) { return index == none || within(index, items); }

const char* fault_of(const Primitive& primitive, const Model& model) {
  bool same_sizes = primitive.joints.size() == primitive.weights.size();
  for (const FurtherInfluences& further : primitive.further_influences) {
    same_sizes &= further.joints.size() == primitive.joints.size() && further.weights.size() == primitive.joints.size();
  }
  for_each_attribute(primitive, [&](const auto& values) { same_sizes &= values.size() == primitive.positions.size(); });
  if (!same_sizes) return "has attributes of different lengths";
  if (!primitive.indices.empty() && std::ranges::max(primitive.indices) >= primitive.positions.size()) {
    return "has a triangle with a vertex that does not exist";
  }
  bool known = primitive.variant_materials.empty() || primitive.variant_materials.size() == model.variants.size();
  for_each_material(primitive, [&](int material) { known &= none_or_within(material, model.materials); });
  return known ? nullptr : "uses a material that does not exist";
}

const char* fault_of(const Node& node, const Model& model) {
  if (!none_or_within(node.parent, model.nodes)) return "has a parent that does not exist";
  if (!none_or_within(node.mesh, model.meshes)) return "uses a mesh that does not exist";
  if (!none_or_within(node.skin, model.skins)) return "uses a skin that does not exist";
  if (!none_or_within(node.camera, model.cameras)) return "uses a camera that does not exist";
  if (!none_or_within(node.light, model.lights)) return "uses a light that does not exist";
  return all_sane(std::span(&node.local, 1)) ? nullptr : "has a transform that is not finite";
}

const char* fault_of(const Material& material, const Model& model) {
  constexpr int most_uv_sets = 16;
  bool sound = true;
  for_each_texture(material, [&](const Texture& texture) {
    sound &= none_or_within(texture.image, model.images) && texture.uv_set >= 0 && texture.uv_set < most_uv_sets;
  });
  return sound ? nullptr : "uses an image or UV set that does not exist";
}

const char* fault_of(const Clip& clip, const Model& model) {
  if (!std::isfinite(clip.seconds)) return "has a length that is not finite";
  for (const Track& track : clip.tracks) {
    if (!within(track.node, model.nodes)) return "moves a node that does not exist";
    const std::size_t width = track.interpolation == Interpolation::cubic ? 3 : 1;
    if (track.values.size() != width * track.times.size()) return "has different numbers of key times and values";
    if (!all_sane(track.times) || !all_sane(track.values)) return "has a key that is not finite";
  }
  for (const MorphTrack& track : clip.morph_tracks) {
    if (!within(track.node, model.nodes)) return "morphs a node that does not exist";
    const int mesh = model.nodes[track.node].mesh;
    if (mesh == none) continue;
    const std::size_t width =
        model.meshes[mesh].morph_targets.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.weights.size() != width * track.times.size())
      return "has different numbers of key times and morph weights";
    if (!all_sane(track.times) || !all_sane(track.weights)) return "has a key that is not finite";
  }
  return nullptr;
}

const char* fault_of(const Mesh& mesh, const Model& model) {
  const auto has_part = [](const std::vector<Primitive>& list, std::size_t corners) {
    return std::ranges::any_of(list,
                               [&](const Primitive& primitive) { return primitive.indices.size() % corners != 0; });
  };
  if (has_part(mesh.primitives, 3)) return "has an incomplete triangle";
  if (has_part(mesh.lines, 2)) return "has an incomplete line";
  const char* fault = nullptr;
  for_each_shape(mesh, [&](const Primitive& primitive) {
    if (primitive.morphs.size() != mesh.morph_targets.size())
      fault = "has parts with different numbers of morph targets";
    if (fault == nullptr) fault = fault_of(primitive, model);
  });
  for (const MorphTarget& target : mesh.morph_targets) {
    if (!all_sane(std::span(&target.weight, 1))) return "has a morph weight that is not finite";
  }
  return fault;
}

void check_each(const auto& items, const char* kind, const Model& model, const std::string& file) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const char* fault = fault_of(items[i], model)) {
      refuse_model(file, kind + (' ' + std::to_string(i)) + " (\"" + items[i].name + "\") " + fault);
    }
  }
}

void check_sizes(const Model& model, const std::string& file) {
  std::vector<std::size_t> mesh_triangles;
  for (const Mesh& mesh : model.meshes) {
    mesh_triangles.push_back(0);
    for (const Primitive& primitive : mesh.primitives) mesh_triangles.back() += primitive.indices.size() / 3;
  }
  std::uint64_t triangles = 0, keys = 0;
  for (const Node& node : model.nodes) triangles += node.mesh == none ? 0 : mesh_triangles[node.mesh];
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) keys += track.times.size();
    for (const MorphTrack& track : clip.morph_tracks) keys += track.weights.size();
  }
  check_source_limit(model.nodes.size(), limits::source_nodes, "nodes", file);
  check_source_limit(triangles, limits::source_triangles, "triangles", file);
  check_source_limit(keys, limits::source_keys, "animation keys", file);
}

}  // namespace

void refuse_model(const std::string& file, const std::string& cause) {
  throw Refusal(Code::inconsistent_source, {file}, cause, "export the model again from the program that made it");
}

void check_source_limit(std::uint64_t count, std::uint64_t limit, std::string_view what, const std::string& file) {
  if (count <= limit) return;
  throw Refusal(Code::source_too_large, {file},
                with_commas(count) + ' ' + std::string(what) + "; a source may have " + with_commas(limit),
                "export a smaller part of it, or reduce it in the program that made it");
}

void check_rough_model(const Model& model, const std::string& file) {
  check_each(model.nodes, "node", model, file);
  check_each(model.meshes, "mesh", model, file);
  check_each(model.materials, "material", model, file);
  check_each(model.clips, "clip", model, file);
  for (const Skin& skin : model.skins) {
    if (!std::ranges::all_of(skin.joints, [&](int joint) { return within(joint, model.nodes); })) {
      refuse_model(file, "a skin has a joint that does not exist");
    }
    if (skin.inverse_binds.size() != skin.joints.size() || !all_sane(skin.inverse_binds)) {
      refuse_model(file, "a skin lacks a finite bind matrix for each joint");
    }
  }
  check_sizes(model, file);
}

void check_drawn_vertices(const Model& model, const std::string& file) {
  std::vector<std::size_t> joints_needed;
  for (const Mesh& mesh : model.meshes) {
    std::size_t needed = 0;
    const auto need = [&](const std::vector<glm::u16vec4>& list) {
      for (const glm::u16vec4 joints : list) {
        needed = std::max<std::size_t>(needed, std::max({joints.x, joints.y, joints.z, joints.w}) + 1);
      }
    };
    for_each_shape(mesh, [&](const Primitive& primitive) {
      bool sane = all_sane(primitive.positions) && all_sane(primitive.weights);
      for (const Morph& morph : primitive.morphs) {
        sane = sane && all_sane(morph.positions) && all_sane(morph.normals) && all_sane(morph.tangents);
      }
      if (!sane) refuse_model(file, "mesh \"" + mesh.name + "\" has a position or weight that is not finite");
      need(primitive.joints);
      for (const FurtherInfluences& further : primitive.further_influences) need(further.joints);
    });
    joints_needed.push_back(needed);
  }
  for (const Node& node : model.nodes) {
    if (node.skin != none && joints_needed[node.mesh] > model.skins[node.skin].joints.size()) {
      refuse_model(file, "node \"" + node.name + "\" has a vertex weighted to a joint that its skin lacks");
    }
  }
}

}  // namespace gg
