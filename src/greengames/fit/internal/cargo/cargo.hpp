#pragma once

#include <array>

#include "greengames/fit/internal/step.hpp"

/// A model's cargo is what it carries for other engines: see `Cargo`. Fitting keeps it until a limit is in the way.
namespace gg::fit {

/// How much of each kind a model has, in the order of `Cargo`.
using CargoCounts = std::array<std::uint64_t, cargo_kinds>;

[[nodiscard]] CargoCounts count_cargo(const Model& model);

/// Records each kind of which the model had more `before`. So no step loses any in silence.
void record_lost_cargo(const CargoCounts& before, const Model& model, Job& job);

/// Takes out what the profile does not allow, whatever the limits: cargo, unlit shading and strong emission.
void drop_what_profile_lacks(Model& model, Job& job);

/// Leaves only triangles, each with one material. The steps that merge meshes or materials need that.
void drop_lines_points_and_variants(Model& model);

/// Takes out the material extensions for which `dropped(name)` holds. Glass becomes transparent, not opaque.
void drop_material_extensions(Model& model, const std::function<bool(std::string_view)>& dropped);

/// Leaves four influences to a vertex, unless that moves some vertex by more than `allowed` metres.
void drop_further_influences(Model& model, Job& job, float allowed = std::numeric_limits<float>::infinity());

/// Whether the node holds something that would go with it: a camera, a light or extras.
[[nodiscard]] inline bool holds_cargo(const Node& node) {
  return node.camera != none || node.light != none || !node.extras.empty();
}

}  // namespace gg::fit
