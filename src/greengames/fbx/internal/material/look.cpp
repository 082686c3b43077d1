#include "greengames/fbx/internal/material/look.hpp"

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/material/inputs.hpp"
#include "greengames/fbx/internal/scene/user_properties.hpp"
#include "greengames/model/index_or_add.hpp"
#include "greengames/model/shading.hpp"

namespace gg::fbx {
namespace {

constexpr double default_grey = 0.8;

double mean(dvec3 color) { return (color.r + color.g + color.b) / 3; }

Texture in_uv_set(const FileTexture& texture, Look& look) {
  if (texture.image == none) return {};
  look.lost_layers |= texture.has_other_images;
  return {texture.image, index_or_add(look.uv_sets, texture.uvs), texture.wrap_u, texture.wrap_v};
}

class LookReader {
 public:
  LookReader(const ObjectGraph& document, int object, Textures* textures, const profile::Profile& profile)
      : document_(document), object_(object), textures_(textures), profile_(profile), in_(document, object, textures) {}

  Look read(const FileTexture& nodes_own) && {
    Material& material = look_.material;
    material.name = document_.name(object_);
    material.double_sided = in_.number(in_.shader().is_double_sided, 0) != 0;
    material.unlit = in_.number(in_.shader().is_unlit, 0) != 0 && profile_.allows(profile::Extension::unlit);
    if (profile_.whole) material.extras = user_properties(document_.record(object_));
    read_color(nodes_own);
    read_emission();
    read_relief();
    if (attach(TextureSlot::occlusion, in_.map(&Shader::occlusion))) {
      material.occlusion_strength = in_.factor(&Shader::occlusion);
    }
    read_roughness();
    read_metalness();
    read_opacity();
    read_coatings();
    return std::move(look_);
  }

 private:
  /// Gives the texture one of the material's UV sets.
  Texture placed(FileTexture texture) {
    // Stingray places all of a material's textures at once.
    const vec3 scale = in_.vector("Maya|uv_scale", dvec3(1)), shift = in_.vector("Maya|uv_offset", dvec3(0));
    texture.uvs.placement = mat3(scale.x, 0, 0, 0, scale.y, 0, shift.x, shift.y, 1) * texture.uvs.placement;
    return in_uv_set(texture, look_);
  }

  bool attach(TextureSlot slot, const FileTexture& texture) {
    look_.material.texture(slot) = placed(texture);
    return texture.image != none;
  }

  void take(const FileTexture& texture, Texture& taken, MapScale& scale) {
    taken = placed(texture);
    scale.channel = texture.channel;
  }

  /// A texture takes the place of the colour that it is connected to.
  void read_color(const FileTexture& nodes_own) {
    const FileTexture map = in_.map(&Shader::color);
    const bool painted = attach(TextureSlot::base_color, map.image != none ? map : nodes_own);
    const vec3 color = painted || map.reads_vertex_colors
                           ? dvec3(1)
                           : in_.value(&Shader::color, dvec3(default_grey)) * in_.factor(&Shader::color);
    look_.material.base_color = vec4(color, 1);
    look_.uses_vertex_colors = map.reads_vertex_colors || is_left_for_vertex_colors(look_.material);
  }

  void read_emission() {
    const Shader& shader = in_.shader();
    double strength =
        in_.factor(&Shader::emission) * in_.number(shader.luminance, shader.white_luminance) / shader.white_luminance;
    dvec3 color = in_.value(&Shader::emission, dvec3(0));
    // Blender alone means a factor of zero beside a map.
    const bool may_glow = strength > 0 || (in_.is_classic() && !document_.from_blender());
    if (may_glow && attach(TextureSlot::emissive, in_.map(&Shader::emission))) {
      color = dvec3(1);
      if (strength == 0) strength = 1;
    } else if (in_.is_classic() && color != dvec3(0) && attach(TextureSlot::emissive, in_.map_on("EmissiveFactor"))) {
      strength = 1;
    }
    look_.material.emissive = color * strength;
  }

