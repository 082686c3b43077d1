#include "greengames/obj/classic_material.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "greengames/core/files.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::obj {

vec4 linear_color(vec4 shown) {
  const auto channel = [](float value) {
    return value > 0 ? media::to_linear(static_cast<std::uint8_t>(std::lround(std::min(value, 1.0F) * 255))) : 0;
  };
  return {channel(shown.r), channel(shown.g), channel(shown.b), shown.a};
}

int MaterialMaker::image(std::string_view path, ByteView embedded) {
  if (path.size() > 2 && path.starts_with('"') && path.ends_with('"')) path = path.substr(1, path.size() - 2);
  std::vector<Image>& images = model_.images;
  const auto [entry, added] = image_at_.try_emplace(as_utf8(path), static_cast<int>(images.size()));
  if (added) {
    const std::string name = Path(path.substr(path.find_last_of('\\') + 1)).stem().string();
    images.push_back({as_utf8(name), Bytes(embedded.begin(), embedded.end()), entry->first});
  }
  return entry->second;
}

int MaterialMaker::add(const ClassicMaterial& classic, const profile::Profile& profile) {
  Material material{.name = as_utf8(classic.name),
                    .metallic = classic.metallic,
                    .normal_scale = classic.normal_scale,
                    .double_sided = classic.double_sided,
                    .unlit = classic.unlit && profile.allows(profile::Extension::unlit)};
  const bool shines = classic.specular != vec3(0) && classic.shininess > 0;
  material.roughness = classic.roughness.value_or(shines ? roughness_of_exponent(classic.shininess) : 1);
  // A map stands in for its colour, which exporters leave grey or black.
  material.base_color = vec4(classic.color_map.image != none ? vec3(classic.color_gain) : classic.diffuse, 1);
  material.emissive = classic.emissive_map.image != none ? vec3(classic.emissive_gain) : classic.emissive;
  material.texture(TextureSlot::occlusion) = classic.occlusion_map;
  material.texture(TextureSlot::base_color) = classic.color_map;
  material.texture(TextureSlot::emissive) = classic.emissive_map;
  material.texture(TextureSlot::normal) = classic.normal_map;
  maps_.push_back(classic.maps);
  // Exporters disagree on which end of the scale is opaque, and none means a wholly invisible material.
  if (classic.opacity > 0 && classic.opacity < 1) {
    material.base_color.a = classic.opacity;
    material.alpha_mode = AlphaMode::blend;
  }
  const auto allows = [&](std::string_view name) { return profile.allows(*profile::extension_named(name)); };
  add_coatings(classic.coatings, allows, material, maps_.back());
  model_.materials.push_back(std::move(material));
  return static_cast<int>(model_.materials.size()) - 1;
}

void MaterialMaker::apply_vertex_colors(bool whole) {
  const auto untint = [&](Primitive& primitive) {
    if (primitive.colors.empty() || primitive.material == none) return;
    const Material& material = model_.materials[primitive.material];
    if (is_left_for_vertex_colors(material) || material.texture(TextureSlot::base_color).image != none) return;
    std::vector<vec4> mask = std::exchange(primitive.colors, {});
    if (whole) primitive.named_attributes.push_back({"_COLOR", 4, std::move(mask)});
  };
  for (Mesh& mesh : model_.meshes) for_each_shape(mesh, untint);
  let_vertex_colors_replace_grey(model_, maps_);
}

}  // namespace gg::obj
