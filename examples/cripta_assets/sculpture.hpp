#pragma once

#include <string>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::cripta {

enum class Stuff : std::uint8_t { masonry, stone, steel, iron, gold, wood, cloth, bone, shadow, flame, skin };

// Shapes around the origin.
[[nodiscard]] Primitive block(vec3 size);
[[nodiscard]] Primitive pillow(vec3 size, float radius);
[[nodiscard]] Primitive sphere(float radius);
[[nodiscard]] Primitive rod(float radius, float height);
/// Turned about Y. `outline` is (radius, height) pairs from the bottom up.
[[nodiscard]] Primitive turned(const std::vector<vec2>& outline);
/// By degrees about X, Y and then Z.
[[nodiscard]] Primitive tilted(Primitive shape, vec3 degrees);

/// Builds a model from shapes.
class Sculpture {
 public:
  /// `bones` has any nodes and skin that the parts are bound to.
  explicit Sculpture(Model bones = {});

  /// Starts the node that later shapes go into. Their places are from `pivot`.
  void begin_part(const std::string& name, vec3 pivot = vec3(0));
  void add(Primitive shape, Stuff stuff, vec3 at, int bone = none);
  /// Also adds its mirror image across X, which a limb's counterpart carries.
  void add_pair(Primitive shape, Stuff stuff, vec3 at, int bone = none);

  Model model;
};

}  // namespace gg::cripta
