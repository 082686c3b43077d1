#pragma once

#include "greengames/media/image/image.hpp"
#include "greengames/view/render/gl_object.hpp"

namespace gg::view {

/// Pixels, from the top left.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] float aspect() const { return static_cast<float>(width) / static_cast<float>(height); }
};

/// An sRGB picture with a depth buffer, so that blending and edge smoothing happen in linear light.
class Target {
 public:
  /// `smooth` takes four samples a pixel. Throws GB901 for a size that the driver cannot hold.
  Target(int width, int height, bool smooth);

  [[nodiscard]] Rect area() const { return {0, 0, width_, height_}; }
  /// Sends what is drawn next to `part`, and nowhere else.
  void bind(Rect part) const;
  [[nodiscard]] media::Bitmap read() const;
  /// Copies the picture to the current context's window.
  void show() const;

 private:
  struct Surface {
    GlObject frame;
    GlObject color;
    GlObject depth;
  };

  [[nodiscard]] Surface make_surface(int samples) const;
  /// Binds the picture for reading, at one sample a pixel and with its bytes as they are.
  void resolve() const;

  int width_;
  int height_;
  Surface drawn_;
  Surface resolved_;  ///< Only where `drawn_` has several samples.
};

}  // namespace gg::view
