#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/core/limits.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/model/model.hpp"

namespace gg::fit {

/// The limits that a user may tighten. The others are the format's.
struct Budget {
  std::size_t triangles = limits::model_triangles;
  std::size_t bytes = limits::decimal(limits::model_bytes);
  int image_side = limits::image_side;
  std::vector<std::string> keep;  ///< Nodes that must survive, by name.
};

/// One thing that fitting did.
struct Change {
  std::string what;
  /// How far the surface moves, in metres, at worst over the clips. Absent where the shape is untouched.
  std::optional<float> error;
};

/// How much of one limit a model uses.
struct Usage {
  std::string what;  ///< "triangles", "bones in a skin", ...
  std::size_t before = 0;
  std::size_t after = 0;
  std::size_t limit = 0;
};

struct Fitted {
  Model model;  ///< What `glb` holds.
  gltf::Glb glb;
  std::vector<Change> changes;
  std::vector<Usage> usage;  ///< Every limit but bytes, which only the caller knows for the source.
};

/// Fits a settled model into every limit at once, losing as little as it can. The same input gives the same bytes.
///
/// The caller has loaded every image (in any format that the media module decodes) and given the clips valid, unique
/// names. A clip that is too long becomes `count_clip_parts` clips, called NAME-1, NAME-2, ... (the first keeps NAME
/// where that is quieto, caminar, saltar or caer), and the caller leaves room for those within `limits::clips`. Throws
/// GB830, naming `file` and what blocks it, where the model cannot fit.
[[nodiscard]] Fitted fit(Model model, const Budget& budget, const std::string& file);

[[nodiscard]] std::size_t count_clip_parts(const Clip& clip);

}  // namespace gg::fit