  void read_relief() {
    const FileTexture normal = in_.map(&Shader::normal);
    const ShaderInputs::Role role = normal.image != none ? &Shader::normal : &Shader::bump;
    const FileTexture relief = normal.image != none ? normal : in_.map(role);
    if (relief.image == none) return;
    // Maya has one input for both kinds of map, and says which it holds. Old Blender does not say.
    const bool may_be_heights =
        role == &Shader::bump || in_.number("Maya|normalCameraUsedAs", 1) == 0 || document_.from_old_blender();
    (may_be_heights ? look_.maps.bump : look_.material.texture(TextureSlot::normal)) = placed(relief);
    look_.maps.height_channel = relief.channel;
    // Autodesk's exporters leave a zero where the map did not pass through a node with a depth.
    const double strength = in_.factor(role);
    look_.material.normal_scale = strength != 0 || document_.from_blender() ? strength : 1;
  }

  void read_roughness() {
    SeparateMaps& maps = look_.maps;
    take(in_.map(&Shader::roughness), maps.roughness, maps.roughness_scale);
    if (!in_.is_classic()) {
      const bool glossy = in_.number(in_.shader().is_glossiness, 0) == 1;
      const double stated = in_.value(&Shader::roughness, dvec3(1)).x;
      look_.material.roughness = glossy ? 1 - stated : stated;
      if (glossy) maps.roughness_scale = {maps.roughness_scale.channel, 1, -1};
      return;
    }
    double exponent = std::max(0.0, in_.number("ShininessExponent", in_.number("Shininess", 20)));
    if (&in_.shader() == &blender_shader) {
      look_.material.roughness = 1 - std::sqrt(exponent) / 10;
      return;
    }
    if (document_.from_old_blender()) exponent = exponent * 5.1 + 1;  // Its hardness.
    const bool lambert = ascii_lower(document_.record(object_)["ShadingModel"].value().text()) == "lambert";
    const bool shines = mean(in_.vector("SpecularColor", dvec3(0))) * in_.number("SpecularFactor", 1) > 0 ||
                        in_.map_on("SpecularColor").image != none;
    look_.material.roughness = shines && !lambert ? roughness_of_exponent(exponent) : 1;
    if (const FileTexture shine = in_.map_on("ShininessExponent");
        shine.image != none && maps.roughness.image == none) {
      maps.roughness = placed(shine);
      maps.roughness_scale = scale_of_exponent_map(textures_->path(shine.image), roughness_of_exponent(exponent));
    }
  }

  void read_metalness() {
    Material& material = look_.material;
    take(in_.map(&Shader::metallic), look_.maps.metalness, look_.maps.metalness_scale);
    material.metallic = in_.value(&Shader::metallic, dvec3(0)).x;
    // Blender leaves out what equals the template, whose reflection is full; but one that it has filled in states the
    // reflection's colour. Before 2.80, a material made of nodes states nothing at all.
    if (document_.from_old_blender() && in_.properties().states("ReflectionColor")) {
      material.metallic = in_.number("ReflectionFactor", 0);
    }
    // No other material reflects half of the light head on.
    const dvec3 reflectance = in_.vector(in_.shader().reflectance, dvec3(0));
    if (std::max({reflectance.r, reflectance.g, reflectance.b}) > 0.5 && mean(vec3(material.base_color)) < 0.1) {
      material.base_color = vec4(reflectance, 1);
      material.metallic = 1;
    }
  }

  void read_opacity() {
    constexpr int max_mask_mode = 2;
    Material& material = look_.material;
    take(in_.map(&Shader::opacity), look_.maps.opacity, look_.maps.opacity_scale);
    const int cutout = look_.maps.opacity.image;
    if (cutout == none) material.base_color.a = plain_opacity();
    const bool own_alpha = cutout != none && cutout == material.texture(TextureSlot::base_color).image;
    if (own_alpha || material.base_color.a < 0.999F) material.alpha_mode = AlphaMode::blend;
    if (in_.number(in_.shader().alpha_mode, 0) == max_mask_mode) {
      material.alpha_mode = AlphaMode::mask;
      material.alpha_cutoff = in_.number(in_.shader().alpha_cutoff, material.alpha_cutoff);
    }
  }

