// Each image has a ladder of versions, lower in quality and then in size. While the total is too large, the images that
// have the most bytes for their importance step down, and one that has stepped already counts for less. Versions are
// encoded on demand, a few side by side, and remembered, since each round of fitting chooses again from the top.

#include "greengames/fit/internal/surface/image_fitter.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fit {
namespace {

using media::ImageRole;

struct Rung {
  float scale;
  float quality;
};

/// Rung 0 is the source file.
constexpr std::array<Rung, ImageFitter::lowest_rung + 1> rungs{{{1, 100},
                                                                {1, 90},
                                                                {1, 80},
                                                                {1, 68},
                                                                {0.75F, 72},
                                                                {0.5F, 78},
                                                                {0.5F, 60},
                                                                {0.35F, 62},
                                                                {0.25F, 62},
                                                                {0.125F, 62},
                                                                {0.0625F, 55},
                                                                {0.03F, 50}}};

/// Errors in a normal map show in every highlight; those in a mask hardly at all.
float quality_for(ImageRole role, const Rung& rung) {
  return rung.quality + (role == ImageRole::normal ? 3.F : role == ImageRole::data ? -5.F : 0.F);
}
double importance_of(ImageRole role) { return role == ImageRole::color ? 1 : role == ImageRole::normal ? 0.7 : 0.4; }

bool has_few_colors(const media::Bitmap& pixels) {
  constexpr std::size_t palette_size = 256;
  std::unordered_set<std::uint32_t> colors;
  std::uint32_t last = 0;
  for (std::size_t at = 0; at < pixels.rgba.size() && colors.size() <= palette_size; at += 4) {
    const auto color = load<std::uint32_t>(&pixels.rgba[at]);
    if (std::exchange(last, color) != color) colors.insert(color);
  }
  return colors.size() <= palette_size;
}

}  // namespace

int ImageFitter::Ladder::chosen_rung() const {
  return std::min_element(versions.begin(), versions.upper_bound(rung),
                          [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); })
      ->first;
}

ImageFitter::ImageFitter(Model& model, const Job& job)
    : most_side_(static_cast<int>(job.most(Limit::image_side))),
      allows_webp_(job.profile.allows(Extension::webp)),
      host_(job.host) {
  for (Image& image : model.images) {
    const media::ImageInfo info = info_of(image);
    Ladder& ladder = ladders_.emplace_back(std::exchange(image, {}), info);
    const bool allowed = info.portable && (allows_webp_ || info.format != media::ImageFormat::webp);
    if (allowed && std::max(info.width, info.height) <= most_side_) ladder.versions[0] = ladder.source.bytes;
  }
  for (const Material& material : model.materials) {
    for (const TextureSlot slot : texture_slots) {
      const Texture& texture = material.texture(slot);
      if (texture.image == none) continue;
      Ladder& ladder = ladders_[texture.image];
      ladder.role = std::min(ladder.role, role_of(slot));
      ladder.uses_alpha |= slot == TextureSlot::base_color && material.alpha_mode != AlphaMode::opaque;
      ladder.pixel_art |= texture.nearest;
    }
  }
}

void ImageFitter::decode(Ladder& ladder) const {
  ladder.pixels = pixels_of(ladder.source);
  ladder.source.bytes = Bytes();
  if (!ladder.uses_alpha) make_opaque(ladder.pixels);
  // A grey mask has few colours too, but is no palette.
  ladder.few_colors = (ladder.role == ImageRole::color && has_few_colors(ladder.pixels)) || ladder.pixel_art ||
                      std::max(ladder.info.width, ladder.info.height) <= small_image_side;
  const media::Size size = media::size_within(ladder.info.width, ladder.info.height, most_side_);
  if (size.width != ladder.info.width || size.height != ladder.info.height) {
    ladder.pixels = media::resize(ladder.pixels, size.width, size.height, ladder.role, host_);
  }
}

