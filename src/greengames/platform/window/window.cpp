#include "greengames/platform/window/window.hpp"

#include <SDL3/SDL_dialog.h>
#include <SDL3/SDL_timer.h>

#include <algorithm>
#include <mutex>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/platform/opengl/context.hpp"
#include "greengames/platform/window/internal/subsystem.hpp"

namespace gg {
namespace {

/// In nanoseconds. It keeps a window that nothing else paces, or that is hidden, from taking a whole core.
std::uint64_t shortest_frame(SDL_Window* window) {
  if ((SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) != 0) return SDL_NS_PER_SECOND / 20;
  const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
  // A little fast, so that where vertical sync works it sets the pace.
  return SDL_NS_PER_SECOND / (std::max(mode != nullptr ? mode->refresh_rate : 0, 60.F) * 1.1);
}

}  // namespace

/// The system answers on any thread, perhaps after the window has closed, so each dialog shares this.
struct Window::Dialog {
  std::mutex mutex;
  Chosen chosen;
};

Window::Window(const std::string& title, const WindowOptions& options) : dialog_(std::make_shared<Dialog>()) {
  if (!start_subsystem(SDL_INIT_VIDEO)) {
    throw Refusal(Code::no_display, {}, std::string("cannot open a window: ") + SDL_GetError(),
                  "run it on a desktop, where DISPLAY or WAYLAND_DISPLAY is set; pictures and simulations need none");
  }
  has_gamepads_ = start_subsystem(SDL_INIT_GAMEPAD);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const SDL_WindowFlags flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                (options.fullscreen ? SDL_WINDOW_FULLSCREEN : 0);
  window_ = SDL_CreateWindow(title.c_str(), options.width, options.height, flags);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) {
    const std::string cause = SDL_GetError();
    close();
    refuse_opengl(cause);
  }
  SDL_GL_SetSwapInterval(1);
}

void Window::close() {
  if (context_ != nullptr) SDL_GL_DestroyContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO | (has_gamepads_ ? SDL_INIT_GAMEPAD : 0));
}

float Window::wait_for_frame() {
  const std::uint64_t due = frame_start_ + shortest_frame(window_);
  if (const std::uint64_t now = SDL_GetTicksNS(); now < due) SDL_DelayNS(due - now);
  const std::uint64_t before = std::exchange(frame_start_, SDL_GetTicksNS());
  return before == 0 ? 0 : (frame_start_ - before) * 1e-9F;
}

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
      SDL_SetWindowFullscreen(window_, (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) == 0);
    }
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) SDL_OpenGamepad(event.gdevice.which);
    if (event.type == SDL_EVENT_GAMEPAD_REMOVED) SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
    events_.push_back(event);
  }
  return true;
}

void Window::present() { SDL_GL_SwapWindow(window_); }

std::pair<int, int> Window::pixels() const {
  int width = 0, height = 0;
  SDL_GetWindowSizeInPixels(window_, &width, &height);
  return {std::max(width, 1), std::max(height, 1)};
}

float Window::pixel_density() const { return SDL_GetWindowPixelDensity(window_); }
float Window::display_scale() const { return std::max(SDL_GetWindowDisplayScale(window_), 1.F); }
void Window::set_title(const std::string& title) { SDL_SetWindowTitle(window_, title.c_str()); }
void Window::start_text_input() { SDL_StartTextInput(window_); }

void Window::ask_for_file() {
  using Share = std::shared_ptr<Dialog>;
  const auto on_answer = [](void* given, const char* const* files, int /*filter*/) {
    const std::unique_ptr<Share> share(static_cast<Share*>(given));
    Dialog& dialog = **share;
    const std::scoped_lock lock(dialog.mutex);
    if (files == nullptr) {
      dialog.chosen.failure = SDL_GetError();
    } else if (files[0] != nullptr) {
      dialog.chosen.path = files[0];
    }
  };
  SDL_ShowOpenFileDialog(on_answer, std::make_unique<Share>(dialog_).release(), window_, nullptr, 0, nullptr, false);
}

Window::Chosen Window::take_chosen_file() {
  const std::scoped_lock lock(dialog_->mutex);
  return std::exchange(dialog_->chosen, {});
}

}  // namespace gg
