#pragma once

#include <SDL3/SDL_events.h>

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace gg {

struct WindowOptions {
  int width = 1280;
  int height = 720;
  bool fullscreen = false;
};

/// A window with an OpenGL 3.3 context, current on this thread while it lives. Throws GB903 without a display and GB900
/// without OpenGL. SDL's hints, such as the video driver, are the application's to set first.
/// In a browser it is the page's canvas, and has only what a game needs: events, its size, and `present`.
class Window {
 public:
  Window(const std::string& title, const WindowOptions& options);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Sleeps until the display can take another frame, and returns the seconds since the last call. A program whose
  /// frames are timed for it, as in a browser, has no need of it.
  [[nodiscard]] float wait_for_frame();
  /// Gathers `events`. It handles F11 and gamepads that come and go. False once the user has quit, as with Ctrl+Q.
  [[nodiscard]] bool take_events();
  [[nodiscard]] std::span<const SDL_Event> events() const { return events_; }
  /// Shows what has been drawn.
  void present();

  /// Width and height, each at least one.
  [[nodiscard]] std::pair<int, int> pixels() const;
  /// Pixels to one unit of an event's coordinates.
  [[nodiscard]] float pixel_density() const;
  /// How much larger than usual the user wants things drawn, in pixels.
  [[nodiscard]] float display_scale() const;
  void set_title(const std::string& title);
  void start_text_input();

  /// Both are empty until a dialog has answered, and after one that was dismissed.
  struct Chosen {
    std::string path;
    std::string failure;
  };
  /// Opens the system's file dialog, and returns at once.
  void ask_for_file();
  /// Gives each answer once.
  [[nodiscard]] Chosen take_chosen_file();

 private:
  struct State;

  std::unique_ptr<State> state_;
  std::vector<SDL_Event> events_;
};

}  // namespace gg
