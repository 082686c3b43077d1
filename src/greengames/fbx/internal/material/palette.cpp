#include "greengames/fbx/internal/material/palette.hpp"

#include "greengames/fbx/internal/report.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fbx {

Palette::Palette(const ObjectGraph& document, const ReadOptions& options, Model& model)
    : document_(document), options_(options), model_(model) {
  if (options.images) textures_.emplace(document, model.images);
}

std::vector<int> Palette::of_node(int object) {
  std::vector<int> materials = document_.sources(object, Kind::material);
  if (materials.empty()) materials.push_back(none);
  const int painter = materials.size() == 1 && document_.source(object, Kind::texture) != none ? object : none;
  for (int& material : materials) {
    const auto [entry, fresh] = known_.try_emplace({material, painter}, static_cast<int>(looks_.size()));
    if (fresh)
      looks_.push_back(read_look(document_, material, painter, textures_ ? &*textures_ : nullptr, options_.profile));
    material = entry->second;
  }
  return materials;
}

/// Painted meshes get a white copy of the material, since others may share it.
void Palette::let_vertex_colors_replace_grey() {
  std::map<int, int> whitened;
  for (Mesh& mesh : model_.meshes) {
    for_each_shape(mesh, [&](Primitive& primitive) {
      if (primitive.colors.empty() || looks_[primitive.material].vertex_colors != VertexColors::replace) return;
      const auto [entry, fresh] = whitened.try_emplace(primitive.material, static_cast<int>(looks_.size()));
      if (fresh) {
        Look white = looks_[primitive.material];
        white.material.base_color = {vec3(1), white.material.base_color.a};
        looks_.push_back(std::move(white));
      }
      primitive.material = entry->second;
    });
  }
}

void Palette::add_materials(Diagnostics& log) && {
  let_vertex_colors_replace_grey();
  std::vector<SeparateMaps> maps;
  std::vector<std::string> unmerged, layered;
  for (Look& look : looks_) {
    const int opacity = look.maps.opacity.image;
    if (look.maps.roughness.image != none || look.maps.metalness.image != none || look.maps.bump.image != none ||
        (opacity != none && opacity != look.material.texture(TextureSlot::base_color).image)) {
      unmerged.push_back(look.material.name);
    }
    if (look.lost_layers) layered.push_back(look.material.name);
    maps.push_back(look.maps);
    model_.materials.push_back(std::move(look.material));
  }
  note_names(log, "used only the main image of the layered textures of materials", layered);
  if (options_.merge_maps) return options_.merge_maps(model_, maps);
  note_names(log, "left out the separate opacity, roughness, metalness or bump images of materials", unmerged);
}

}  // namespace gg::fbx
