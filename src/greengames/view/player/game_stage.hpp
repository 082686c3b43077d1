#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "greengames/anim/player.hpp"
#include "greengames/view/render/figure.hpp"
#include "greengames/view/render/shots.hpp"
#include "greengames/world/world.hpp"

namespace gg::view {

/// Draws a match. It only reads the world, so nothing here can change the game.
class GameStage {
 public:
  /// The game is valid. It and `textures` outlive the stage.
  GameStage(const game::Game& game, Textures& textures);

  /// Loads every model now, rather than when it is first drawn.
  void preload();

  /// Replaces what `scene` holds with the world, `fraction` of the way from the tick before to the present one.
  /// The scene's camera is already set.
  void arrange(RenderScene& scene, const world::World& world, float fraction);

 private:
  /// A model as pieces draw it, or as characters do.
  struct Puppet {
    Puppet(Model model, Textures& textures);

    Figure figure;
    Box rest;
    std::vector<Box> clip_boxes;
    Box reach;  ///< Of any mix of clips.
  };

  /// Follows one piece's or character's clips, so that a fade which is interrupted does not jump.
  struct Motion {
    const Puppet* puppet = nullptr;
    std::optional<anim::Player> player;
    world::ClipRun run;
    double tick = 0;  ///< That `player` has reached.
    std::uint64_t frame = 0;
  };

  Puppet& puppet(const game::ModelAsset& asset, bool on_the_spot);
  const GpuModel& shape(const game::Piece& piece);
  Item& add_puppet(RenderScene& scene, Puppet& puppet, world::Handle handle, const world::Animation& clips,
                   double tick);
  void add_piece(RenderScene& scene, const world::Piece& piece, double tick, float fraction);
  void add_character(RenderScene& scene, const world::Character& character, double tick, float fraction);

  const game::Game& game_;
  Textures& textures_;
  std::vector<std::pair<GpuModel, Box>> terrain_;
  GpuModel plain_character_;
  std::map<std::pair<const game::ModelAsset*, bool>, Puppet> puppets_;
  /// By shape and whether the texture is a sheet's picture, which does not repeat; then by texture.
  std::map<std::pair<game::Shape, bool>, game::ById<GpuModel>> shapes_;
  std::unordered_map<world::Handle, Motion> motions_;
  std::uint64_t frame_ = 0;
};

/// The whole scene, or with `follow` what the player sees.
[[nodiscard]] media::Bitmap shoot_game(Studio& studio, const world::World& world, bool follow, const Shot& shot);

}  // namespace gg::view
