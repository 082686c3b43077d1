#include <algorithm>

#include "greengames/fit/internal/cargo/cargo.hpp"
#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/gltf/imitate.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

void drop_forbidden_effects(Model& model, Job& job) {
  std::size_t changed = 0;
  for (Material& material : model.materials) {
    const float strength = std::max({material.emissive.r, material.emissive.g, material.emissive.b});
    const bool too_strong = strength > 1 && !job.profile.allows(Extension::emissive_strength);
    const bool must_be_lit = material.unlit && !job.profile.allows(Extension::unlit);
    if (too_strong) material.emissive /= strength;
    if (must_be_lit) material.unlit = false;
    changed += too_strong || must_be_lit ? 1 : 0;
  }
  if (changed > 0) job.record(DroppedEffects{changed});
}

void drop_variants(Model& model) {
  model.variants.clear();
  for (Mesh& mesh : model.meshes) for_each_shape(mesh, [](Primitive& shape) { shape.variant_materials.clear(); });
}

void drop_lines_and_points(Model& model) {
  for (Mesh& mesh : model.meshes) mesh.lines.clear(), mesh.points.clear();
}

/// All that only a whole profile keeps.
void drop_engine_data(Model& model, Job& job) {
  drop_lines_and_points(model);
  for (Node& node : model.nodes) node.camera = none, node.extras.clear();
  for (Mesh& mesh : model.meshes) mesh.extras.clear();
  for (Material& material : model.materials) material.extras.clear();
  for (Clip& clip : model.clips) clip.extras.clear();
  for (Primitive* primitive : all_primitives(model)) primitive->named_attributes.clear();
  model.notices = {.copyright = model.notices.copyright};
  drop_further_influences(model, job);
}

/// The square of the farthest that a vertex moves in one pose without its further influences.
float squared_shift(const Primitive& primitive, std::span<const mat4> palette) {
  const std::vector<vec3> by_four = skinned_positions(primitive, palette);
  float worst = 0;
  for (std::size_t v = 0; v < by_four.size(); ++v) {
    vec3 shift(0);
    for (const FurtherInfluences& further : primitive.further_influences) {
      for (int k = 0; k < 4 && further.weights[v][k] > 0; ++k) {
        shift += further.weights[v][k] *
                 (transform_point(palette[further.joints[v][k]], primitive.positions[v]) - by_four[v]);
      }
    }
    worst = std::max(worst, glm::dot(shift, shift));
  }
  return worst;
}

}  // namespace

void drop_what_profile_lacks(Model& model, Job& job) {
  drop_forbidden_effects(model, job);
  drop_material_extensions(model, [&](std::string_view name) {
    const std::optional<Extension> known = profile::extension_named(name);
    return !known || !job.profile.allows(*known);
  });
  if (!job.profile.allows(Extension::variants)) drop_variants(model);
  if (!job.profile.allows(Extension::lights)) {
    for (Node& node : model.nodes) node.light = none;
  }
  if (!job.profile.whole) drop_engine_data(model, job);
  drop_unused(model);
}

void drop_lines_points_and_variants(Model& model) {
  drop_lines_and_points(model);
  drop_variants(model);
  drop_unused(model);
}

void drop_material_extensions(Model& model, const std::function<bool(std::string_view)>& dropped) {
  for (Material& material : model.materials) {
    for (const MaterialExtension& extension : material.extensions) {
      if (dropped(extension.name)) gltf::imitate(extension, material);
    }
    std::erase_if(material.extensions, [&](const MaterialExtension& extension) { return dropped(extension.name); });
  }
}

void drop_further_influences(Model& model, Job& job, float allowed) {
  constexpr std::size_t moments = 64;
  const std::vector<Primitive*> primitives = all_primitives(model);
  if (std::ranges::all_of(primitives, [](const Primitive* one) { return one->further_influences.empty(); })) return;
  const Poses poses = spread_poses(model, moments);
  std::vector<float> squares(poses.size());
  job.host.for_each(poses.size(), [&](std::size_t i) {
    for_each_drawn(model, [&](int node, const Primitive& primitive) {
      if (primitive.further_influences.empty()) return;
      squares[i] = std::max(squares[i], squared_shift(primitive, palette_of(model, node, poses[i])));
    });
  });
  const float error = std::sqrt(std::ranges::max(squares));
  if (error > allowed) return;
  for (Mesh& mesh : model.meshes) for_each_shape(mesh, [](Primitive& shape) { shape.further_influences.clear(); });
  job.record(KeptFourInfluences{}, error);
}

}  // namespace gg::fit
