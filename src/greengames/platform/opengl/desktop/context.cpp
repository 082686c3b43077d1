#include "greengames/platform/opengl/context.hpp"

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>
#include <span>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/platform/opengl/gl.hpp"

namespace gg {

void refuse_opengl(const std::string& cause) {
  throw Refusal(Code::no_opengl, {}, "OpenGL 3.3 is not available: " + cause,
                "install your graphics driver or Mesa, which needs no GPU (Debian and Ubuntu: apt install libegl-mesa0 "
                "libglx-mesa0 libgl1-mesa-dri; Fedora: dnf install mesa-libEGL mesa-libGL mesa-dri-drivers)");
}

bool is_desktop_gl() { return epoxy_is_desktop_gl(); }

bool has_anisotropic_filtering() { return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"); }

bool is_software_gl() {
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return renderer.contains("llvmpipe") || renderer.contains("softpipe");
}

OffscreenContext::OffscreenContext(Api api) : api_(api) {
  if (!epoxy_has_egl()) refuse_opengl("the EGL library is missing");
  const auto offers = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
  if (offers("EGL_MESA_platform_surfaceless") &&
      open(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) {
    return;
  }
  // NVIDIA's driver reaches a GPU without a display as a device.
  if (offers("EGL_EXT_platform_device") && offers("EGL_EXT_device_enumeration")) {
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
      if (open(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) return;
    }
  }
  refuse_opengl("no EGL driver can draw without a display");
}

bool OffscreenContext::open(void* display) {
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  constexpr std::array<EGLint, 3> embedded{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  constexpr std::array<EGLint, 7> desktop{
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  eglBindAPI(api_ == Api::desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
  context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                              api_ == Api::desktop ? desktop.data() : embedded.data());
  if (context_ == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    eglTerminate(display);
    return false;
  }
  display_ = display;
  return true;
}

OffscreenContext::~OffscreenContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace gg
