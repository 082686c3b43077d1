#include "greengames/model/far_offset.hpp"

#include "greengames/gltf/internal/reader/parts.hpp"

namespace gg::gltf {

void remove_far_offset(const GltfFile& document, const DrawnScene& scene, Model& model) {
  // CESIUM_RTC states an offset that was taken out already.
  const std::vector<Json> centre = list_of(document.root["extensions"]["CESIUM_RTC"]["center"]);
  for (int axis = 0; axis < 3 && centre.size() == 3; ++axis)
    model.removed_offset[axis] = centre[axis].number().value_or(0);
  bool rounding_shows = false;
  for (std::size_t node = 0; node < std::min(scene.translations.size(), model.nodes.size()); ++node) {
    rounding_shows |= glm::distance(scene.translations[node], glm::dvec3(model.nodes[node].local.translation)) > 1e-4;
  }
  // A whole model stays where it is, unless its nodes cannot hold that place.
  if (!document.is_whole() || rounding_shows) bring_to_origin(model, parents_first(model), scene.translations);
}

}  // namespace gg::gltf
