// The page makes the context. There is no `OffscreenContext`.
#include "greengames/platform/opengl/context.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/platform/opengl/gl.hpp"
#include "greengames/platform/web/outside.hpp"

namespace gg {

void refuse_opengl(const std::string& cause) {
  throw Refusal(Code::no_opengl, {}, "WebGL 2 is not available: " + cause,
                "update the browser, or turn its graphics acceleration on");
}

bool is_desktop_gl() { return false; }

bool has_anisotropic_filtering() { return web::holds("hasAnisotropy"); }

bool is_software_gl() { return web::holds("isSoftware"); }

}  // namespace gg
