#pragma once

#include "greengames/view/outfit/outfit_stage.hpp"
#include "greengames/workshop/internal/preview.hpp"

namespace gg::workshop {

/// What the user has picked for a description. It outlasts a reload.
struct Picks {
  fo3d::Layers layers;
  std::optional<fo3d::AnimationKey> animation;
  float look_degrees = 0;
  float move_degrees = 0;
  float move_speed = 0;
  bool playing = true;

  /// As `fo3d::parse_layers` takes them.
  [[nodiscard]] std::string layers_text() const;
};

/// A live `.fo3d` character with pickers for its layers and animations. Composing may throw a `Refusal`.
class OutfitPreview : public Preview {
 public:
  OutfitPreview(const std::shared_ptr<const fo3d::Character>& character, Picks& picks, view::Textures& textures);

  void draw_controls() override;
  void add_to(view::RenderScene& scene, float seconds_passed) override;
  [[nodiscard]] std::vector<Bone> bones() const override;
  [[nodiscard]] Box box() const override { return box_; }

 private:
  [[nodiscard]] bool pick_layers();
  [[nodiscard]] bool pick_animation();
  void pick_directions();
  void list_hidden() const;
  void apply_picks();

  fo3d::Instance instance_;
  Picks& picks_;
  view::Textures& textures_;
  view::OutfitStage stage_;
  std::vector<fo3d::Choice> choices_;
  std::vector<fo3d::AnimationKey> animations_;
  bool picks_applied_ = false;
  Box box_;
};

}  // namespace gg::workshop
