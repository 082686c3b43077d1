#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "greengames/fo3d/instance.hpp"
#include "greengames/view/render/shots.hpp"

namespace gg::view {

/// The engine's two stock effects are always drawn by name, and any other with the default shader.
enum class Effects : std::uint8_t {
  named,   ///< So is a mesh without an effect.
  engine,  ///< Such a mesh gets 3D_Skinned.fofx.
};

/// Draws a `.fo3d` character, with a marker for each emitter.
class OutfitStage {
 public:
  /// Adds the character as its last `advance` posed it. Its meshes are sent to the GPU again when its outfit changes.
  void add_to(RenderScene& scene, const fo3d::Instance& character, Textures& textures,
              Effects effects = Effects::named);

 private:
  std::shared_ptr<const fo3d::Outfit> outfit_;
  Effects effects_ = Effects::named;
  std::optional<GpuModel> gpu_;
  float marker_radius_ = 0;
  std::vector<mat4> matrices_;
};

/// Every vertex that is drawn, and every emitter.
[[nodiscard]] std::vector<vec3> points_of(const fo3d::Instance& character);

/// As its last `advance` posed it.
[[nodiscard]] media::Bitmap shoot_outfit(Studio& studio, const fo3d::Instance& character, const Shot& shot);

}  // namespace gg::view
