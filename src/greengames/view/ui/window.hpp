#pragma once

#include <SDL3/SDL_events.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "greengames/view/render/renderer.hpp"
#include "greengames/view/ui/overlay.hpp"

namespace gg::view {

struct WindowOptions {
  media::Size size{1280, 720};
  bool fullscreen = false;
  bool shadows = true;
};

/// A window in which scenes are drawn, with ImGui over them. Throws GB903 without a display and GB900 without OpenGL.
class Window {
 public:
  Window(const std::string& title, const WindowOptions& options);

  [[nodiscard]] SDL_Window* handle() const { return system_.window; }
  [[nodiscard]] Textures& textures() { return renderer_.textures(); }
  void set_title(const std::string& title);

  /// Takes the events that are waiting and starts a frame. False, with no frame started, once the user has quit.
  [[nodiscard]] bool begin_frame();
  /// Those of this frame. ImGui has seen them too. F11 and Ctrl+Q are already handled.
  [[nodiscard]] std::span<const SDL_Event> events() const { return events_; }
  /// Since the frame before, and at most a quarter of a second.
  [[nodiscard]] float seconds_passed() const { return seconds_passed_; }
  /// Draws the scene between margins, given in ImGui's units, then the interface, and shows them.
  void end_frame(const Scene& scene, float left_margin = 0, float right_margin = 0);

 private:
  /// SDL's part, which is made first and destroyed last.
  struct System {
    System(const std::string& title, const WindowOptions& options);
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    ~System();

    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
  };

  [[nodiscard]] bool take_events();

  System system_;
  Renderer renderer_;
  Overlay overlay_;
  std::optional<Target> target_;
  std::vector<SDL_Event> events_;
  std::uint64_t frame_start_ = 0;  ///< Nanoseconds.
  float seconds_passed_ = 0;
  float scale_ = 1;
};

}  // namespace gg::view
