#include "greengames/view/player/canvas.hpp"

#include <algorithm>

#include "greengames/view/player/internal/controls.hpp"

namespace gg::view {

Canvas::Canvas(Window& window, const Host& host) : window_(window), renderer_(host) { connect_imgui(); }

void Canvas::connect_clipboard() { connect_imgui_clipboard(pasted_); }

bool Canvas::begin_frame(float seconds) {
  constexpr float longest_frame = 0.25F;
  seconds_passed_ = std::clamp(seconds, 0.F, longest_frame);
  scale_ = window_.display_scale();
  if (!window_.take_events()) return false;
  for (const SDL_Event& event : window_.events()) send_to_imgui(event, event_scale());
  const auto [width, height] = window_.pixels();
  if (!target_ || target_->area().width != width || target_->area().height != height) {
    target_.emplace(width, height, !is_software_gl());
  }
  overlay_.begin(*target_, seconds_passed_, scale_);
  return true;
}

vec2 Canvas::size() const {
  const auto [width, height] = window_.pixels();
  return vec2(width, height) / scale_;
}

void Canvas::end_frame(const RenderScene& scene, float left_margin, float right_margin) {
  Rect area = target_->area();
  area.x = static_cast<int>(left_margin * scale_);
  area.width = std::max(area.width - area.x - static_cast<int>(right_margin * scale_), 1);
  renderer_.draw(scene, *target_, area);
  overlay_.end(*target_);
  target_->show();
  window_.present();
}

}  // namespace gg::view
