#include <algorithm>

#include "greengames/fbx/internal/surface/shaders.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::fbx {
namespace {

double mean(dvec3 color) { return (color.r + color.g + color.b) / 3; }

class LookReader {
 public:
  LookReader(const ObjectGraph& document, int object, Textures* textures)
      : document_(document),
        object_(object),
        textures_(textures),
        properties_(document.properties(object)),
        classic_(document.from_blender() ? blender_shader : classic_shader),
        shader_(&classic_) {
    for (const Shader& shader : physical_shaders) {
      const auto states = [&](std::string_view name) {
        return name.empty() || properties_.states(std::string(shader.prefix).append(name));
      };
      if (std::ranges::all_of(
              std::array{shader.color.value, shader.metallic.value, shader.roughness.value, shader.is_glossiness},
              states)) {
        shader_ = &shader;
      }
    }
  }

  Look read() && {
    Material& material = look_.material;
    material.name = document_.name(object_);
    // A texture takes the place of the colour that it is connected to.
    const bool painted = attach(TextureSlot::base_color, map(&Shader::color));
    const dvec3 color = painted ? dvec3(1) : value(shader_->color, dvec3(0.8)) * factor(shader_->color);
    const bool glows = factor(shader_->emission) > 0 && attach(TextureSlot::emissive, map(&Shader::emission));
    material.emissive =
        (glows ? dvec3(1) : value(shader_->emission, dvec3(0))) * factor(shader_->emission) / shader_->emission_unit;
    attach(TextureSlot::normal, map(&Shader::normal));
    attach(TextureSlot::occlusion, map(&Shader::occlusion));
    read_finish();
    look_.maps.bump = placed(map(&Shader::bump));
    material.double_sided = number(shader_->is_double_sided, 0) != 0;

    look_.maps.opacity = placed(map(&Shader::opacity));
    const int cutout = look_.maps.opacity.image;
    const bool own_alpha = painted && cutout == material.texture(TextureSlot::base_color).image;
    material.base_color = vec4(color, cutout == none ? opacity() : 1);
    if (own_alpha || material.base_color.a < 0.999F) material.alpha_mode = AlphaMode::blend;
    return std::move(look_);
  }

 private:
  [[nodiscard]] std::string named(std::string_view name) const { return std::string(shader_->prefix).append(name); }
  [[nodiscard]] double number(std::string_view name, double fallback) const {
    return name.empty() ? fallback : properties_.number(named(name), fallback);
  }
  [[nodiscard]] dvec3 value(const Shader::Input& input, dvec3 fallback) const {
    return input.value.empty() ? fallback : properties_.vector(named(input.value), fallback);
  }
  [[nodiscard]] double factor(const Shader::Input& input) const { return number(input.factor, 1); }

  /// Exporters often connect a physical shader's textures to the classic properties only.
  [[nodiscard]] FileTexture map(Shader::Input Shader::* which) const {
    if (textures_ == nullptr) return {};
    for (const Shader* shader : {shader_, &classic_, &vray_shader, &corona_shader}) {
      const Shader::Input& input = shader->*which;
      const auto full = [&](std::string_view name) { return std::string(shader->prefix).append(name); };
      // One that borrows the colour's texture does so only where its switch says so.
      const bool borrowed = which != &Shader::color && input.map == shader->color.map;
      if (!input.enable.empty() && !properties_.flag(full(input.enable), !borrowed)) return {};
      for (const std::string_view name : {input.map, input.value}) {
        const FileTexture found = name.empty() ? FileTexture() : textures_->on(object_, full(name));
        if (found.image != none) return found;
      }
    }
    return {};
  }

  bool attach(TextureSlot slot, const FileTexture& texture) {
    look_.material.texture(slot) = placed(texture);
    return texture.image != none;
  }

  /// Gives the texture one of the material's UV sets.
  Texture placed(FileTexture texture) {
    if (texture.image == none) return {};
    // Stingray places all of a material's textures at once.
    const vec3 scale = properties_.vector("Maya|uv_scale", dvec3(1)),
               shift = properties_.vector("Maya|uv_offset", dvec3(0));
    texture.uvs.placement = mat3(scale.x, 0, 0, 0, scale.y, 0, shift.x, shift.y, 1) * texture.uvs.placement;
    return {texture.image, index_or_add(look_.uv_sets, texture.uvs), texture.wrap_u, texture.wrap_v};
  }

  void read_finish() {
    look_.maps.glossy = number(shader_->is_glossiness, 0) == 1;
    const double stated = shader_ == &classic_ ? classic_roughness() : value(shader_->roughness, dvec3(1)).x;
    look_.material.roughness = look_.maps.glossy ? 1 - stated : stated;
    look_.material.metallic = value(shader_->metallic, dvec3(0)).x;
    look_.maps.roughness = placed(map(&Shader::roughness));
    look_.maps.metalness = placed(map(&Shader::metallic));
  }

  [[nodiscard]] double classic_roughness() const {
    const double exponent = std::max(0.0, number("ShininessExponent", number("Shininess", 20)));
    if (document_.from_blender()) return 1 - std::sqrt(exponent) / 10;
    const std::string_view model = document_.record(object_)["ShadingModel"].value().text();
    const double highlight = mean(properties_.vector("SpecularColor", dvec3(0))) * number("SpecularFactor", 1);
    if (model == "lambert" || model == "Lambert" || highlight <= 0) return 1;
    return libm::pow(2 / (exponent + 2), 0.25);  // Matches the width of the highlight; glTF squares its roughness.
  }

  [[nodiscard]] double opacity() const {
    if (shader_ != &classic_) {
      constexpr double clearest_glass = 0.75;  // Glass without refraction must keep some colour to be seen.
      return mean(value(shader_->opacity, dvec3(1))) * (1 - clearest_glass * number(shader_->transparency, 0));
    }
    if (properties_.states("Opacity")) return number("Opacity", 1);
    // Writers disagree on which of these two is the neutral one, so "wholly clear" is how some say "opaque".
    const double clear = number("TransparencyFactor", 0) * mean(properties_.vector("TransparentColor", dvec3(1)));
    return clear >= 1 ? 1 : 1 - clear;
  }

  const ObjectGraph& document_;
  int object_;
  Textures* textures_;
  Properties properties_;
  const Shader& classic_;
  const Shader* shader_;
  Look look_;
};

}  // namespace

Look read_look(const ObjectGraph& document, int object, Textures* textures) {
  return LookReader(document, object, textures).read();
}

}  // namespace gg::fbx
