#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "greengames/fo3d/instance.hpp"
#include "greengames/view/render/shots.hpp"

namespace gg::view {

/// Draws a `.fo3d` character with the default shader, and a marker for each emitter.
class OutfitStage {
 public:
  /// Adds the character as its last `advance` posed it. Its meshes are sent to the GPU again when its outfit changes.
  void add_to(RenderScene& scene, const fo3d::Instance& character, Textures& textures);

 private:
  std::shared_ptr<const fo3d::Outfit> outfit_;
  std::optional<GpuModel> gpu_;
  float marker_radius_ = 0;
  std::vector<mat4> matrices_;
};

/// Every vertex that is drawn, and every emitter.
[[nodiscard]] std::vector<vec3> points_of(const fo3d::Instance& character);

/// As its last `advance` posed it.
[[nodiscard]] media::Bitmap shoot_outfit(Studio& studio, const fo3d::Instance& character, const Shot& shot);

}  // namespace gg::view
