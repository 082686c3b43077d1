#pragma once

#include <bitset>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::fit {

/// Materials whose maps go into one set of atlas images, one for each slot in use.
struct Page {
  std::vector<int> materials;
  double texels = 0;  ///< Roughly how many its maps need at full size.

  /// Whether factors that differ between the materials go into the images, so that the materials can become one.
  bool bakes_factors = false;
};

/// What a page's images hold. Occlusion goes in the red channel of the metallic-roughness image.
class PageContent {
 public:
  PageContent(const Model& model, const Page& page);

  [[nodiscard]] bool has_image(TextureSlot slot) const {
    return slot != TextureSlot::occlusion &&
           (mapped(slot) || (slot == TextureSlot::metallic_roughness && mapped(TextureSlot::occlusion)));
  }
  [[nodiscard]] int count_images() const;

  /// What a material becomes, where the page's images are numbered from `first_image` in slot order.
  [[nodiscard]] Material material_on_page(const Material& material, int first_image) const;

  /// What is left for the images to hold: the material's maps, and the factors by which to multiply them.
  [[nodiscard]] Material baked_part(const Material& material) const;

  /// Whether base colours move from the materials to their vertices.
  [[nodiscard]] bool colors_vertices() const { return colors_differ_; }

 private:
  [[nodiscard]] bool mapped(TextureSlot slot) const { return mapped_[static_cast<std::size_t>(slot)]; }

  bool bakes_factors_;
  bool colors_differ_ = false;
  std::bitset<texture_slots.size()> mapped_;
  float brightest_ = 0;
};

[[nodiscard]] bool has_maps(const Material& material);

}  // namespace gg::fit
