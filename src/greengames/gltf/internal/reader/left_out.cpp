// What the profile has no room for is noted. What no model can hold is noted too, but under a whole profile, which
// promises to lose nothing, it is gathered into one warning.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"

namespace gg::gltf {
namespace {

bool has_extras(Json item) { return item["extras"].exists(); }

void for_each_file_primitive(const GltfFile& document, const auto& visit) {
  for (const Json mesh : document.meshes) {
    for (const Json primitive : mesh["primitives"].items()) visit(primitive);
  }
}

void note_what_the_profile_lacks(const GltfFile& document, Diagnostics& log) {
  std::size_t morphing = 0, not_triangles = 0, over_four_weights = 0;
  for_each_file_primitive(document, [&](Json primitive) {
    morphing += primitive["targets"].size() > 0 ? 1 : 0;
    not_triangles += has_triangles(primitive) ? 0 : 1;
    over_four_weights += primitive["attributes"]["JOINTS_1"].exists() ? 1 : 0;
  });
  const auto note = [&](const std::string& before, std::size_t count, const char* noun, const char* after) {
    if (count > 0) log.note(before + counted(count, noun) + after);
  };
  if (!document.keeps_morphs()) note("baked the morph targets of ", morphing, "primitive", " at their default weights");
  if (!document.allows(profile::Extension::lights))
    note("dropped ", document.root["extensions"]["KHR_lights_punctual"]["lights"].size(), "light", "");
  if (document.is_whole()) return;
  note("dropped ", not_triangles, "primitive", " of points or lines");
  note("kept the four strongest weights of each vertex in ", over_four_weights, "primitive", "");
  note("dropped ", document.root["cameras"].size(), "camera", "");
  bool extras = has_extras(document.root) || has_extras(document.root["asset"]);
  for (const Json scene : document.root["scenes"].items()) extras |= has_extras(scene);
  for (const auto* list : {&document.nodes, &document.meshes, &document.materials, &document.animations,
                           &document.skins, &document.images}) {
    extras |= std::ranges::any_of(*list, has_extras);
  }
  if (extras) log.note("dropped extras");
}

void add_extensions(const GltfFile& document, Losses& losses, Diagnostics& log) {
  std::vector<std::string> not_allowed, unknown;
  for (const Json used : document.root["extensionsUsed"].items()) {
    const std::string name = text_of(used);
    const std::optional<profile::Extension> known = profile::extension_named(name);
    if (is_understood(name) || (known && document.allows(*known))) continue;
    (known || !document.is_whole() ? not_allowed : unknown).push_back(name);
  }
  if (!not_allowed.empty()) log.note("dropped the extensions " + listed(not_allowed));
  if (!unknown.empty())
    losses.push_back((unknown.size() == 1 ? "the extension " : "the extensions ") + listed(unknown));
}

void add_vertex_data(const GltfFile& document, Losses& losses) {
  std::size_t unread = 0;
  std::set<std::string> attributes, morphed;
  for_each_file_primitive(document, [&](Json primitive) {
    unread += is_readable(document, primitive) ? 0 : 1;
    for (const JsonMember attribute : primitive["attributes"].members()) {
      constexpr auto kept = std::to_array<std::string_view>(
          {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_", "COLOR_", "JOINTS_", "WEIGHTS_", "_"});
      if (std::ranges::none_of(kept, [&](std::string_view start) { return attribute.key.starts_with(start); }))
        attributes.emplace(attribute.key);
    }
    for (const Json target : primitive["targets"].items()) {
      for (const auto [name, reference] : target.members()) {
        if (name != "POSITION" && name != "NORMAL" && name != "TANGENT" && is_given(reference)) morphed.emplace(name);
      }
    }
  });
  for (const Json node : document.nodes) {
    for (const JsonMember attribute : node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"].members()) {
      if (attribute.key.starts_with('_')) attributes.emplace(attribute.key);
    }
  }
  const auto in_words = [](const std::set<std::string>& names) { return listed(std::vector(std::from_range, names)); };
  if (unread > 0) losses.push_back(counted(unread, "primitive") + " without positions that can be read");
  if (!attributes.empty()) losses.push_back("the attributes " + in_words(attributes));
  if (!morphed.empty() && document.keeps_morphs()) losses.push_back("the morphing of " + in_words(morphed));
}

/// A model holds only what its nodes draw.
void add_unused(const GltfFile& document, Losses& losses) {
  std::vector<bool> meshes(document.meshes.size()), materials(document.materials.size());
  const auto mark = [](std::vector<bool>& used, Json reference) {
    const std::int64_t index = reference.integer().value_or(none);
    if (index >= 0 && index < std::ssize(used)) used[index] = true;
  };
  for (const Json node : document.nodes) mark(meshes, node["mesh"]);
  for_each_file_primitive(document, [&](Json primitive) {
    mark(materials, primitive["material"]);
    for (const Json mapping : primitive["extensions"]["KHR_materials_variants"]["mappings"].items())
      mark(materials, mapping["material"]);
  });
  if (const auto count = std::ranges::count(meshes, false))
    losses.push_back(counted(count, "unused mesh", "unused meshes"));
  if (const auto count = std::ranges::count(materials, false)) losses.push_back(counted(count, "unused material"));
}

void add_stray_extras(const GltfFile& document, Losses& losses) {
  const auto has_content = [](Json item) {
    const Json extras = item["extras"];
    return extras.is_object() ? extras.size() > (extras["targetNames"].exists() ? 1U : 0U) : extras.exists();
  };
  std::vector<std::string> owners;
  const auto look_in = [&](Json list, const char* name) {
    bool found = false;
    for (const Json item : list.items()) found |= has_content(item);
    if (found && !std::ranges::contains(owners, std::string_view(name))) owners.emplace_back(name);
  };
  for (const char* key : {"skins", "images", "textures", "samplers", "cameras", "accessors"})
    look_in(document.root[key], key);
  look_in(document.root["extensions"]["KHR_lights_punctual"]["lights"], "lights");
  for (const Json mesh : document.meshes) look_in(mesh["primitives"], "primitives");
  if (!owners.empty()) losses.push_back("the extras of " + listed(owners));
}

}  // namespace

void report_left_out(const GltfFile& document, const DrawnScene& scene, Losses losses, Diagnostics& log) {
  note_what_the_profile_lacks(document, log);
  add_extensions(document, losses, log);
  const std::string hidden = counted(scene.hidden_meshes, "mesh", "meshes") + " hidden or outside the default scene";
  if (!document.is_whole()) {
    if (scene.hidden_meshes > 0) log.note("left out " + hidden);
    for (const std::string& loss : losses) log.note("dropped " + loss);
    return;
  }
  if (const std::size_t scenes = document.root["scenes"].size(); scenes > 1)
    losses.push_back(counted(scenes - 1, "other scene"));
  if (scene.hidden_meshes > 0) losses.push_back(hidden);
  add_unused(document, losses);
  add_vertex_data(document, losses);
  add_stray_extras(document, losses);
  if (losses.empty()) return;
  log.warning(Code::not_carried, {document.options.file}, fmt::format("not carried over: {}", fmt::join(losses, "; ")),
              "if your engine needs any of that, give it the source file itself");
}

}  // namespace gg::gltf
