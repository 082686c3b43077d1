#pragma once

#include "greengames/fbx/internal/scene/scene.hpp"
#include "greengames/fbx/read.hpp"

namespace gg::fbx {

/// Gives `model`, whose nodes are the scene's, its meshes, skins, materials and images.
void add_meshes(const ObjectGraph& document, const NodeTree& scene, const ReadOptions& options, Model& model,
                Diagnostics& log, const Host& host);

}  // namespace gg::fbx
