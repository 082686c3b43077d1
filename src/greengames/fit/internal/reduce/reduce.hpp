#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// No finer images are looked at.
inline constexpr std::size_t most_useful_side = 4096;

/// A model part of the way through fitting, and what has been done to it.
struct Draft {
  Model model;
  Job job;
};

/// Brings the drawn triangles down to `most` in the way that looks most like the model, of several that it draws: with
/// the model's own maps, or with some or all of its materials baked anew. Where that will depend on how the images are
/// compressed it gives both, the one with its own maps first. Their jobs have pictures of the model as it was. Meshes
/// stop being shared.
[[nodiscard]] std::vector<Draft> reduce_by_looks(Model model, std::size_t most, const Job& job);

}  // namespace gg::fit
