#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "greengames/platform/opengl/context.hpp"
#include "greengames/view/render/limits.hpp"
#include "greengames/view/render/renderer.hpp"

namespace gg::view {

/// Writes a caption from `corner` of a target. The renderer has no font: `imgui_captions` of the player is one of
/// these.
using CaptionWriter = std::function<void(const Target& target, std::string_view text, vec2 corner, float font_size)>;

/// Draws scenes into bitmaps, with no display. Making one throws GB900 where there is no OpenGL.
class Studio {
 public:
  /// Without `write_caption`, captions are left out.
  explicit Studio(const Host& host = {}, CaptionWriter write_caption = {},
                  OffscreenContext::Api api = OffscreenContext::Api::desktop)
      : context_(api), renderer_(host), write_caption_(std::move(write_caption)) {}

  [[nodiscard]] Textures& textures() { return renderer_.textures(); }

  /// The part of a picture that its caption leaves free.
  [[nodiscard]] Rect area_under(std::string_view caption, media::Size size) const;
  /// The scene fills `area_under` the caption. `draw_over` may add to the picture.
  [[nodiscard]] media::Bitmap shoot(const RenderScene& scene, media::Size size, std::string_view caption = {},
                                    const std::function<void(const Target&)>& draw_over = {});

 private:
  OffscreenContext context_;
  Renderer renderer_;
  std::optional<Target> target_;
  CaptionWriter write_caption_;
};

/// The size of `count` pictures laid out by `tile`. Throws GB901 past `largest_picture`.
media::Size tiled_size(media::Size each, std::size_t count, int columns, int gap);

/// Lays pictures of one size out in rows, `gap` white pixels apart.
[[nodiscard]] media::Bitmap tile(std::span<const media::Bitmap> pictures, int columns, int gap);

}  // namespace gg::view
