#include "greengames/fbx/internal/material/palette.hpp"

#include "greengames/fbx/internal/report.hpp"
#include "greengames/model/shading.hpp"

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

void Palette::add_materials(Diagnostics& log) && {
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
  let_vertex_colors_replace_grey(model_, maps);
  note_names(log, "used only the main image of the layered textures of materials", layered);
  if (options_.merge_maps) return options_.merge_maps(model_, maps);
  note_names(log, "left out the separate opacity, roughness, metalness or bump images of materials", unmerged);
}

}  // namespace gg::fbx
