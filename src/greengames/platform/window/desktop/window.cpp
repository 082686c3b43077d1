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

/// The system answers on any thread, perhaps after the window has closed, so each dialog shares this.
struct Dialog {
  std::mutex mutex;
  Window::Chosen chosen;
};

}  // namespace

struct Window::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (context != nullptr) SDL_GL_DestroyContext(context);
    if (window != nullptr) SDL_DestroyWindow(window);
    SDL_QuitSubSystem(subsystems);
  }

  SDL_InitFlags subsystems = 0;
  SDL_Window* window = nullptr;
  SDL_GLContext context = nullptr;
  std::uint64_t frame_start = 0;  ///< Nanoseconds.
  std::shared_ptr<Dialog> dialog = std::make_shared<Dialog>();
};

Window::Window(const std::string& title, const WindowOptions& options) : state_(std::make_unique<State>()) {
  if (!start_subsystem(SDL_INIT_VIDEO)) {
    throw Refusal(Code::no_display, {}, std::string("cannot open a window: ") + SDL_GetError(),
                  "run it on a desktop, where DISPLAY or WAYLAND_DISPLAY is set; pictures and simulations need none");
  }
  state_->subsystems = SDL_INIT_VIDEO | (start_subsystem(SDL_INIT_GAMEPAD) ? SDL_INIT_GAMEPAD : 0);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const SDL_WindowFlags flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                (options.fullscreen ? SDL_WINDOW_FULLSCREEN : 0);
  state_->window = SDL_CreateWindow(title.c_str(), options.width, options.height, flags);
  if (state_->window != nullptr) state_->context = SDL_GL_CreateContext(state_->window);
  if (state_->context == nullptr) refuse_opengl(SDL_GetError());
  SDL_GL_SetSwapInterval(1);
}

Window::~Window() = default;

float Window::wait_for_frame() {
  const std::uint64_t due = state_->frame_start + shortest_frame(state_->window);
  if (const std::uint64_t now = SDL_GetTicksNS(); now < due) SDL_DelayNS(due - now);
  const std::uint64_t before = std::exchange(state_->frame_start, SDL_GetTicksNS());
  return before == 0 ? 0 : (state_->frame_start - before) * 1e-9F;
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
      SDL_SetWindowFullscreen(state_->window, (SDL_GetWindowFlags(state_->window) & SDL_WINDOW_FULLSCREEN) == 0);
    }
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) SDL_OpenGamepad(event.gdevice.which);
    if (event.type == SDL_EVENT_GAMEPAD_REMOVED) SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
    events_.push_back(event);
  }
  return true;
}

void Window::present() { SDL_GL_SwapWindow(state_->window); }

std::pair<int, int> Window::pixels() const {
  int width = 0, height = 0;
  SDL_GetWindowSizeInPixels(state_->window, &width, &height);
  return {std::max(width, 1), std::max(height, 1)};
}

float Window::pixel_density() const { return SDL_GetWindowPixelDensity(state_->window); }
float Window::display_scale() const { return std::max(SDL_GetWindowDisplayScale(state_->window), 1.F); }
void Window::set_title(const std::string& title) { SDL_SetWindowTitle(state_->window, title.c_str()); }
void Window::start_text_input() { SDL_StartTextInput(state_->window); }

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
  SDL_ShowOpenFileDialog(on_answer, std::make_unique<Share>(state_->dialog).release(), state_->window, nullptr, 0,
                         nullptr, false);
}

Window::Chosen Window::take_chosen_file() {
  const std::scoped_lock lock(state_->dialog->mutex);
  return std::exchange(state_->dialog->chosen, {});
}

}  // namespace gg
