#pragma once

#include <string>

namespace gg {

/// Throws GB900, which says what to install.
[[noreturn]] void refuse_opengl(const std::string& cause);

/// Whether the current context draws on the CPU, where costly smoothing is better left out.
[[nodiscard]] bool is_software_gl();

/// An OpenGL 3.3 context that needs no display, current on this thread while it lives. Throws GB900.
/// Everything that holds OpenGL objects is made after a context, and destroyed before it.
class OffscreenContext {
 public:
  enum class Api : bool { desktop, embedded };

  /// `Api::embedded` asks for OpenGL ES 3.0 instead.
  explicit OffscreenContext(Api api = Api::desktop);
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;
  ~OffscreenContext();

 private:
  bool open(void* display);

  Api api_;
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace gg
