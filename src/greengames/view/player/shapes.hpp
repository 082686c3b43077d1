#pragma once

#include "greengames/game/scene.hpp"
#include "greengames/model/model.hpp"

namespace gg::view {

/// A piece's shape, filling the unit cube around the origin. A texture covers each face once, upright.
/// A sheet lies in the XY plane and faces +Z; a ramp rises towards +Z. Not for `Shape::model`.
[[nodiscard]] Primitive shape_primitive(game::Shape shape);

/// A model that draws one primitive.
[[nodiscard]] Model model_with(Primitive primitive, const Material& material);

/// What stands in for a character without a model: a white capsule of the avatar's size, with a visor in front.
[[nodiscard]] Model plain_character();

/// In linear light.
[[nodiscard]] vec3 to_linear(game::Color color);

}  // namespace gg::view
