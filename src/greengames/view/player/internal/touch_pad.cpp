#include "greengames/view/player/internal/touch_pad.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace gg::view {
namespace {

/// In radii of a button.
constexpr float button_pitch = 2.3F, stick_reach = 1.4F;

}  // namespace

TouchPad::TouchPad(const std::vector<game::Action>& actions) : labels_{"II", "jump"} {
  for (const game::Action& action : actions) labels_.push_back(action.name);
}

float TouchPad::radius() const {
  // The buttons fill at most a square in the lower right.
  const float room = std::min(screen_.x / 2, screen_.y * 0.75F), side = std::ceil(std::sqrt(labels_.size() - 1.F));
  return std::min(room / (side * button_pitch), std::min(screen_.x, screen_.y) / 10);
}

vec2 TouchPad::centre_of(std::size_t button) const {
  const float pitch = radius() * button_pitch;
  if (button == pause) return {screen_.x - pitch / 2, pitch / 2};
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(labels_.size() - 1.F)));
  return screen_ - (vec2((button - jump) % columns, (button - jump) / columns) + 0.6F) * pitch;
}

std::optional<std::size_t> TouchPad::handle(const SDL_Event& event) {
  if (event.type == SDL_EVENT_KEY_DOWN) is_in_use_ = false;
  if (event.type == SDL_EVENT_FINGER_UP || event.type == SDL_EVENT_FINGER_CANCELED)
    fingers_.erase(event.tfinger.fingerID);
  if (event.type != SDL_EVENT_FINGER_DOWN && event.type != SDL_EVENT_FINGER_MOTION) return std::nullopt;
  const vec2 place = vec2(event.tfinger.x, event.tfinger.y) * screen_;
  if (event.type == SDL_EVENT_FINGER_MOTION) {
    const auto found = fingers_.find(event.tfinger.fingerID);
    if (found == fingers_.end()) return std::nullopt;
    Finger& finger = found->second;
    if (!finger.button && !finger.steers) drag_ += place - finger.now;
    finger.now = place;
    return std::nullopt;
  }
  Finger finger{place, place};
  for (std::size_t button = 0; is_in_use_ && button < labels_.size(); ++button) {
    if (glm::distance(place, centre_of(button)) < radius() * button_pitch / 2) finger.button = button;
  }
  finger.steers = !finger.button && place.x < screen_.x / 2;
  fingers_.insert_or_assign(event.tfinger.fingerID, finger);
  is_in_use_ = true;
  return finger.button;
}

bool TouchPad::is_down(std::size_t button) const {
  return std::ranges::any_of(fingers_, [&](const auto& entry) { return entry.second.button == button; });
}

vec2 TouchPad::stick() const {
  for (const auto& [id, finger] : fingers_) {
    const vec2 push = (finger.now - finger.start) / (radius() * stick_reach);
    if (finger.steers) return push / std::max(glm::length(push), 1.F);
  }
  return vec2(0);
}

void TouchPad::draw() const {
  if (!is_in_use_) return;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto disc = [&](vec2 centre, float size, bool is_lit) {
    list.AddCircleFilled({centre.x, centre.y}, size, is_lit ? IM_COL32(255, 255, 255, 110) : IM_COL32(15, 18, 22, 110));
    list.AddCircle({centre.x, centre.y}, size, IM_COL32(255, 255, 255, 130));
  };
  for (std::size_t button = 0; button < labels_.size(); ++button) {
    const vec2 centre = centre_of(button);
    disc(centre, radius() * (button == pause ? 0.6F : 1), is_down(button));
    const char* label = labels_[button].c_str();
    const float usual = std::round(radius() / 2), width = ImGui::GetFont()->CalcTextSizeA(usual, FLT_MAX, 0, label).x;
    const float shrink = std::min(radius() * 1.8F / width, 1.F);
    list.AddText(ImGui::GetFont(), std::max(usual * shrink, 1.F),
                 {centre.x - width * shrink / 2, centre.y - usual * shrink / 2}, IM_COL32_WHITE, label);
  }
  const float reach = radius() * stick_reach;
  vec2 base(reach * 1.5F, screen_.y - reach * 1.5F);
  for (const auto& [id, finger] : fingers_) {
    if (finger.steers) base = finger.start;
  }
  disc(base, reach, false);
  disc(base + stick() * reach, reach / 2.5F, true);
}

}  // namespace gg::view
