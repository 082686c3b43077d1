#include "greengames/media/image/image.hpp"

#include <random>

#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::media {
namespace {

Bitmap bitmap_of(int width, int height, Bytes rgba) {
  Bitmap bitmap(width, height);
  bitmap.rgba = std::move(rgba);
  return bitmap;
}

Bitmap noise(int width, int height) {
  Bitmap bitmap(width, height);
  std::mt19937 random(width);
  for (auto& level : bitmap.rgba) level = random();
  return bitmap;
}

Bytes tga(int type, int bits, int descriptor, const Bytes& data, int entries = 0) {
  Bytes file(18);
  file[1] = entries > 0 ? 1 : 0;
  file[2] = type;
  file[5] = entries;
  file[7] = entries > 0 ? 24 : 0;
  file[12] = file[14] = 2;
  file[16] = bits;
  file[17] = descriptor;
  append(file, data);
  return file;
}

Bytes bmp(int height, int bits, int compression, const Bytes& table, const Bytes& data) {
  Bytes file{'B', 'M'};
  for (const int field :
       {0, 0, 54 + static_cast<int>(table.size()), 40, 2, height, 1 | bits << 16, compression, 0, 0, 0, 0, 0}) {
    append_value(file, field);
  }
  append(file, table);
  append(file, data);
  return file;
}

/// Red and green above blue and blue, in every layout.
std::vector<Bytes> flags() {
  const Bytes palette{0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0};
  return {
      tga(2, 24, 0, {255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 255, 0}),
      tga(2, 32, 32, {0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}),
      tga(2, 16, 48, {0xe0, 3, 0, 0x7c, 31, 0, 31, 0}),
      tga(10, 24, 0, {129, 255, 0, 0, 1, 0, 0, 255, 0, 255, 0}),
      tga(1, 8, 32, {0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 1, 2, 2}, 3),
      bmp(2, 24, 0, {}, {255, 0, 0, 255, 0, 0, 9, 9, 0, 0, 255, 0, 255, 0}),
      bmp(-2, 32, 0, {}, {0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}),
      bmp(-2, 16, 3, {0, 0xf8, 0, 0, 0xe0, 7, 0, 0, 31, 0, 0, 0}, {0, 0xf8, 0xe0, 7, 31, 0, 31, 0}),
      bmp(2, 4, 0, palette, {0x22, 0, 0, 0, 0x01}),
      bmp(2, 8, 1, palette, {2, 2, 0, 0, 1, 0, 1, 1, 0, 1}),
      bmp(2, 4, 2, palette, {2, 0x22, 0, 0, 2, 0x01, 0, 1}),
  };
}

TEST(Image, ALargeOneIsDecodedAtAFractionOfItsSize) {
  Bitmap waves(96, 40);
  for (std::size_t at = 0; at < waves.rgba.size(); ++at) waves.rgba[at] = at / 4 % 96 * 2 + at / 384 + at % 4 * 5;
  const Bytes png = encode_png(waves);
  EXPECT_EQ(decode_coarsely(png, "", {20}), resize(waves, 24, 10, ImageRole::color));
  EXPECT_EQ(decode_coarsely(png, "", {49}), waves);
  make_opaque(waves);
  EXPECT_EQ(decode_coarsely(png, "", {1, ImageRole::data, false}), resize(waves, 12, 5, ImageRole::data));
  EXPECT_THROW((void)decode_coarsely(ByteView(png).first(png.size() - 40), "", {20}), Refusal);

  const Bitmap quarter = decode_coarsely(encode_jpeg(waves, 95), "", {20}),
               wanted = resize(waves, 24, 10, ImageRole::data);
  ASSERT_EQ(quarter.rgba.size(), wanted.rgba.size());
  for (std::size_t at = 0; at < wanted.rgba.size(); ++at) ASSERT_NEAR(quarter.rgba[at], wanted.rgba[at], 4);
}

TEST(Image, ReadsEveryTgaAndBmpLayout) {
  const Bitmap flag = bitmap_of(2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255});
  for (const Bytes& file : flags())
    EXPECT_EQ(decode_image(file, "flag").rgba, flag.rgba) << testing::PrintToString(file);
}

