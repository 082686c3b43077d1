#include "greengames/model/tangents.hpp"

#include <algorithm>

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {
namespace {

bool needs_tangents(const Material& material) {
  const auto is_directed = [](const MaterialExtension& extension) {
    return profile::extension_named(extension.name) == Extension::anisotropy ||
           std::ranges::any_of(extension.maps, [](const ExtensionMap& map) { return map.key.contains("Normal"); });
  };
  return material.texture(TextureSlot::normal).image != none || std::ranges::any_of(material.extensions, is_directed);
}

/// The UV set that a primitive's tangents follow.
int mapped_set(const Primitive& primitive, const Model& model) {
  return primitive.material == none ? 0 : model.materials[primitive.material].texture(TextureSlot::normal).uv_set;
}

}  // namespace

void drop_needless_tangents(Model& model, const Job& job) {
  std::vector<Primitive*> primitives = all_primitives(model);
  std::erase_if(primitives, [](const Primitive* primitive) { return primitive->tangents.empty(); });
  job.host.for_each(primitives.size(), [&](std::size_t i) {
    Primitive& primitive = *primitives[i];
    bool needed = false;
    for_each_material(primitive,
                      [&](int material) { needed |= material != none && needs_tangents(model.materials[material]); });
    // Not every loader for the web makes MikkTSpace's.
    if (needed &&
        (job.profile.whole || primitive.uvs.empty() || tangents_differ(primitive, mapped_set(primitive, model))))
      return;
    primitive.tangents.clear();
    for (Morph& morph : primitive.morphs) morph.tangents.clear();
  });
}

void supply_tangents(Model& model) {
  for (Primitive* primitive : all_primitives(model)) {
    for_each_material(*primitive, [&](int index) {
      if (index == none || !primitive->tangents.empty()) return;
      const Material& material = model.materials[index];
      if (material.texture(TextureSlot::normal).image != none || !needs_tangents(material)) return;
      if (primitive->uvs.empty()) primitive->uvs.emplace_back(primitive->positions.size(), vec2(0));
      make_tangents(*primitive, 0);
    });
  }
}

void match_tangents(Primitive& one, Primitive& other, const Model& model) {
  if (one.tangents.empty() == other.tangents.empty()) return;
  Primitive& without = one.tangents.empty() ? one : other;
  if (!without.uvs.empty()) make_tangents(without, mapped_set(without, model));
}

}  // namespace gg::fit
