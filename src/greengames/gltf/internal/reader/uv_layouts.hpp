#pragma once

#include <optional>
#include <span>

#include "greengames/gltf/internal/reader/document.hpp"

namespace gg::gltf {

/// Where one of the model's UV sets comes from: a TEXCOORD attribute under a KHR_texture_transform.
struct UvSource {
  int texcoord = 0;
  vec2 offset{0};
  float rotation = 0;
  vec2 scale{1};

  bool operator==(const UvSource&) const = default;
};

/// Gives each map's UVs a set in the primitives of its material. Materials that are variants of one primitive share
/// their sets. Under a whole profile a TEXCOORD keeps its number, and takes the transform of the first map that uses
/// it, since some engines know only the first set; its other transforms follow the file's sets.
class UvLayouts {
 public:
  /// By set; nothing for one that no map uses.
  using Layout = std::vector<std::optional<UvSource>>;

  explicit UvLayouts(const GltfFile& document);

  /// The set for a map of `material`, or `none` where it has too many.
  [[nodiscard]] int set_for(int material, const UvSource& source);
  [[nodiscard]] const Layout& of(int material) const { return layouts_[layout_of_[material]]; }

 private:
  bool keeps_numbers_;
  std::vector<std::uint32_t> layout_of_;
  std::vector<Layout> layouts_;
};

/// How many TEXCOORD attributes a primitive has, from 0 on.
[[nodiscard]] std::size_t count_uv_sets(Json primitive);

/// The mappings of KHR_materials_variants, where the profile allows them.
[[nodiscard]] Json variant_mappings(const GltfFile& document, Json primitive);

}  // namespace gg::gltf
