#pragma once

#include "greengames/view/render/gl_object.hpp"
#include "greengames/view/render/scene.hpp"

namespace gg::view {

/// The scene's depth as the sun sees it.
class ShadowMap {
 public:
  explicit ShadowMap(int side);

  /// Covers the scene's shadow sphere. It moves by whole texels, so that edges hold still while the sphere travels.
  [[nodiscard]] mat4 clip_from_world(const RenderScene& scene) const;
  /// The width of a texel in the world.
  [[nodiscard]] float texel(const RenderScene& scene) const { return 2 * scene.shadow_radius / side_; }

  /// What is drawn between these two casts shadows; afterwards the map is bound for shaders to read.
  void begin() const;
  void end() const;

 private:
  int side_;
  GlObject depth_{GlKind::texture};
  GlObject frame_{GlKind::framebuffer};
};

}  // namespace gg::view
