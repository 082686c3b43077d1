#include "greengames/model/fold.hpp"

#include <glm/gtc/quaternion.hpp>

namespace gg {

Transform folded(const Transform& outer, const Transform& inner) {
  return {outer.rotation * (inner.translation * outer.scale.x) + outer.translation, outer.rotation * inner.rotation,
          inner.scale * outer.scale.x};
}

void fold_into(Track& track, const Transform& outer) {
  if (outer == Transform()) return;
  for (std::size_t i = 0; i < track.values.size(); ++i) {
    vec4& value = track.values[i];
    const vec3 scaled = vec3(value) * outer.scale.x;
    const bool is_tangent = track.interpolation == Interpolation::cubic && i % 3 != 1;
    if (track.property == Property::rotation) {
      value = to_key(outer.rotation * to_quat(value));
    } else if (track.property == Property::scale) {
      value = {scaled, 0};
    } else {
      value = {outer.rotation * scaled + (is_tangent ? vec3(0) : outer.translation), 0};
    }
  }
}

}  // namespace gg
