#pragma once

#include <optional>
#include <vector>

#include "greengames/anim/crowd.hpp"
#include "greengames/view/render/gpu_model.hpp"
#include "greengames/view/render/scene.hpp"

namespace gg::view {

/// A model that is ready to be posed and drawn, any number of times in a scene.
class Figure {
 public:
  Figure(Model model, Textures& textures);
  Figure(const Figure&) = delete;
  Figure& operator=(const Figure&) = delete;

  /// Without its images.
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const anim::Rig& rig() const { return rig_; }
  /// Null for `none`. A clip is packed when first asked for; different clips may be asked for side by side.
  [[nodiscard]] const anim::Animation* animation(int clip);

  /// Adds one of a crowd. The caller places and bounds the item, which is valid until the next is added.
  Item& add_to(RenderScene& scene, const anim::Instance& instance);
  /// Poses all that were added since the last call, together. Call it before the scene is drawn.
  void pose_crowd(RenderScene& scene);
  /// Adds the model at a time in a clip, or at rest for `none`, where its file puts it and with no culling.
  void add_to(RenderScene& scene, int clip, float seconds);

  /// Every vertex as it is drawn then.
  [[nodiscard]] std::vector<vec3> points(int clip, float seconds) const;

 private:
  struct Palette;
  [[nodiscard]] static Palette plan_palette(Model& model);
  Figure(const Palette& palette, Model& model, Textures& textures);

  Model model_;
  anim::Rig rig_;
  std::vector<std::optional<anim::Animation>> animations_;
  std::size_t palette_size_ = 0;
  std::optional<anim::Crowd> crowd_;  ///< Where anything moves.
  std::vector<anim::Instance> waiting_;
  std::vector<std::size_t> waiting_items_;
  GpuModel gpu_;
};

/// Makes each clip play on the spot, by hanging the model from a new root that undoes the clip's horizontal travel.
void cancel_travel(Model& model);

/// Bounds that no view culls.
inline const Box everywhere{vec3(-1e15F), vec3(1e15F)};

}  // namespace gg::view
