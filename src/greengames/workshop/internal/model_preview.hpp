#pragma once

#include "greengames/view/render/figure.hpp"
#include "greengames/workshop/internal/preview.hpp"

namespace gg::workshop {

/// Which clip plays, and where it is. The source and its result share one, so that they can be compared.
struct Transport {
  std::optional<std::string> clip;  ///< By its name in the source. Empty for the rest pose.
  float seconds = 0;
  float speed = 1;
  bool playing = true;
};

/// A model with a list of its clips and a timeline.
class ModelPreview : public Preview {
 public:
  ModelPreview(Model model, Transport& transport, view::Textures& textures);

  void draw_controls() override;
  void add_to(view::RenderScene& scene, float seconds_passed) override;
  [[nodiscard]] std::vector<Bone> bones() const override;
  [[nodiscard]] Box box() const override { return box_; }

 private:
  [[nodiscard]] int chosen_clip() const;

  view::Figure figure_;
  Transport& transport_;
  Box box_;
  std::vector<std::string> keys_;  ///< For each clip, what `Transport::clip` calls it.
};

}  // namespace gg::workshop
