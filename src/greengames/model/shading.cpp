#include "greengames/model/shading.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "greengames/core/text.hpp"
#include "greengames/model/edit.hpp"

namespace gg {
namespace {

/// Glass without refraction must stay a little opaque, to show its reflections.
constexpr float clearest_glass = 0.8F;

float clamped_factor(float value, float most = 1) { return value > 0 ? std::min(value, most) : 0; }

std::string shortest_digits(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

/// Fills in one extension. Its keys are plain words, and its numbers are kept in range.
class ExtensionFiller {
 public:
  explicit ExtensionFiller(std::string_view name) : extension_{"KHR_materials_" + std::string(name)} {}

  ExtensionFiller& number(std::string_view key, float value, float most = 1) {
    return member(key, shortest_digits(clamped_factor(value, most)));
  }
  ExtensionFiller& color(std::string_view key, vec3 value, float most = 1) {
    const auto at = [&](int channel) { return shortest_digits(clamped_factor(value[channel], most)); };
    return member(key, '[' + at(0) + ',' + at(1) + ',' + at(2) + ']');
  }
  ExtensionFiller& map(std::string key, Texture texture, float scale = 1) {
    if (texture.image != none) extension_.maps.push_back({std::move(key), texture, std::isfinite(scale) ? scale : 1});
    return *this;
  }
  [[nodiscard]] MaterialExtension done() const { return {extension_.name, extension_.factors + '}', extension_.maps}; }

 private:
  ExtensionFiller& member(std::string_view key, const std::string& value) {
    extension_.factors += (extension_.factors.empty() ? "{\"" : ",\"") + std::string(key) + "\":" + value;
    return *this;
  }

  MaterialExtension extension_;
};

void make_see_through(const Coatings::Input<float>& transmission, Material& material, SeparateMaps& maps) {
  const float metal = maps.metalness.image == none ? clamped_factor(material.metallic) : 0;  // Metal lets no light by.
  const float clear = clamped_factor(transmission.factor) * (1 - metal);
  if (clear == 0) return;
  if (transmission.map.image == none) {
    imitate_transmission(clear, material);
  } else if (maps.opacity.image == none) {
    maps.opacity = transmission.map;
    maps.opacity_scale = {MapChannel::red, 1, -clearest_glass * clear};
  }
}

}  // namespace

float roughness_of_exponent(float exponent) { return std::sqrt(std::sqrt(2 / (std::max(exponent, 0.F) + 2))); }

MapScale scale_of_exponent_map(std::string_view path, float roughness) {
  const std::string name = ascii_lower(path.substr(path.find_last_of("/\\") + 1));
  if (name.contains("rough")) return {};
  return {.base = 1, .gain = name.contains("gloss") ? -1 : roughness - 1};
}

bool is_left_for_vertex_colors(const Material& material) {
  constexpr float darkest_start = 0.39F;  // Just under Maya's.
  const auto [least, most] = std::minmax({material.base_color.r, material.base_color.g, material.base_color.b});
  return material.texture(TextureSlot::base_color).image == none && least > darkest_start && most - least < 0.02F;
}

void let_vertex_colors_replace_grey(Model& model, std::vector<SeparateMaps>& maps) {
  std::map<int, int> whitened;
  const auto whiten = [&](Primitive& primitive) {
    if (primitive.material == none || !is_left_for_vertex_colors(model.materials[primitive.material])) return;
    if (std::ranges::all_of(primitive.colors, [](vec4 color) { return vec3(color) == vec3(1); })) return;
    if (vec3(model.materials[primitive.material].base_color) == vec3(1)) return;
    const auto [entry, fresh] = whitened.try_emplace(primitive.material, static_cast<int>(model.materials.size()));
    if (fresh) {
      Material white = model.materials[primitive.material];
      white.base_color = {vec3(1), white.base_color.a};
      model.materials.push_back(std::move(white));
      maps.push_back(maps[primitive.material]);
    }
    primitive.material = entry->second;
  };
  for (Mesh& mesh : model.meshes) for_each_shape(mesh, whiten);
}

// What passes through is not scattered, so clear glass is dark rather than white. Blending cannot tint what is behind,
// so tinted glass is more opaque, and shows its tint itself, about as brightly as a background would.
vec4 as_glass(vec3 color, float clear) {
  constexpr float background = 0.5F, untinted_share = 0.95F;
  const float brightness = std::sqrt((std::max({color.r, color.g, color.b}) + (color.r + color.g + color.b) / 3) / 2);
  const float opacity = 1 - clearest_glass * clear * brightness;
  const vec3 tint = color - untinted_share * std::min({color.r, color.g, color.b});
  return {glm::min(glm::mix(color, background * tint, clear) / opacity, color), opacity};
}

void imitate_transmission(float clear, Material& material) {
  const bool is_mapped = material.texture(TextureSlot::base_color).image != none;
  const vec3 color = glm::clamp(vec3(material.base_color), 0.F, 1.F);
  const vec4 glass = is_mapped ? vec4(color, 1 - clearest_glass * clear) : as_glass(color, clear);
  material.base_color = {vec3(glass), glass.a * material.base_color.a};
  material.alpha_mode = AlphaMode::blend;
}

// A coat's reflection is as strong as that of paint beneath it and sharper, but is faint beside a metal's.
void imitate_clearcoat(float factor, float roughness, Material& material) {
  constexpr float on_paint = 0.85F, on_metal = 0.3F;
  const bool is_mapped = material.texture(TextureSlot::metallic_roughness).image != none;
  const float metal = clamped_factor(material.metallic) * (is_mapped ? 0.5F : 1);
  const float share = clamped_factor(factor) * glm::mix(on_paint, on_metal, metal);
  material.roughness = glm::mix(material.roughness, std::min(material.roughness, clamped_factor(roughness)), share);
}

// A rough sheen pales the whole surface, and a fine one only its rim. A colour map can only be scaled by the factor.
void imitate_sheen(vec3 color, float roughness, Material& material) {
  constexpr float roughest_albedo = 0.23F;
  const vec3 added =
      glm::clamp(color, 0.F, 1.F) * (roughest_albedo * clamped_factor(roughness) * clamped_factor(roughness));
  material.base_color = {added + vec3(material.base_color) * (1.F - added), material.base_color.a};
}

void add_coatings(const Coatings& coatings, const std::function<bool(std::string_view)>& allows, Material& material,
                  SeparateMaps& maps) {
  if (material.unlit) return;
  const auto add = [&](const ExtensionFiller& filler) {
    MaterialExtension extension = filler.done();
    const bool allowed = allows(extension.name);
    if (allowed) material.extensions.push_back(std::move(extension));
    return allowed;
  };
  constexpr float boundless = 1e6F;
  if (const auto& [factor, map] = coatings.transmission; factor > 0) {
    if (map.image == none && material.texture(TextureSlot::base_color).image == none) {
      const float share = clamped_factor(factor) * (1 - clamped_factor(material.metallic));
      material.base_color = {glm::mix(vec3(material.base_color), coatings.transmission_color, share),
                             material.base_color.a};
    }
    if (!add(ExtensionFiller("transmission").number("transmissionFactor", factor).map("transmissionTexture", map))) {
      make_see_through(coatings.transmission, material, maps);
    }
  }
  const auto mean_of = [](const auto& input) { return input.factor * (input.map.image == none ? 1 : 0.5F); };
  if (coatings.clearcoat.factor > 0 &&
      !add(ExtensionFiller("clearcoat")
               .number("clearcoatFactor", coatings.clearcoat.factor)
               .number("clearcoatRoughnessFactor", coatings.clearcoat_roughness.factor)
               .map("clearcoatTexture", coatings.clearcoat.map)
               .map("clearcoatRoughnessTexture", coatings.clearcoat_roughness.map)
               .map("clearcoatNormalTexture", coatings.clearcoat_normal.map, coatings.clearcoat_normal.factor))) {
    imitate_clearcoat(mean_of(coatings.clearcoat), mean_of(coatings.clearcoat_roughness), material);
  }
  if (coatings.sheen_color.factor != vec3(0) &&
      !add(ExtensionFiller("sheen")
               .color("sheenColorFactor", coatings.sheen_color.factor)
               .number("sheenRoughnessFactor", coatings.sheen_roughness.factor)
               .map("sheenColorTexture", coatings.sheen_color.map)
               .map("sheenRoughnessTexture", coatings.sheen_roughness.map))) {
    imitate_sheen(mean_of(coatings.sheen_color), mean_of(coatings.sheen_roughness), material);
  }
  const auto& strength = coatings.specular.factor;
  if (strength != 1 || coatings.specular_color.factor != vec3(1) || coatings.specular.map.image != none ||
      coatings.specular_color.map.image != none) {
    add(ExtensionFiller("specular")
            .number("specularFactor", strength)
            .color("specularColorFactor", coatings.specular_color.factor * std::max(strength, 1.F), boundless)
            .map("specularTexture", coatings.specular.map)
            .map("specularColorTexture", coatings.specular_color.map));
  }
  if (coatings.ior >= 1 && coatings.ior != 1.5F) add(ExtensionFiller("ior").number("ior", coatings.ior, boundless));
  if (coatings.anisotropy > 0) {
    add(ExtensionFiller("anisotropy")
            .number("anisotropyStrength", coatings.anisotropy)
            .number("anisotropyRotation", coatings.anisotropy_radians, boundless));
  }
}

}  // namespace gg
