#include "greengames/view/ui/window.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/view/gl/context.hpp"
#include "greengames/view/ui/imgui_input.hpp"

namespace gg::view {
namespace {

constexpr float longest_frame = 0.25F;

/// In nanoseconds. It keeps a window that nothing else paces, or that is hidden, from taking a whole core.
std::uint64_t shortest_frame(SDL_Window* window) {
  if ((SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) != 0) return SDL_NS_PER_SECOND / 20;
  const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
  // A little fast, so that where vertical sync works it sets the pace.
  return SDL_NS_PER_SECOND / (std::max(mode != nullptr ? mode->refresh_rate : 0, 60.F) * 1.1);
}

}  // namespace

Window::System::System(const std::string& title, const WindowOptions& options) {
  SDL_SetAppMetadata("greengames", nullptr, "greengames");
  // Left to itself, SDL would fall back on a window that nobody can see. SDL_VIDEO_DRIVER still overrides this.
  const char* drivers = SDL_getenv("WAYLAND_DISPLAY") != nullptr ? "wayland,x11" : "x11";
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, drivers, SDL_HINT_DEFAULT);
  if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
    throw Refusal(Code::no_display, {}, std::string("cannot open a window: ") + SDL_GetError(),
                  "run it on a desktop, where DISPLAY or WAYLAND_DISPLAY is set; `captura` and `simular` need none");
  }
  SDL_InitSubSystem(SDL_INIT_GAMEPAD);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const SDL_WindowFlags flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                (options.fullscreen ? SDL_WINDOW_FULLSCREEN : 0);
  window = SDL_CreateWindow(title.c_str(), options.size.width, options.size.height, flags);
  if (window != nullptr) context = SDL_GL_CreateContext(window);
  if (context == nullptr) {
    const std::string cause = SDL_GetError();
    SDL_Quit();
    refuse_opengl(cause);
  }
  SDL_GL_SetSwapInterval(1);
}

Window::System::~System() {
  SDL_GL_DestroyContext(context);
  SDL_Quit();
}

Window::Window(const std::string& title, const WindowOptions& options) : system_(title, options) { connect_imgui(); }

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(handle(), title.c_str()); }

bool Window::take_events() {
  events_.clear();
  // SDL keeps an event's text only until it next gathers events, so that happens once.
  SDL_PumpEvents();
  for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) > 0;) {
    const bool pressed = event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat;
    if (event.type == SDL_EVENT_QUIT || (pressed && event.key.key == SDLK_Q && (event.key.mod & SDL_KMOD_CTRL) != 0)) {
      return false;
    }
    if (pressed && event.key.key == SDLK_F11) {
      SDL_SetWindowFullscreen(handle(), (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) == 0);
    }
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) SDL_OpenGamepad(event.gdevice.which);
    if (event.type == SDL_EVENT_GAMEPAD_REMOVED) SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
    send_to_imgui(event, SDL_GetWindowPixelDensity(handle()) / scale_);
    events_.push_back(event);
  }
  return true;
}

bool Window::begin_frame() {
  const std::uint64_t due = frame_start_ + shortest_frame(handle());
  if (const std::uint64_t now = SDL_GetTicksNS(); now < due) SDL_DelayNS(due - now);
  const std::uint64_t before = std::exchange(frame_start_, SDL_GetTicksNS());
  seconds_passed_ = before == 0 ? 0 : std::min((frame_start_ - before) * 1e-9F, longest_frame);

  scale_ = std::max(SDL_GetWindowDisplayScale(handle()), 1.F);
  if (!take_events()) return false;
  int width = 0, height = 0;
  SDL_GetWindowSizeInPixels(handle(), &width, &height);
  width = std::max(width, 1);
  height = std::max(height, 1);
  if (!target_ || target_->area().width != width || target_->area().height != height) {
    target_.emplace(width, height, !is_software_gl());
  }
  overlay_.begin(*target_, seconds_passed_, scale_);
  return true;
}

void Window::end_frame(const Scene& scene, float left_margin, float right_margin) {
  Rect area = target_->area();
  area.x = static_cast<int>(left_margin * scale_);
  area.width = std::max(area.width - area.x - static_cast<int>(right_margin * scale_), 1);
  renderer_.draw(scene, *target_, area);
  overlay_.end(*target_);
  target_->show();
  SDL_GL_SwapWindow(handle());
}

}  // namespace gg::view
