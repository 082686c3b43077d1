#pragma once

#include "greengames/fbx/internal/scene/scene.hpp"

namespace gg::fbx {

/// Gives `model`, whose first nodes are the scene's and have their motion, its cameras, and with `lights` its lights.
/// They look down another axis than glTF's, so each one's node is turned, or gets a child that is.
void add_optics(const ObjectGraph& document, const NodeTree& scene, bool lights, Model& model);

}  // namespace gg::fbx