TEST(Image, TheFourthByteIsAlphaOnlyWhereTheFileSaysSo) {
  const Bytes pixels{9, 9, 9, 255, 9, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9, 0};
  const auto with_extension = [](Bytes file, std::uint8_t attribute_type) {
    const auto area = static_cast<std::uint32_t>(file.size());
    file.resize(area + 494);
    file.push_back(attribute_type);
    append_value(file, std::array{area, 0U});
    append(file, bytes_of(std::string_view("TRUEVISION-XFILE.\0", 18)));
    return file;
  };
  const Bytes masks{0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255};
  for (const Bytes& file : {tga(2, 32, 0, pixels), tga(3, 16, 0, pixels), with_extension(tga(2, 32, 8, pixels), 2),
                            bmp(2, 32, 0, {}, pixels)})
    EXPECT_TRUE(is_opaque(decode_image(file, "a"))) << testing::PrintToString(file);
  for (const Bytes& file :
       {tga(2, 32, 8, pixels), with_extension(tga(2, 32, 0, pixels), 3), bmp(2, 32, 6, masks, pixels)})
    EXPECT_FALSE(is_opaque(decode_image(file, "a")) || !probe_image(file)->may_have_alpha)
        << testing::PrintToString(file);
}

TEST(Image, PngAndWebpTurnByTheirExifChunk) {
  const std::string exif("MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0", 26);
  const Bitmap wide = noise(3, 2);
  std::string png(as_text(encode_png(wide))), webp(as_text(encode_webp(wide, {.lossless = true})));
  png.insert(png.size() - 12, std::string("\0\0\0\x1a", 4) + "eXIf" + exif + "sum!");
  const std::string bare = webp + std::string("EXIF\x1a\0\0\0", 8) + exif;
  const std::string marked = webp + std::string("EXIF\x20\0\0\0Exif\0\0", 14) + exif;
  for (const std::string& file : {png, bare, marked}) {
    Bitmap bitmap = wide;
    EXPECT_TRUE(turn_as_photographed(bitmap, bytes_of(file)));
    EXPECT_EQ(load<std::uint32_t>(bitmap.at(1, 0)), load<std::uint32_t>(wide.at(0, 0)));
  }
}

TEST(Image, LosslessFormatsKeepEveryValue) {
  const Bitmap bitmap = noise(37, 21);
  EXPECT_EQ(decode_image(encode_png(bitmap), "a"), bitmap);
  EXPECT_EQ(decode_image(encode_tga(bitmap), "a"), bitmap);
  EXPECT_EQ(decode_image(encode_webp(bitmap, {.lossless = true, .keep_hidden_color = true}), "a"), bitmap);
}

TEST(Image, LossyFormatsKeepAFlatColour) {
  const Bitmap bitmap = resize(bitmap_of(1, 1, {200, 100, 50, 255}), 40, 24, ImageRole::color);
  for (const Bytes& file : {encode_jpeg(bitmap, 90), encode_webp(bitmap, {}), encode_png(bitmap)}) {
    const auto info = probe_image(file);
    ASSERT_TRUE(info);
    EXPECT_EQ(std::tuple(info->width, info->height, info->may_have_alpha), std::tuple(40, 24, false));
    const Bitmap decoded = decode_image(file, "a");
    for (int channel = 0; channel < 4; ++channel) EXPECT_NEAR(decoded.at(20, 12)[channel], bitmap.rgba[channel], 3);
  }
}

TEST(Image, SaysWhichFilesNeedReEncoding) {
  for (const Bytes& file : flags()) EXPECT_FALSE(probe_image(file)->portable);
  Bytes jpeg = encode_jpeg(noise(8, 8), 80);
  EXPECT_TRUE(probe_image(jpeg)->portable);
  Bytes four_inks = jpeg;
  four_inks[as_text(jpeg).find("\xff\xc0") + 9] = 4;
  EXPECT_FALSE(probe_image(four_inks)->portable);
  const Bitmap expected = decode_image(jpeg, "a");
  jpeg.insert(jpeg.begin() + as_text(jpeg).find("\xff\xdb"), 0);
  EXPECT_FALSE(probe_image(jpeg)->portable);
  EXPECT_EQ(decode_image(jpeg, "a"), expected);
}

TEST(Image, RefusesEveryTruncation) {
  std::vector<Bytes> files = flags();
  const Bitmap bitmap = noise(9, 9);
  files.append_range(std::vector{encode_png(bitmap), encode_jpeg(bitmap, 80), encode_webp(bitmap, {})});
  for (const Bytes& file : files) {
    for (std::size_t size = 0; size + 1 < file.size(); ++size) {
      const Bytes cut(file.data(), file.data() + size);
      EXPECT_EQ(test::refusal_of([&] { check_image(cut, "a"); }).code, "GB840");
      EXPECT_EQ(test::refusal_of([&] { return decode_image(cut, "a"); }).code, "GB840")
          << size << " of " << file.size();
    }
  }
}

