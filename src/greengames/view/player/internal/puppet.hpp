#pragma once

#include <map>
#include <optional>
#include <vector>

#include "greengames/anim/player.hpp"
#include "greengames/game/wardrobe.hpp"
#include "greengames/view/render/figure.hpp"
#include "greengames/world/presentation.hpp"

namespace gg::view {

/// A game's model, as pieces draw it or as characters do.
struct Puppet {
  Puppet(Model model, Textures& textures);

  /// The first with that name, or `none`.
  [[nodiscard]] int node_named(std::string_view name) const;

  Figure figure;
  Box rest;
  std::vector<Box> clip_boxes;
  Box reach;                       ///< Of any mix of clips.
  std::vector<float> rest_scales;  ///< Of each node, in the model's space.
  std::map<std::string_view, int> named_nodes;
};

/// Follows one sequence of clips, so that a fade which is interrupted does not jump.
class ClipTrack {
 public:
  /// `tick` may lie between two ticks, and never falls.
  anim::Player& follow(Puppet& puppet, const world::Animation& clips, double tick);

 private:
  std::optional<anim::Player> player_;
  world::ClipRun run_;
  double tick_ = 0;  ///< That `player_` has reached.
};

/// One piece or character that draws a puppet, from frame to frame.
class Performer {
 public:
  explicit Performer(Puppet& puppet) : puppet_(&puppet) {}

  [[nodiscard]] const Puppet& puppet() const { return *puppet_; }

  void play(const world::Animation& clips, double tick);
  /// After `play`: lays a second sequence over it, from a bone down.
  void lay_over(const world::Animation& layer, const std::string& bone, double tick);
  /// Hides these nodes and all below them, and shows the rest.
  void hide(const std::vector<std::string>& parts);
  /// Also hides the parts that an outfit of the puppet's wardrobe does without.
  void wear(const game::Wardrobe& wardrobe, const game::Outfit& outfit);
  /// How that outfit moves the whole model.
  [[nodiscard]] const mat4& stance() const { return stance_; }

  /// Adds it as it was last played. The caller places the item. Nothing here may change until the scene is drawn.
  Item& add_to(RenderScene& scene) const;
  /// Where an attachment is in that pose, in the model's space.
  [[nodiscard]] mat4 place_of(const world::Attachment& attachment);

 private:
  /// Makes `pose_` what is shown.
  anim::Pose& own_pose();
  void find_hidden_nodes();

  Puppet* puppet_;
  ClipTrack body_;
  anim::Player* playing_ = nullptr;  ///< That of `body_`.
  anim::Instance shown_;
  Box bounds_;
  std::optional<anim::Pose> pose_;
  std::vector<anim::Affine> world_;  ///< Of that pose. Empty until it is needed.

  struct Layer {
    anim::Pose pose;
    anim::Mask mask;
    std::string bone;
    ClipTrack track;
    world::Animation clips;  ///< The last that had a clip, which plays on while the layer fades out.
  };
  std::optional<Layer> layer_;

  std::vector<std::string> hidden_parts_;
  std::optional<game::Outfit> outfit_;
  std::vector<int> unworn_nodes_;
  mat4 stance_{1};
  std::vector<bool> hidden_nodes_;
};

}  // namespace gg::view
