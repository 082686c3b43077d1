#pragma once

#include "greengames/game/collision.hpp"
#include "greengames/view/render/gpu_model.hpp"
#include "greengames/view/render/setting.hpp"
#include "greengames/workshop/internal/preview.hpp"

namespace gg::workshop {

/// The middle of the workshop: an orbiting camera, a grid, and guides around the thing on show.
class Viewport {
 public:
  Viewport(view::Textures& textures, bool shadows);

  /// The switches for the guides.
  void draw_controls();
  /// Follows the mouse and arranges the scene. `size` is the viewport's, in ImGui's units.
  /// `preview` and `collision` may be null.
  void arrange(Preview* preview, const game::Collision* collision, vec2 size, float seconds_passed);

  [[nodiscard]] const view::RenderScene& scene() const { return scene_; }

 private:
  void follow_mouse(float height);
  /// At the engine's own scale, which the wheel doubles and halves.
  void arrange_as_in_engine(const Box& box, vec2 size);
  void frame(const Box& box, float aspect);
  [[nodiscard]] Box avatar_beside(const Box& box) const;

  view::RenderScene scene_{.camera = view::portrait_camera};
  view::GpuModel avatar_;
  Box framed_;
  float engine_zoom_ = 1;
  bool shadows_;
  bool show_skeleton_ = false;
  bool show_collider_ = true;
  bool show_avatar_ = true;
};

/// A wire outline of how a model with that box collides at its natural size.
[[nodiscard]] std::vector<Edge> collider_edges(const game::Collision& collision, const Box& box);

}  // namespace gg::workshop
