#pragma once

#include <optional>

#include "greengames/view/render/studio.hpp"
#include "support/environment.hpp"

namespace gg::test {

/// sRGB, from 0 to 255.
using Rgb = glm::ivec3;

inline constexpr media::Size small_picture{64, 64};

/// A test that draws. It skips where there is no OpenGL.
class Drawing : public testing::Test {
 protected:
  void SetUp() override;

  /// A scene on black without shadows, whose camera looks along -Z at the square from -1 to 1, in near parallel view.
  [[nodiscard]] static view::RenderScene front_view();
  /// The model in `scene`, at rest or at a time in a clip.
  [[nodiscard]] media::Bitmap draw(Model model, view::RenderScene scene = front_view(), int clip = none,
                                   float seconds = 0);

  std::optional<view::Studio> studio;
};

/// The pixel at a point of that square.
[[nodiscard]] Rgb color_at(const media::Bitmap& picture, float x, float y);
[[nodiscard]] testing::AssertionResult is_near(Rgb actual, Rgb expected, int tolerance = 3);
/// The share of pixels in which a channel differs by more than `tolerance`.
[[nodiscard]] float share_differing(const media::Bitmap& a, const media::Bitmap& b, int tolerance = 12);
/// The box, within that square, around the pixels that are not black.
[[nodiscard]] Box drawn_box(const media::Bitmap& picture);

/// A PNG with these RGBA pixels, row by row.
[[nodiscard]] Bytes png_of(int width, const std::vector<glm::ivec4>& pixels);

}  // namespace gg::test
