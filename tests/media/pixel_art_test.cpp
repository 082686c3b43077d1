#include "greengames/media/image/pixel_art.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace gg::media {
namespace {

Bitmap painted(int side, const std::function<int(int x, int y)>& red) {
  Bitmap bitmap(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) bitmap.at(x, y)[0] = red(x, y), bitmap.at(x, y)[3] = 255;
  }
  return bitmap;
}

int speckle(int x, int y) { return static_cast<int>(hash_bytes(bytes_of(std::array{x, y})) % 5 * 50); }

Bitmap enlarged_speckles(int drawn, int times) {
  return painted(drawn * times, [&](int x, int y) { return speckle(x / times, y / times); });
}

TEST(PixelArt, IsToldFromSmoothImages) {
  EXPECT_TRUE(is_pixel_art(painted(16, speckle)));
  EXPECT_TRUE(is_pixel_art(painted(300, speckle)));
  EXPECT_TRUE(is_pixel_art(enlarged_speckles(16, 20)));
  EXPECT_FALSE(is_pixel_art(painted(16, [](int x, int) { return 16 * x; })));
  EXPECT_FALSE(is_pixel_art(painted(64, [](int x, int y) { return (x + y) / 5; })));
  EXPECT_FALSE(is_pixel_art(
      painted(64, [](int x, int y) { return std::clamp(160 * (20 - std::hypot(x - 32, y - 32)), 0., 255.); })));
  EXPECT_FALSE(is_pixel_art(painted(512, [](int x, int) { return x % 128 == 1 ? 255 : 0; }))) << "thin lines";
}

TEST(PixelArt, OnlySmallImagesNeedSharpPixels) {
  EXPECT_TRUE(needs_sharp_pixels(encode_png(painted(16, speckle))));
  EXPECT_FALSE(needs_sharp_pixels(encode_png(painted(300, speckle))));
}

TEST(PixelArt, ShrinksByWholePixelsAndMixesNoColours) {
  EXPECT_EQ(shrink_pixel_art(enlarged_speckles(24, 10), 100), enlarged_speckles(24, 4));
  const Bitmap thinned = shrink_pixel_art(painted(150, speckle), 100);
  EXPECT_EQ(thinned.width, 100);
  for (std::size_t at = 0; at < thinned.rgba.size(); at += 4) ASSERT_EQ(thinned.rgba[at] % 50, 0);
}

}  // namespace
}  // namespace gg::media
