#include "greengames/platform/window/window.hpp"

#include <algorithm>
#include <array>

#include "greengames/platform/web/outside.hpp"

namespace gg {
namespace {

/// As web/source/stage/events.ts numbers them.
enum class Kind : std::uint8_t {
  key,
  button,
  motion,
  wheel,
  finger_down,
  finger_motion,
  finger_up,
  pad_button,
  pad_axis,
  hidden
};

/// What the page sends for an event. Places are in CSS pixels.
struct Sent {
  float kind, code, value, x, y, along_x, along_y;
};

struct Measures {
  float width = 1, height = 1, density = 1;
};

/// Of those keys that work a menu.
SDL_Keycode keycode_of(SDL_Scancode key) {
  constexpr std::array<SDL_Keycode, 5> from_return{SDLK_RETURN, SDLK_ESCAPE, SDLK_BACKSPACE, SDLK_TAB, SDLK_SPACE};
  const bool is_character = key >= SDL_SCANCODE_RETURN && key <= SDL_SCANCODE_SPACE;
  return is_character ? from_return[key - SDL_SCANCODE_RETURN] : SDL_SCANCODE_TO_KEYCODE(key);
}

SDL_Event event_of(const Sent& sent, const Measures& measures) {
  const auto kind = static_cast<Kind>(sent.kind);
  const auto code = static_cast<Uint8>(sent.code);
  const bool down = sent.value > 0;
  // As SDL does, the page makes a mouse of the first finger. It sends that with a negative code.
  const SDL_MouseID mouse = sent.code < 0 ? SDL_TOUCH_MOUSEID : 0;
  switch (kind) {
    case Kind::key: {
      const auto key = static_cast<SDL_Scancode>(code);
      return {.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                      .scancode = key,
                      .key = keycode_of(key),
                      .down = down,
                      .repeat = sent.value > 1}};
    }
    case Kind::button:
      return {.button = {.type = down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP,
                         .which = mouse,
                         .button = static_cast<Uint8>(std::abs(sent.code)),
                         .down = down,
                         .x = sent.x,
                         .y = sent.y}};
    case Kind::motion:
      return {.motion = {.type = SDL_EVENT_MOUSE_MOTION,
                         .which = mouse,
                         .state = static_cast<SDL_MouseButtonFlags>(sent.value),
                         .x = sent.x,
                         .y = sent.y,
                         .xrel = sent.along_x,
                         .yrel = sent.along_y}};
    case Kind::wheel:
      return {.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = sent.value}};
    case Kind::finger_down:
    case Kind::finger_motion:
    case Kind::finger_up:
      return {.tfinger = {.type = kind == Kind::finger_down ? SDL_EVENT_FINGER_DOWN
                                  : kind == Kind::finger_up ? SDL_EVENT_FINGER_UP
                                                            : SDL_EVENT_FINGER_MOTION,
                          .fingerID = static_cast<SDL_FingerID>(sent.code),
                          .x = sent.x * measures.density / measures.width,
                          .y = sent.y * measures.density / measures.height}};
    case Kind::pad_button:
      return {.gbutton = {.type = down ? SDL_EVENT_GAMEPAD_BUTTON_DOWN : SDL_EVENT_GAMEPAD_BUTTON_UP,
                          .button = code,
                          .down = down}};
    case Kind::pad_axis:
      return {.gaxis = {.type = SDL_EVENT_GAMEPAD_AXIS_MOTION,
                        .axis = code,
                        .value = static_cast<Sint16>(std::clamp(sent.value, -1.F, 1.F) * 32767)}};
    case Kind::hidden:
      break;
  }
  return {.type = SDL_EVENT_WINDOW_HIDDEN};
}

}  // namespace

struct Window::State : Measures {};

Window::Window(const std::string& /*title*/, const WindowOptions& /*options*/) : state_(std::make_unique<State>()) {
  static_cast<Measures&>(*state_) = load<Measures>(web::ask("measures").value().data());
}

Window::~Window() = default;

bool Window::take_events() {
  static_cast<Measures&>(*state_) = load<Measures>(web::ask("measures").value().data());
  const Bytes sent = web::ask("events").value();
  events_.clear();
  for (std::size_t at = 0; at < sent.size(); at += sizeof(Sent))
    events_.push_back(event_of(load<Sent>(&sent[at]), *state_));
  return true;
}

void Window::present() {}  // The browser shows a canvas when the frame's task ends.

std::pair<int, int> Window::pixels() const { return {state_->width, state_->height}; }
float Window::pixel_density() const { return state_->density; }
float Window::display_scale() const { return state_->density; }

}  // namespace gg
