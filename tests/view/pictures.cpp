#include "pictures.hpp"

#include <glm/trigonometric.hpp>

#include "greengames/view/player/overlay.hpp"
#include "greengames/view/render/figure.hpp"
#include "support/host.hpp"

namespace gg::test {
namespace {

Rgb stored_pixel(const media::Bitmap& picture, int x, int y) {
  const std::uint8_t* at = picture.at(x, y);
  return {at[0], at[1], at[2]};
}

int difference(Rgb a, Rgb b) { return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}); }

}  // namespace

void Drawing::SetUp() {
  const Diagnostic fault = refusal_of([&] { studio.emplace(host(), view::imgui_captions()); });
  if (!studio) GTEST_SKIP() << fault.message << "; run scripts/system-packages";
}

view::RenderScene Drawing::front_view() {
  constexpr float distance = 100;
  return {.camera = {.distance = distance, .field_of_view = 2 * glm::degrees(std::atan(1 / distance))},
          .background = vec3(0)};
}

media::Bitmap Drawing::draw(Model model, view::RenderScene scene, int clip, float seconds) {
  view::Figure figure(std::move(model), studio->textures());
  figure.add_to(scene, clip, seconds);
  return studio->shoot(scene, small_picture);
}

Rgb color_at(const media::Bitmap& picture, float x, float y) {
  return stored_pixel(picture, (1 + x) / 2 * picture.width, (1 - y) / 2 * picture.height);
}

testing::AssertionResult is_near(Rgb actual, Rgb expected, int tolerance) {
  return testing::AssertionResult(difference(actual, expected) <= tolerance)
         << "the colour is " << actual.r << ", " << actual.g << ", " << actual.b;
}

float share_differing(const media::Bitmap& a, const media::Bitmap& b, int tolerance) {
  float differing = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x)
      differing += difference(stored_pixel(a, x, y), stored_pixel(b, x, y)) > tolerance ? 1 : 0;
  }
  return differing / (a.width * a.height);
}

Box drawn_box(const media::Bitmap& picture) {
  Box box;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (stored_pixel(picture, x, y) == Rgb(0)) continue;
      box.add({(x + 0.5F) / picture.width * 2 - 1, 1 - (y + 0.5F) / picture.height * 2, 0});
    }
  }
  return box;
}

Bytes png_of(int width, const std::vector<glm::ivec4>& pixels) {
  media::Bitmap bitmap(width, std::ssize(pixels) / width);
  for (std::size_t i = 0; i < bitmap.rgba.size(); ++i) bitmap.rgba[i] = pixels[i / 4][i % 4];
  return encode_png(bitmap);
}

}  // namespace gg::test
