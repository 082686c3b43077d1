#pragma once

#include <vector>

#include "greengames/view/render/scene.hpp"

namespace gg::workshop {

/// A bone, from its parent's place to its own. A root has both ends together.
using Bone = std::pair<vec3, vec3>;

/// Something that stands in the workshop's viewport.
class Preview {
 public:
  virtual ~Preview() = default;

  /// Draws its part of the left panel.
  virtual void draw_controls() = 0;
  /// Moves its time on, and adds it to the scene.
  virtual void add_to(view::RenderScene& scene, float seconds_passed) = 0;
  /// As it was last added.
  [[nodiscard]] virtual std::vector<Bone> bones() const = 0;
  /// At rest.
  [[nodiscard]] virtual Box box() const = 0;
};

}  // namespace gg::workshop
