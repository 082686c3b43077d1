#include <gtest/gtest.h>
#include <libdeflate.h>

#include <random>

#include "greengames/media/image/image.hpp"

namespace gg::test {
namespace {

using media::Bitmap;

void add_chunk(Bytes& file, std::string_view type, ByteView content) {
  append_value(file, std::byteswap(static_cast<std::uint32_t>(content.size())));
  const std::size_t start = file.size();
  append(file, bytes_of(type));
  append(file, content);
  append_value(file, std::byteswap(libdeflate_crc32(0, &file[start], file.size() - start)));
}

int predicted(int filter, int left, int above, int corner) {
  const auto gap = [&](int level) { return std::abs(left + above - corner - level); };
  const int nearest = std::min({left, above, corner}, [&](int a, int b) { return gap(a) < gap(b); });
  return std::array{0, left, above, (left + above) / 2, nearest}.at(filter);
}

/// With a filter at random for each row, and the pixels in two chunks.
Bytes png_of(const Bitmap& bitmap, int channels, std::mt19937& random) {
  Bytes rows;
  for (int y = 0; y < bitmap.height; ++y) {
    const int filter = rows.emplace_back(random() % 5);
    for (int x = 0; x < bitmap.width; ++x) {
      for (int c = 0; c < channels; ++c) {
        const auto at = [&](int left, int up) { return x < left || y < up ? 0 : bitmap.at(x - left, y - up)[c]; };
        rows.push_back(at(0, 0) - predicted(filter, at(1, 0), at(0, 1), at(1, 1)));
      }
    }
  }
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
  Bytes stream(rows.size() + 100), file(std::from_range, bytes_of(std::string_view("\x89PNG\r\n\x1a\n"))), header;
  stream.resize(libdeflate_zlib_compress(compressor, rows.data(), rows.size(), stream.data(), stream.size()));
  libdeflate_free_compressor(compressor);
  for (const int side : {bitmap.width, bitmap.height}) append_value(header, std::byteswap(side));
  header.append_range(std::array<std::uint8_t, 5>{8, static_cast<std::uint8_t>(channels == 3 ? 2 : 6)});
  add_chunk(file, "IHDR", header);
  add_chunk(file, "IDAT", ByteView(stream).first(3));
  add_chunk(file, "IDAT", ByteView(stream).subspan(3));
  add_chunk(file, "IEND", {});
  return file;
}

TEST(Png, EveryFilterIsUndoneAndOneClearPixelIsFound) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    Bitmap bitmap(1 + static_cast<int>(random() % 9), 1 + static_cast<int>(random() % 9));
    // With few levels, the predictions often tie.
    for (std::uint8_t& level : bitmap.rgba) level = round % 2 == 0 ? random() : random() % 4 * 85;
    media::make_opaque(bitmap);
    const int channels = round % 3 == 0 ? 3 : 4;
    if (round % 3 == 1) bitmap.rgba[random() % bitmap.rgba.size() | 3] = random() % 255;
    const Bytes file = png_of(bitmap, channels, random);
    EXPECT_EQ(media::decode_image(file, "a").rgba, bitmap.rgba) << round;
    EXPECT_EQ(media::is_surely_opaque(file), round % 3 != 1) << round;
  }
}

}  // namespace
}  // namespace gg::test
