#pragma once

#include "greengames/core/host.hpp"
#include "greengames/fbx/internal/scene/scene.hpp"

namespace gg::fbx {

/// Gives `model`, whose nodes are the scene's, their rest transforms and a clip for each take; with `tracks` false the
/// clips are empty. A node that shears, at rest or in a clip, gets a helper above it, at the end of the list.
void add_motion(const ObjectGraph& document, const NodeTree& scene, bool tracks, Model& model, const Host& host);

}  // namespace gg::fbx
