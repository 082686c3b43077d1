#include "greengames/fit/internal/looks/maps.hpp"

#include <algorithm>
#include <bit>

#include "greengames/fit/internal/surface/atlas.hpp"
#include "greengames/fit/internal/surface/decoder.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/media/image/pixel_art.hpp"
#include "greengames/model/float4.hpp"

namespace gg::fit {
namespace {

int texel_within(float texel, int pixels, Wrap wrap) {
  return texel >= 0 && texel < static_cast<float>(pixels) ? static_cast<int>(texel)
                                                          : wrapped_texel(texel, pixels, wrap);
}

Float4 bilinear(const media::Bitmap& level, const Texture& texture, vec2 uv, const std::array<float, 256>& table) {
  const vec2 at = uv * vec2(level.width, level.height) - 0.5F, low = glm::floor(at);
  const vec2 part = texture.nearest ? glm::step(0.5F, at - low) : at - low;
  const int left = texel_within(low.x, level.width, texture.wrap_u),
            right = texel_within(low.x + 1, level.width, texture.wrap_u);
  const auto texel = [&](int x, int y) {
    const std::uint8_t* rgba = level.at(x, y);
    return Float4{table[rgba[0]], table[rgba[1]], table[rgba[2]], static_cast<float>(rgba[3]) * (1.F / 255)};
  };
  const auto row = [&](float at_y) {
    const int y = texel_within(at_y, level.height, texture.wrap_v);
    return texel(left, y) * (1 - part.x) + texel(right, y) * part.x;
  };
  return row(low.y) * (1 - part.y) + row(low.y + 1) * part.y;
}

}  // namespace

Maps::Maps(const Model& model, int most_side, const Job& job)
    : chains_(std::make_shared<std::vector<Chain>>(model.images.size())), least_texels_(model.images.size(), 1) {
  for (std::size_t code = 0; code < linear_.size(); ++code) {
    linear_[code] = media::to_linear(static_cast<std::uint8_t>(code));
    plain_[code] = static_cast<float>(code) / 255;
  }
  const std::vector<ImageUse> uses = image_uses(model);
  const Host& host = job.host;
  host.for_each(uses.size(), [&](std::size_t i) {
    Chain& chain = (*chains_)[i];
    media::Bitmap pixels = job.decoder->pixels(model.images[i], (most_side + 1) / 2, uses[i]);
    if (!uses[i].reads_alpha()) make_opaque(pixels);
    chain.exact = uses[i].nearest || (uses[i].role == media::ImageRole::color && media::is_pixel_art(pixels));
    for (bool last = false; !last;) {
      last = pixels.width == 1 && pixels.height == 1;
      media::Bitmap half = media::resize(pixels, (pixels.width + 1) / 2, (pixels.height + 1) / 2, uses[i].role, host);
      if (std::max(pixels.width, pixels.height) <= most_side) chain.levels.push_back(std::move(pixels));
      pixels = std::move(half);
    }
    chain.side = std::sqrt(static_cast<float>(chain.levels[0].width) * static_cast<float>(chain.levels[0].height));
  });
}

Maps Maps::coarsened(int side, double texels) const {
  double allowed = 0;
  for (const Chain& chain : *chains_)
    allowed += std::min<double>(chain.side, side) * std::min<double>(chain.side, side);
  const auto shrink = static_cast<float>(std::sqrt(std::max(1., allowed / std::max(texels, 1.))));
  Maps result = *this;
  for (std::size_t i = 0; i < chains_->size(); ++i) {
    const Chain& chain = (*chains_)[i];
    result.least_texels_[i] = chain.exact ? 1 : shrink * std::max(1.F, chain.side / static_cast<float>(side));
  }
  return result;
}

vec4 Maps::sample(const Texture& texture, Patch patch, const Table& table) const {
  constexpr float farthest_uv = 1e6F, most_texels = 0x1p20F;
  const std::vector<media::Bitmap>& levels = (*chains_)[texture.image].levels;
  const vec2 uv = std::abs(patch.uv.x) + std::abs(patch.uv.y) < farthest_uv ? patch.uv : vec2(0);
  const float texels =
      std::min(most_texels, std::max(least_texels_[texture.image], patch.width * side_of(texture.image)));
  const std::size_t level = std::bit_width(static_cast<std::uint32_t>(texels)) - 1;
  const float coarser = texels / static_cast<float>(1U << level) - 1;
  const Float4 fine = bilinear(levels[std::min(level, levels.size() - 1)], texture, uv, table);
  if (coarser == 0 || level + 1 >= levels.size()) return to_vec4(fine);
  return to_vec4(fine * (1 - coarser) + bilinear(levels[level + 1], texture, uv, table) * coarser);
}

}  // namespace gg::fit