TEST(Image, RefusesHugeClaimsBeforeAllocating) {
  Bytes file = flags()[0];
  file[13] = file[15] = 0x3f;
  EXPECT_TRUE(test::refusal_of([&] { return decode_image(file, "a"); }).message.contains("cannot hold"));
  file[13] = 0x40;
  EXPECT_EQ(test::refusal_of([&] { return decode_image(file, "a"); }).code, "GB841");
}

TEST(Image, TurnsAsTheCameraWasHeld) {
  // The order in which each orientation shows the pixels of a 2 x 2 image.
  const std::array<std::string, 8> orders{"abcd", "badc", "dcba", "cdab", "acbd", "cadb", "dbca", "bdac"};
  for (std::uint8_t orientation = 1; orientation <= 8; ++orientation) {
    const Bytes file{0xff, 0xd8, 0xff, 0xe1, 0, 30, 'E',  'x', 'i', 'f', 0, 0, 'M', 'M', 0,           42, 0,
                     0,    0,    8,    0,    1, 1,  0x12, 0,   3,   0,   0, 0, 1,   0,   orientation, 0,  0};
    Bitmap bitmap = bitmap_of(2, 2, {'a', 0, 0, 0, 'b', 0, 0, 0, 'c', 0, 0, 0, 'd', 0, 0, 0});
    for (std::size_t size = 0; size < file.size(); ++size)
      EXPECT_FALSE(turn_as_photographed(bitmap, std::span(file).first(size)));
    EXPECT_EQ(turn_as_photographed(bitmap, file), orientation != 1);
    for (int i = 0; i < 4; ++i) EXPECT_EQ(bitmap.rgba[i * 4], orders[orientation - 1][i]);
  }
}

TEST(Image, DecodesRealFiles) {
  GG_REQUIRE_SHARED();
  for (const auto& entry : std::filesystem::directory_iterator(test::shared_path("corpus/textures"))) {
    const Bytes file = read_file(entry.path());
    const auto info = probe_image(file);
    ASSERT_TRUE(info) << entry.path();
    EXPECT_EQ(extension_of(info->format), entry.path().extension());
    EXPECT_TRUE(is_opaque(decode_image(file, "a")) || info->may_have_alpha) << entry.path();
  }
}

TEST(Resize, AveragesByRole) {
  const Bitmap black_and_white = bitmap_of(2, 1, {0, 0, 0, 255, 255, 255, 255, 255});
  EXPECT_EQ(resize(black_and_white, 1, 1, ImageRole::color).rgba, (Bytes{188, 188, 188, 255}));
  EXPECT_EQ(resize(black_and_white, 1, 1, ImageRole::data).rgba, (Bytes{128, 128, 128, 255}));
  EXPECT_EQ(resize(bitmap_of(2, 1, {255, 0, 0, 255, 0, 255, 0, 0}), 1, 1, ImageRole::color).rgba,
            (Bytes{255, 0, 0, 128}));
  EXPECT_EQ(resize(bitmap_of(2, 1, {9, 99, 199, 0, 9, 99, 199, 0}), 1, 1, ImageRole::color).rgba,
            (Bytes{9, 99, 199, 0}));
  EXPECT_EQ(resize(bitmap_of(2, 1, {218, 128, 218, 255, 38, 128, 218, 255}), 1, 1, ImageRole::normal).rgba,
            (Bytes{128, 128, 255, 255}));
}

TEST(Resize, SharesAPixelBetweenTheAreasThatCoverIt) {
  const Bitmap steps = bitmap_of(1, 3, {0, 0, 0, 0, 90, 90, 90, 90, 180, 180, 180, 180});
  EXPECT_EQ(resize(steps, 1, 2, ImageRole::data).rgba, (Bytes{30, 30, 30, 30, 150, 150, 150, 150}));
}

TEST(Resize, DoesNotDependOnThreads) {
  const Bitmap bitmap = noise(150, 200);
  const Bitmap alone = resize(bitmap, 67, 91, ImageRole::color);
  EXPECT_EQ(resize(bitmap, 67, 91, ImageRole::color, test::host()), alone);
}

TEST(Resize, KeepsShapeAndSrgbLevels) {
  EXPECT_EQ(size_within(4000, 1, 1024).height, 1);
  EXPECT_EQ(size_within(1500, 3000, 1024).width, 512);
  EXPECT_EQ(size_within(30, 20, 1024).width, 30);
  for (int level = 0; level < 256; ++level) EXPECT_EQ(to_srgb(to_linear(level)), level);
}

}  // namespace
}  // namespace gg::media
