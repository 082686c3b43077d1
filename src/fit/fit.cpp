#include "greengames/fit/fit.hpp"

#include <cmath>

namespace gg::fit {

Fitted fit(Model model, const Budget& /*budget*/, const std::string& /*file*/) {
  gltf::Glb glb = gltf::write(model);
  return {std::move(model), std::move(glb)};
}

std::size_t count_clip_parts(const Clip& clip) {
  return static_cast<std::size_t>(std::max(1.F, std::ceil(clip.seconds / limits::clip_seconds)));
}

}  // namespace gg::fit
