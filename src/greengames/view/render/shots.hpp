#pragma once

#include <optional>
#include <string>

#include "greengames/view/render/studio.hpp"

/// Well-framed pictures of models.
namespace gg::view {

struct Shot {
  media::Size size{800, 600};
  std::optional<float> yaw;  ///< See `Camera`. Each kind of picture has its own default.
  std::optional<float> pitch;
  std::optional<vec3> background;  ///< Linear. A game's default is its sky.
  bool shadows = true;
  std::string caption;

  /// `camera`, with the angles that this sets.
  [[nodiscard]] Camera turned(Camera camera) const;
};

/// An empty scene that frames `points`.
[[nodiscard]] RenderScene portrait(const Studio& studio, std::span<const vec3> points, const Shot& shot);

/// The clip that a user means: by its name, its name in the source, or its id. Throws GB902, naming `file`.
[[nodiscard]] int clip_named(const Model& model, std::string_view name, const std::string& file);

/// At a time in a clip, or at rest for `none`.
[[nodiscard]] media::Bitmap shoot_model(Studio& studio, Model model, int clip, float seconds, const Shot& shot);

/// A strip of frames for each of `clips`, played on the spot. `shot.size` is that of one frame.
[[nodiscard]] media::Bitmap shoot_clips(Studio& studio, Model model, std::span<const int> clips, const Shot& shot);

}  // namespace gg::view
