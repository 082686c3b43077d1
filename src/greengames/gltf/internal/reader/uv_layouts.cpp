#include "greengames/gltf/internal/reader/uv_layouts.hpp"

#include <algorithm>

#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::gltf {
namespace {

constexpr std::size_t most_uv_sets = 16;

}  // namespace

std::size_t count_uv_sets(Json primitive) {
  std::size_t count = 0;
  while (count < most_uv_sets && primitive["attributes"]["TEXCOORD_" + std::to_string(count)].exists()) ++count;
  return count;
}

Json variant_mappings(const GltfFile& document, Json primitive) {
  if (!document.allows(profile::Extension::variants)) return {};
  return primitive["extensions"]["KHR_materials_variants"]["mappings"];
}

UvLayouts::UvLayouts(const GltfFile& document)
    : keeps_numbers_(document.is_whole()), layouts_(document.materials.size()) {
  DisjointSets sharing(layouts_.size());
  std::vector<std::size_t> file_sets(layouts_.size());
  if (keeps_numbers_ || document.allows(profile::Extension::variants)) {
    for (const Json mesh : document.meshes) {
      for (const Json primitive : mesh["primitives"].items()) {
        int material = document.index(primitive["material"], document.materials, "material");
        for (const Json mapping : variant_mappings(document, primitive).items()) {
          const int other = document.required(mapping["material"], document.materials, "material");
          if (material != none) sharing.join(material, other);
          material = other;
        }
        if (keeps_numbers_ && material != none)
          file_sets[material] = std::max(file_sets[material], count_uv_sets(primitive));
      }
    }
  }
  for (std::uint32_t material = 0; material < layouts_.size(); ++material) {
    Layout& layout = layouts_[layout_of_.emplace_back(sharing.leader(material))];
    layout.resize(std::max(layout.size(), file_sets[material]));
  }
}

int UvLayouts::set_for(int material, const UvSource& source) {
  Layout& layout = layouts_[layout_of_[material]];
  const auto own = static_cast<std::size_t>(source.texcoord);
  if (keeps_numbers_ && own < layout.size() && !layout[own]) layout[own] = source;
  if (layout.size() == most_uv_sets && !std::ranges::contains(layout, std::optional(source))) return none;
  return index_or_add(layout, std::optional(source));
}

}  // namespace gg::gltf
