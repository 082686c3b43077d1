#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/libm/libm.hpp"
#include "greengames/media/image/image.hpp"

namespace gg::media {
namespace {

using Sum = float __attribute__((vector_size(16)));

constexpr int rows_per_job = 16;

/// Added to each alpha as a weight, so that a wholly transparent area keeps its colour.
constexpr float least_weight = 1.0F / 1024;

struct SrgbTables {
  static constexpr std::size_t steps = 16'384;

  SrgbTables() {
    const auto decode = [](double level) {
      const double value = level / 255;
      return value <= 0.04045 ? value / 12.92 : libm::pow((value + 0.055) / 1.055, 2.4);
    };
    std::size_t start = 0;
    for (int level = 0; level < 256; ++level) {
      linear[level] = static_cast<float>(decode(level));
      const std::size_t end = std::min(steps, static_cast<std::size_t>(decode(level + 0.5) * steps)) + 1;
      std::fill(srgb.begin() + start, srgb.begin() + end, level);
      start = end;
    }
  }

  std::array<float, 256> linear;
  std::array<std::uint8_t, steps + 1> srgb;
};

const SrgbTables& srgb_tables() {
  static const SrgbTables tables;
  return tables;
}

/// Calls `visit(index, share)` for each of `from` old cells that new cell `cell` of `to` covers. The shares sum to one.
void for_each_covered(std::int64_t cell, std::int64_t from, std::int64_t to, const auto& visit) {
  const std::int64_t start = cell * from;
  const std::int64_t end = start + from;
  for (std::int64_t i = start / to; i * to < end; ++i) {
    visit(static_cast<int>(i), static_cast<float>(std::min(end, (i + 1) * to) - std::max(start, i * to)) / from);
  }
}

/// The same with the shares of a Catmull-Rom spline, some of them negative. Cells past the ends repeat those.
void for_each_in_spline(int cell, int from, int to, const auto& visit) {
  const double stretch = static_cast<double>(from) / to, centre = (cell + 0.5) * stretch - 0.5;
  const auto first = static_cast<int>(std::ceil(centre - 2 * stretch)),
             last = static_cast<int>(std::floor(centre + 2 * stretch));
  const auto weight_of = [&](int i) {
    const double x = std::abs(i - centre) / stretch;
    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((-0.5 * x + 2.5) * x - 4) * x + 2;
  };
  double sum = 0;
  for (int i = first; i <= last; ++i) sum += weight_of(i);
  for (int i = first; i <= last; ++i) visit(std::clamp(i, 0, from - 1), static_cast<float>(weight_of(i) / sum));
}

struct Tap {
  int from;
  int to;
  float share;
};

void add_row(const std::uint8_t* pixel, float share, ImageRole role, std::vector<Sum>& sums) {
  if (role == ImageRole::color) {
    const auto& linear = srgb_tables().linear;
    for (Sum& sum : sums) {
      sum += Sum{linear[pixel[0]], linear[pixel[1]], linear[pixel[2]], 1} * ((pixel[3] + least_weight) * share);
      pixel += 4;
    }
  } else {
    using Levels = int __attribute__((vector_size(16)));
    for (Sum& sum : sums) {
      sum += __builtin_convertvector((Levels{pixel[0], pixel[1], pixel[2], pixel[3]}), Sum) * share;
      pixel += 4;
    }
  }
}

std::uint8_t to_level(float value) { return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F)); }

void store(Sum mean, ImageRole role, std::uint8_t* pixel) {
  pixel[3] = to_level(mean[3]);
  if (role == ImageRole::normal) {
    const Sum normal = mean - 127.5F;
    const float length = std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    mean = length > 1 ? normal * (127.5F / length) + 127.5F : Sum{128, 128, 255, 0};
  }
  for (int channel = 0; channel < 3; ++channel) {
    pixel[channel] = role == ImageRole::color ? to_srgb(mean[channel] / mean[3]) : to_level(mean[channel]);
  }
}

Bitmap filtered(const Bitmap& source, int width, int height, ImageRole role, bool sharp, const Host& host) {
  if (width == source.width && height == source.height) return source;
  const auto for_each_tap = [&](int cell, int from, int to, const auto& visit) {
    sharp&& to < from&& from < 2 * to ? for_each_in_spline(cell, from, to, visit)
                                      : for_each_covered(cell, from, to, visit);
  };
  std::vector<Tap> taps;
  for (int x = 0; x < width; ++x) {
    for_each_tap(x, source.width, width, [&](int from, float share) { taps.push_back({from, x, share}); });
  }
  Bitmap result(width, height);
  host.for_each((height + rows_per_job - 1) / rows_per_job, [&](std::size_t job) {
    std::vector<Sum> columns;
    std::vector<Sum> means;
    const int first = static_cast<int>(job) * rows_per_job;
    for (int y = first; y < std::min(height, first + rows_per_job); ++y) {
      columns.assign(source.width, Sum{});
      for_each_tap(y, source.height, height,
                   [&](int row, float share) { add_row(source.at(0, row), share, role, columns); });
      means.assign(width, Sum{});
      for (const Tap& tap : taps) means[tap.to] += columns[tap.from] * tap.share;
      for (int x = 0; x < width; ++x) store(means[x], role, result.at(x, y));
    }
  });
  return result;
}

}  // namespace

float to_linear(std::uint8_t srgb) { return srgb_tables().linear[srgb]; }

std::uint8_t to_srgb(float linear) {
  const float step = linear > 0 ? std::min(linear, 1.0F) * SrgbTables::steps : 0;
  return srgb_tables().srgb[static_cast<std::size_t>(step)];
}

Size size_within(int width, int height, int side) {
  const std::int64_t longest = std::max(width, height);
  if (longest <= side) return {width, height};
  const auto shrink = [&](std::int64_t length) {
    return std::max(1, static_cast<int>((length * side + longest / 2) / longest));
  };
  return {shrink(width), shrink(height)};
}

Bitmap resize(const Bitmap& source, int width, int height, ImageRole role, const Host& host) {
  return filtered(source, width, height, role, false, host);
}

Bitmap resize_sharply(const Bitmap& source, int width, int height, ImageRole role, const Host& host) {
  return filtered(source, width, height, role, is_opaque(source), host);
}

}  // namespace gg::media
