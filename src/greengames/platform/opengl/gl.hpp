#pragma once

// OpenGL's own declarations. Use only what OpenGL 3.3, OpenGL ES 3.0 and WebGL 2 share.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
// After it:
#include <GLES2/gl2ext.h>
#else
#include <epoxy/gl.h>
#endif

namespace gg {

/// Whether the current context is of OpenGL, and not of OpenGL ES or WebGL.
[[nodiscard]] bool is_desktop_gl();

[[nodiscard]] bool has_anisotropic_filtering();

}  // namespace gg
