#pragma once

#include <optional>
#include <vector>

#include "greengames/anim/animation.hpp"
#include "greengames/anim/skinning.hpp"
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

  /// Adds the model in a pose. The caller places and bounds the item, which is valid until the next is added.
  Item& add_to(RenderScene& scene, const anim::Pose& pose);
  /// Adds the model at a time in a clip, or at rest for `none`, where its file puts it and with no culling.
  void add_to(RenderScene& scene, int clip, float seconds);

  /// Every vertex as it is drawn then.
  [[nodiscard]] std::vector<vec3> points(int clip, float seconds) const;

 private:
  Model model_;
  anim::Rig rig_;
  std::vector<std::optional<anim::Animation>> animations_;
  std::vector<anim::Binding> bindings_;  ///< The palette, in order.
  std::size_t palette_size_ = 0;
  std::optional<GpuModel> gpu_;
  std::vector<anim::Affine> world_;
};

/// Makes each clip play on the spot, by hanging the model from a new root that undoes the clip's horizontal travel.
void cancel_travel(Model& model);

/// Bounds that no view culls.
inline const Box everywhere{vec3(-1e15F), vec3(1e15F)};

}  // namespace gg::view
