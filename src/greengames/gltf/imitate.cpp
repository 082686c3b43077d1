#include "greengames/gltf/imitate.hpp"

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/gltf/internal/reader/document.hpp"
#include "greengames/model/shading.hpp"

namespace gg::gltf {

void imitate(const MaterialExtension& extension, Material& material) {
  if (extension.factors.empty() || material.unlit) return;
  const JsonDocument document(extension.factors, material.name, Code::inconsistent_source);
  const auto mean_of_map = [&](const std::string& input) {
    return std::ranges::contains(extension.maps, input + "Texture", &ExtensionMap::key) ? 0.5F : 1;
  };
  const auto number = [&](const std::string& input) {
    return std::clamp(number_or(document.root()[input + "Factor"], 0), 0.F, 1.F) * mean_of_map(input);
  };
  const std::optional<profile::Extension> kind = profile::extension_named(extension.name);
  if (kind == profile::Extension::clearcoat)
    imitate_clearcoat(number("clearcoat"), number("clearcoatRoughness"), material);
  if (kind == profile::Extension::sheen) {
    imitate_sheen(vector_or(document.root()["sheenColorFactor"], vec3(0)) * mean_of_map("sheenColor"),
                  number("sheenRoughness"), material);
  }
  const bool metal_is_mapped = material.texture(TextureSlot::metallic_roughness).image != none;
  const float clear = number("transmission") * (metal_is_mapped ? 1 : 1 - material.metallic);
  if (kind != profile::Extension::transmission || clear <= 0) return;
  if (material.alpha_mode == AlphaMode::opaque) material.base_color.a = 1;
  imitate_transmission(clear, material);
}

}  // namespace gg::gltf
