#pragma once

#include <string>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/fit/change.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/profile/budget.hpp"

namespace gg::fit {

using profile::Budget;

/// How much of one limit a model uses.
struct Usage {
  profile::Limit what{};
  std::uint64_t before = 0;
  std::uint64_t after = 0;
  std::uint64_t limit = 0;
};

struct Fitted {
  Model model;  ///< What `glb` holds.
  gltf::Glb glb;
  std::vector<Change> changes;
  std::vector<Usage> usage;  ///< Every limit but bytes, which only the caller knows for the source.
  /// How different it looks from its source, from 0 to 100. It is measured only where triangles or images were reduced.
  std::optional<float> visible_loss;
};

/// Fits a settled model into every limit at once, losing as little as it can. The same input gives the same bytes.
///
/// The caller has loaded every image (in any format that the image module decodes) and given the clips the names that
/// the profile wants. A clip that is too long becomes `count_clip_parts` clips, called NAME-1, NAME-2, ... (the first
/// keeps NAME where that is one of the profile's character clips), and the caller leaves room for those within the
/// limit on clips. Throws GB830, naming `file` and what blocks it, where the model cannot fit.
[[nodiscard]] Fitted fit(Model model, const Budget& budget, const std::string& file, const Host& host = {});

[[nodiscard]] std::size_t count_clip_parts(const Clip& clip, const profile::Profile& profile);

/// How many skins are left once those that agree are joined, and those past `most_joints` are divided.
[[nodiscard]] std::size_t count_fitted_skins(Model model, std::size_t most_joints);

/// What a model would use of each limit as a GLB, but for bytes. An image that is not loaded has no side.
[[nodiscard]] profile::Amounts usage_of(const Model& model);

}  // namespace gg::fit
