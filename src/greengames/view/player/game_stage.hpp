#pragma once

#include <memory>

#include "greengames/view/render/shots.hpp"
#include "greengames/world/world.hpp"

namespace gg::view {

/// Draws a match. It only reads the world, so nothing here can change the game.
class GameStage {
 public:
  /// The game is valid. It and `textures` outlive the stage.
  GameStage(const game::Game& game, Textures& textures);
  ~GameStage();

  /// Loads every model now, rather than when it is first drawn.
  void preload();

  /// Replaces what `scene` holds with the world, `fraction` of the way from the tick before to the present one.
  /// The scene's camera is already set.
  void arrange(RenderScene& scene, const world::World& world, float fraction);

  /// How far `camera` can be from its target, up to its distance, with nothing large drawn in between or close to its
  /// eye. `followed` is not in the way.
  [[nodiscard]] float clear_distance(const Camera& camera, const world::World& world, float fraction,
                                     world::Handle followed);

 private:
  class Contents;
  std::unique_ptr<Contents> contents_;
};

/// The whole scene, or with `follow` what the player sees, with the game's interface.
[[nodiscard]] media::Bitmap shoot_game(Studio& studio, const world::World& world, bool follow, const Shot& shot);

}  // namespace gg::view
