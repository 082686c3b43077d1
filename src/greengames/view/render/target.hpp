#pragma once

#include "greengames/media/image/image.hpp"
#include "greengames/view/render/shaders.hpp"

namespace gg::view {

/// Pixels, from the top left.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
};

/// A picture. Scenes are blended and smoothed in linear light, and an interface goes over them in sRGB.
class Target {
 public:
  /// `smooth` takes four samples a pixel. Throws GB901 for a size that the driver cannot hold.
  Target(int width, int height, bool smooth);

  [[nodiscard]] Rect area() const { return {0, 0, width_, height_}; }
  /// Sends the linear colours and the depths that are drawn next to `part`, and nowhere else.
  void bind(Rect part) const;
  /// Sends the sRGB colours that are drawn next over the whole picture. They last until the next `bind`.
  void bind_finished() const;
  [[nodiscard]] media::Bitmap read() const;
  /// For a scene without a background. Colours are not multiplied by alpha.
  [[nodiscard]] media::Bitmap read_with_alpha() const;
  /// Copies the picture to the current context's window.
  void show() const;

 private:
  struct Surface {
    GlObject frame;
    GlObject color;
  };

  /// It is left bound.
  [[nodiscard]] Surface texture_surface(unsigned format) const;
  void attach(const GlObject& buffer, unsigned format, int samples, unsigned attachment) const;
  void check_bound() const;
  [[nodiscard]] media::Bitmap read_bound() const;

  int width_;
  int height_;
  Surface finished_;
  Surface linear_;
  Surface sampled_;  ///< Only with several samples: drawn to in place of `linear_`.
  GlObject depth_{GlKind::renderbuffer};
  Program encoder_ = make_encoding_program();
  GlObject empty_array_{GlKind::vertex_array};
  mutable bool is_finished_ = false;  ///< Whether `finished_` holds what was last drawn.
};

}  // namespace gg::view
