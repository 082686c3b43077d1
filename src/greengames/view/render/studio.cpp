#include "greengames/view/render/studio.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::view {

namespace {

constexpr int caption_margin = 3;

int caption_font_size(media::Size size) { return std::clamp(size.width / 32, 13, 26); }

}  // namespace

Rect Studio::area_under(std::string_view caption, media::Size size) const {
  const int lines = caption.empty() || !write_caption_ ? 0 : std::ranges::count(caption, '\n') + 1;
  const int top = std::min(lines * (caption_font_size(size) + caption_margin), size.height / 3);
  return {0, top, size.width, size.height - top};
}

media::Bitmap Studio::shoot(const RenderScene& scene, media::Size size, std::string_view caption,
                            const std::function<void(const Target&)>& draw_over) {
  if (!target_ || target_->area().width != size.width || target_->area().height != size.height) {
    target_.emplace(size.width, size.height, true);
  }
  if (!caption.empty()) renderer_.draw({.background = scene.background}, *target_, target_->area());
  renderer_.draw(scene, *target_, area_under(caption, size));
  if (draw_over) draw_over(*target_);
  if (!caption.empty() && write_caption_)
    write_caption_(*target_, caption, vec2(caption_margin), caption_font_size(size));
  return scene.has_background ? target_->read() : target_->read_with_alpha();
}

media::Size tiled_size(media::Size each, std::size_t count, int columns, int gap) {
  const std::uint64_t rows = (std::uint64_t{count} + columns - 1) / columns;
  const std::uint64_t width = std::min<std::uint64_t>(columns, count) * (each.width + gap) - gap;
  const std::uint64_t height = rows * (each.height + gap) - gap;
  if (std::max(width, height) > largest_picture) {
    throw Refusal(Code::picture_too_large, {},
                  fmt::format("the picture would be {}x{}; the limit is {} a side", width, height, largest_picture),
                  "choose a smaller size, or fewer files or clips", {Remedy::picture_size});
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

media::Bitmap tile(std::span<const media::Bitmap> pictures, int columns, int gap) {
  const media::Size each{pictures.front().width, pictures.front().height};
  const media::Size size = tiled_size(each, pictures.size(), columns, gap);
  media::Bitmap sheet(size.width, size.height);
  std::ranges::fill(sheet.rgba, 255);
  for (int index = 0; index < std::ssize(pictures); ++index) {
    const int left = index % columns * (each.width + gap), top = index / columns * (each.height + gap);
    for (int y = 0; y < each.height; ++y) {
      std::copy_n(pictures[index].at(0, y), each.width * 4, sheet.at(left, top + y));
    }
  }
  return sheet;
}

}  // namespace gg::view