  [[nodiscard]] double plain_opacity() const {
    if (!in_.is_classic()) return mean(in_.value(&Shader::opacity, dvec3(1)));
    if (in_.properties().states("Opacity")) return in_.number("Opacity", 1);
    // Writers disagree on which of these two is the neutral one, so "wholly clear" is how some say "opaque".
    const double clear = in_.number("TransparencyFactor", 0) * mean(in_.vector("TransparentColor", dvec3(1)));
    return clear >= 1 ? 1 : 1 - clear;
  }

  /// Maps are read only for an extension that is allowed, since each may cost a UV set.
  template <class Factor>
  void read_coating(ShaderInputs::Role role, profile::Extension extension, Coatings::Input<Factor>& input) {
    if (profile_.allows(extension) || role == &Shader::transmission) input.map = placed(in_.map(role));
    const vec3 value = (input.map.image != none ? dvec3(1) : in_.value(role, dvec3(input.factor))) * in_.factor(role);
    if constexpr (std::is_same_v<Factor, vec3>) {
      input.factor = value;
    } else {
      input.factor = value.x;
    }
  }

  void read_coatings() {
    using enum profile::Extension;
    Coatings coatings;
    read_coating(&Shader::transmission, transmission, coatings.transmission);
    coatings.transmission_color = in_.value(&Shader::transmission_color, vec3(look_.material.base_color));
    read_coating(&Shader::coat, clearcoat, coatings.clearcoat);
    read_coating(&Shader::coat_roughness, clearcoat, coatings.clearcoat_roughness);
    if (in_.number(in_.shader().is_coat_glossiness, 0) != 0) {
      coatings.clearcoat_roughness = {1 - static_cast<float>(in_.value(&Shader::coat_roughness, dvec3(1)).x)};
    }
    read_coating(&Shader::coat_normal, clearcoat, coatings.clearcoat_normal);
    read_coating(&Shader::sheen, sheen, coatings.sheen_color);
    read_coating(&Shader::sheen_roughness, sheen, coatings.sheen_roughness);
    read_coating(&Shader::specular, specular, coatings.specular);
    read_coating(&Shader::specular_color, specular, coatings.specular_color);
    if (&in_.shader() == &blender_shader) {  // It writes half of its own value, whose usual 0.5 is glTF's 1.
      coatings.specular.factor = coatings.specular.map.image != none ? 2 : 4 * in_.number("SpecularFactor", 0.25);
    }
    coatings.ior = in_.value(&Shader::ior, dvec3(coatings.ior)).x;
    const auto allows = [&](std::string_view name) { return profile_.allows(*profile::extension_named(name)); };
    add_coatings(coatings, allows, look_.material, look_.maps);
  }

  const ObjectGraph& document_;
  int object_;
  Textures* textures_;
  const profile::Profile& profile_;
  ShaderInputs in_;
  Look look_;
};

}  // namespace

Look read_look(const ObjectGraph& document, int object, int painter, Textures* textures,
               const profile::Profile& profile) {
  const FileTexture nodes_own = painter == none || textures == nullptr ? FileTexture() : textures->on(painter, "");
  if (object != none) return LookReader(document, object, textures, profile).read(nodes_own);
  const bool painted = nodes_own.image != none;
  Look look{.material = {.name = "default", .base_color = vec4(vec3(painted ? 1 : default_grey), 1)},
            .uses_vertex_colors = !painted};
  look.material.texture(TextureSlot::base_color) = in_uv_set(nodes_own, look);
  return look;
}

}  // namespace gg::fbx
