#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "greengames/view/gl/context.hpp"
#include "greengames/view/render/renderer.hpp"
#include "greengames/view/ui/overlay.hpp"

namespace gg::view {

/// The longest side of a capture, in pixels.
inline constexpr int largest_picture = 8192;

/// Draws scenes into bitmaps, with no display. Making one throws GB900 where there is no OpenGL.
class Studio {
 public:
  [[nodiscard]] Textures& textures() { return renderer_.textures(); }

  /// The scene fills `area_under` the caption.
  [[nodiscard]] media::Bitmap shoot(const Scene& scene, media::Size size, std::string_view caption = {});

 private:
  OffscreenContext context_;
  Renderer renderer_;
  std::optional<Target> target_;
  std::optional<Overlay> overlay_;
};

/// The part of a picture that its caption leaves free.
[[nodiscard]] Rect area_under(std::string_view caption, media::Size size);

/// The size of `count` pictures laid out by `tile`. Throws GB901 past `largest_picture`.
media::Size tiled_size(media::Size each, std::size_t count, int columns, int gap);

/// Lays pictures of one size out in rows, `gap` white pixels apart.
[[nodiscard]] media::Bitmap tile(std::span<const media::Bitmap> pictures, int columns, int gap);

}  // namespace gg::view
