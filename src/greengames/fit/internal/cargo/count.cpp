#include <algorithm>

#include "greengames/fit/internal/cargo/cargo.hpp"

namespace gg::fit {

// Vertex data counts as present or not, and extensions by name, since merging changes how many parts have them.
CargoCounts count_cargo(const Model& model) {
  CargoCounts counts{};
  const auto of = [&](Cargo kind) -> std::uint64_t& { return counts[static_cast<std::size_t>(kind)]; };
  const auto count_extras = [&](const JsonText& extras) { of(Cargo::extras) += extras.empty() ? 0 : 1; };
  for (const Node& node : model.nodes) {
    of(Cargo::cameras) += node.camera == none ? 0 : 1;
    of(Cargo::lights) += node.light == none ? 0 : 1;
    count_extras(node.extras);
  }
  std::set<std::string_view> attributes, extensions;
  for (const Mesh& mesh : model.meshes) {
    count_extras(mesh.extras);
    of(Cargo::lines_and_points) += mesh.lines.size() + mesh.points.size();
    for (const Primitive& primitive : mesh.primitives) {
      if (primitive.uvs.size() > of(Cargo::uv_sets) + 1) of(Cargo::uv_sets) = primitive.uvs.size() - 1;
      for (const NamedAttribute& named : primitive.named_attributes) attributes.insert(named.name);
    }
  }
  for (const Material& material : model.materials) {
    count_extras(material.extras);
    for (const MaterialExtension& extension : material.extensions) extensions.insert(extension.name);
  }
  for (const Clip& clip : model.clips) count_extras(clip.extras);
  for (const JsonText& extras : {model.notices.extras, model.notices.asset_extras, model.notices.scene_extras})
    count_extras(extras);
  of(Cargo::named_attributes) = attributes.size();
  of(Cargo::material_extensions) = extensions.size();
  of(Cargo::variants) = model.variants.size();
  return counts;
}

void record_lost_cargo(const CargoCounts& before, const Model& model, Job& job) {
  const CargoCounts after = count_cargo(model);
  DroppedCargo dropped;
  for (std::size_t kind = 0; kind < before.size(); ++kind) {
    // Where the profile is not whole, UV sets that no map uses are mere waste.
    if (static_cast<Cargo>(kind) == Cargo::uv_sets && !job.profile.whole) continue;
    if (after[kind] < before[kind]) dropped.counts.emplace_back(static_cast<Cargo>(kind), before[kind] - after[kind]);
  }
  if (!dropped.counts.empty()) job.record(std::move(dropped));
}

}  // namespace gg::fit