int ImageFitter::quality_of(const Ladder& ladder, int rung) const {
  const bool lossless = (ladder.few_colors && rung == 1) || (ladder.uses_alpha && !allows_webp_);
  return lossless ? 0 : static_cast<int>(quality_for(ladder.role, rungs[rung]));
}

Bytes ImageFitter::encoded(const Ladder& ladder, const media::Bitmap& pixels) const {
  const int quality = quality_of(ladder, ladder.rung);
  if (!allows_webp_) return quality == 0 ? media::encode_png(pixels) : media::encode_jpeg(pixels, quality);
  return media::encode_webp(
      pixels, {.lossless = quality == 0, .quality = quality_for(ladder.role, rungs[ladder.rung]), .effort = 1});
}

void ImageFitter::encode(const std::vector<Ladder*>& ladders) const {
  host_.for_each(ladders.size(), [&](std::size_t i) {
    Ladder& ladder = *ladders[i];
    if (ladder.versions.contains(ladder.rung)) return;
    if (ladder.pixels.rgba.empty()) decode(ladder);
    const Rung& rung = rungs[ladder.rung];
    const media::Bitmap& pixels = ladder.pixels;
    const auto scaled = [&](int side) { return std::max(1, static_cast<int>(static_cast<float>(side) * rung.scale)); };
    ladder.versions[ladder.rung] =
        rung.scale == 1
            ? encoded(ladder, pixels)
            : encoded(ladder, media::resize(pixels, scaled(pixels.width), scaled(pixels.height), ladder.role, host_));
  });
}

std::size_t ImageFitter::total() const {
  std::size_t bytes = 0;
  for (const Ladder& ladder : ladders_) bytes += ladder.chosen().size();
  return bytes;
}

void ImageFitter::choose(std::size_t bytes, int last_rung) {
  std::vector<Ladder*> stepping;
  for (Ladder& ladder : ladders_) {
    ladder.rung = ladder.versions.contains(0) ? 0 : 1;
    stepping.push_back(&ladder);
  }
  for (encode(stepping); total() > bytes && !stepping.empty(); encode(stepping)) {
    stepping.clear();
    for (Ladder& ladder : ladders_) {
      if (ladder.rung < last_rung) stepping.push_back(&ladder);
    }
    std::ranges::stable_sort(stepping, std::greater(), [](const Ladder* ladder) {
      constexpr double harm_per_rung = 1.5;
      return static_cast<double>(ladder->chosen().size()) / importance_of(ladder->role) /
             libm::pow(harm_per_rung, ladder->rung);
    });
    // Takes together, to encode them side by side, as many as will be needed even if each step saves a lot.
    constexpr std::size_t most_together = 4;
    std::size_t count = 0;
    for (std::uint64_t hoped = 0; count < std::min(stepping.size(), most_together) && hoped < total() - bytes;
         ++count) {
      hoped += std::uint64_t{stepping[count]->chosen().size()} * (stepping[count]->rung == 0 ? 9 : 5) / 10;
    }
    stepping.resize(count);
    for (Ladder* ladder : stepping) ++ladder->rung;
  }
}

std::vector<Image> ImageFitter::images() const {
  std::vector<Image> images;
  images.reserve(ladders_.size());
  for (const Ladder& ladder : ladders_) images.push_back({ladder.source.name, ladder.chosen()});
  return images;
}

void ImageFitter::report(Job& job) const {
  for (const Ladder& ladder : ladders_) {
    const int rung = ladder.chosen_rung();
    if (rung == 0) continue;
    const media::ImageInfo now = *media::probe_image(ladder.chosen());
    const std::string name =
        !ladder.source.name.empty() ? ladder.source.name : std::to_string(&ladder - ladders_.data());
    job.record(EncodedImage{
        name, {ladder.info.width, ladder.info.height}, {now.width, now.height}, now.format, quality_of(ladder, rung)});
  }
}

}  // namespace gg::fit
