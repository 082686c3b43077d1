// VRM avatars. Version 0 is the extension VRM; version 1 is VRMC_vrm, with VRMC_materials_mtoon.

#include <fmt/format.h>

#include "greengames/core/text.hpp"
#include "greengames/gltf/component.hpp"
#include "greengames/gltf/internal/reader/material_reader.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/model/pose.hpp"

namespace gg::gltf {
namespace {

bool is_first_vrm(const GltfFile& document) {
  const Json extensions = document.root["extensions"];
  return extensions["VRM"].exists() && !extensions["VRMC_vrm"].exists();
}

/// Version 1 moved the names of the thumb's bones one place on.
std::string in_current_terms(std::string bone) {
  for (const auto& [before, now] : {std::pair<std::string_view, const char*>{"ThumbProximal", "ThumbMetacarpal"},
                                    {"ThumbIntermediate", "ThumbProximal"}}) {
    if (bone.ends_with(before)) return bone.substr(0, bone.size() - before.size()) + now;
  }
  return bone;
}

void note_credit(Json meta, Diagnostics& log) {
  const auto texts = [&](std::initializer_list<std::string_view> keys) {
    std::vector<std::string> found;
    for (const std::string_view key : keys) {
      for (const Json item : meta[key].is_array() ? list_of(meta[key]) : std::vector{meta[key]}) {
        if (!text_of(item).empty()) found.push_back(text_of(item));
      }
    }
    return found.empty() ? "not stated" : listed(found);
  };
  if (meta.size() == 0) return;
  log.note(fmt::format("the avatar's author is {}, and its licence is {}", texts({"author", "authors"}),
                       texts({"licenseName", "licenseUrl", "otherLicenseUrl"})));
}

/// A key's value or tangent after half a turn about Y, which rounds nothing.
vec4 turned_round(vec4 key, Property property) {
  if (property == Property::translation) return vec4(0) + vec4(-key.x, key.y, -key.z, 0);
  return property == Property::rotation ? vec4(0) + vec4(key.z, key.w, -key.x, -key.y) : key;
}

}  // namespace

void read_avatar(const GltfFile& document, const DrawnScene& scene, Model& model, Diagnostics& log) {
  const auto name_bone = [&](Json entry, std::string bone) {
    const std::int64_t node = entry["node"].integer().value_or(none);
    if (node < 0 || node >= std::ssize(scene.node_of) || scene.node_of[node] == none) return;
    model.nodes[scene.node_of[node]].humanoid_bone = std::move(bone);
  };
  const Json avatar = document.root["extensions"][is_first_vrm(document) ? "VRM" : "VRMC_vrm"];
  const Json bones = avatar["humanoid"]["humanBones"];
  for (const Json entry : bones.items()) name_bone(entry, in_current_terms(text_of(entry["bone"])));
  for (const auto [bone, entry] : bones.members()) name_bone(entry, std::string(bone));
  note_credit(avatar["meta"], log);
}

void face_forward(const GltfFile& document, Model& model, Diagnostics& log) {
  if (!is_first_vrm(document)) return;
  // A skinned mesh goes where its joints do, so its own node need not turn.
  std::vector<bool> turns;
  for (const Node& node : model.nodes) {
    turns.push_back(node.parent == none && node.skin == none);
    if (node.parent != none && model.nodes[node.parent].parent == none) turns[node.parent] = true;
  }
  for (std::size_t node = 0; node < turns.size(); ++node) {
    Transform& local = model.nodes[node].local;
    for (const Property property : all_properties) {
      if (turns[node]) set_property(local, property, turned_round(get_property(local, property), property));
    }
  }
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) {
      for (vec4& key : track.values) key = turns[track.node] ? turned_round(key, track.property) : key;
    }
  }
  model.removed_offset *= glm::dvec3(-1, 1, -1);
  log.note("turned the VRM 0 avatar to face +Z");
}

// Exporters describe a cartoon material in glTF's terms as well, most often as unlit. Early ones did not, and left
// the colour, the transparency and the culling in the properties of Unity's shader.
bool MaterialReader::read_toon(Material& material, Json unity) {
  const std::string shader = text_of(unity["shader"]);
  const bool is_mtoon = shader == "VRM/MToon" || definition_["extensions"]["VRMC_materials_mtoon"].exists();
  if (!is_mtoon && !shader.starts_with("VRM/Unlit")) return false;
  material.metallic = 0;
  material.roughness = 1;
  material.texture(TextureSlot::metallic_roughness) = {};
  material.unlit |= !is_mtoon;

  const Json floats = unity["floatProperties"], vectors = unity["vectorProperties"];
  if (vectors["_Color"].is_array()) {
    const vec4 srgb = vector_or(vectors["_Color"], vec4(1));
    for (int c = 0; c < 3; ++c) material.base_color[c] = media::to_linear(to_normalized<std::uint8_t>(srgb[c]));
    material.base_color.a = srgb.a;
  }
  Texture& color_map = material.texture(TextureSlot::base_color);
  const Json main_map = unity["textureProperties"]["_MainTex"];
  if (color_map.image == none && is_given(main_map) && document_.options.images) color_map = texture(main_map, {});

  const std::int64_t blend = floats["_BlendMode"].integer().value_or(0);
  if (blend == 1 || shader.ends_with("Cutout")) material.alpha_mode = AlphaMode::mask;
  if (blend > 1 || shader.contains("Transparent")) material.alpha_mode = AlphaMode::blend;
  material.alpha_cutoff = number_or(floats["_Cutoff"], material.alpha_cutoff);
  material.double_sided |= floats["_CullMode"].integer() == 0;
  return true;
}

}  // namespace gg::gltf
