#pragma once

#include <map>

#include "greengames/model/model.hpp"
#include "greengames/model/triangle_tree.hpp"
#include "greengames/view/render/camera.hpp"
#include "greengames/world/world.hpp"

namespace gg::view {

/// Whether a camera keeps in front of it. One that dodged every coin would be worse than one that does not.
[[nodiscard]] bool blocks_view(const world::Piece& piece);

/// Finds what stands between a camera and its target, by the triangles that are drawn at rest.
class Obstacles {
 public:
  using ModelOf = std::function<const Model&(const game::ModelAsset&)>;

  Obstacles(ModelOf model_of, Host host) : model_of_(std::move(model_of)), host_(std::move(host)) {}

  /// See `GameStage::clear_distance`.
  [[nodiscard]] float clear_distance(const Camera& camera, const world::World& world, float fraction,
                                     world::Handle followed);

 private:
  struct Surface {
    std::vector<vec3> corners;
    std::optional<TriangleTree> tree;  ///< Of those, where there are any.
  };

  const Surface& surface_of(game::Shape shape, const game::ModelAsset* asset);

  ModelOf model_of_;
  Host host_;
  std::map<std::pair<game::Shape, const game::ModelAsset*>, Surface> surfaces_;
};

}  // namespace gg::view
