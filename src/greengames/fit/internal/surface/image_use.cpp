#include "greengames/fit/internal/surface/image_use.hpp"

#include <algorithm>
#include <array>

#include "greengames/fit/internal/surface/pixels.hpp"

namespace gg::fit {

std::vector<ImageUse> image_uses(const Model& model) {
  using media::ImageRole;
  constexpr std::array<std::string_view, 3> maps_in_alpha{"specularTexture", "sheenRoughnessTexture",
                                                          "diffuseTransmissionTexture"};
  std::vector<ImageUse> uses(model.images.size());
  const auto add = [&](const Texture& texture, ImageRole role, bool coverage, bool in_alpha) {
    if (texture.image == none) return;
    ImageUse& use = uses[texture.image];
    use.role = std::min(use.role, role);
    use.holds_data |= role != ImageRole::color && !in_alpha;
    use.has_coverage |= coverage;
    use.has_alpha_data |= in_alpha;
    use.nearest |= texture.nearest;
  };
  for (const Material& material : model.materials) {
    for (const TextureSlot slot : texture_slots) {
      add(material.texture(slot), role_of(slot),
          slot == TextureSlot::base_color && material.alpha_mode != AlphaMode::opaque, false);
    }
    for (const MaterialExtension& extension : material.extensions) {
      for (const ExtensionMap& map : extension.maps) {
        const ImageRole numbers = map.key.ends_with("NormalTexture") ? ImageRole::normal : ImageRole::data;
        add(map.texture, map.key.ends_with("ColorTexture") ? ImageRole::color : numbers, false,
            std::ranges::contains(maps_in_alpha, map.key));
      }
    }
  }
  return uses;
}

}  // namespace gg::fit
