#include "greengames/media/tiff/tiff.hpp"

#include <tiffio.h>

#include <functional>

#include "support/environment.hpp"

namespace gg::media {
namespace {

struct TiffForm {
  int photometric = PHOTOMETRIC_RGB;
  int samples = 3;
  int bits = 8;
  std::function<void(TIFF*)> more_tags;
  bool planar = false;
};

/// A file of 2 x 1 pixels, with these samples as they are stored.
template <class Sample = std::uint8_t>
Bytes tiff_of(const TiffForm& form, std::vector<Sample> samples, const char* mode = "w") {
  const test::Scratch scratch;
  TIFF* tiff = TIFFOpen((scratch / "a.tif").c_str(), mode);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 2);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 1);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, form.photometric);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, form.samples);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, form.bits);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, form.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  if (form.more_tags) form.more_tags(tiff);
  const int planes = form.planar ? form.samples : 1;
  const std::size_t count = samples.size() / planes;
  for (int plane = 0; plane < planes; ++plane) {
    (TIFFIsTiled(tiff) != 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
        tiff, plane, &samples[plane * count], static_cast<tmsize_t>(count * sizeof(Sample)));
  }
  TIFFClose(tiff);
  return read_file(scratch / "a.tif");
}

auto with_alpha(std::uint16_t kind) {
  return [kind](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &kind); };
}

TEST(Tiff, EveryLayoutGivesTheSamePixels) {
  const auto floats = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP); };
  const auto tiles = [](TIFF* tiff) {
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, 16);
  };
  const auto palette = [](TIFF* tiff) {
    const std::array<std::uint16_t, 2> red{0xffff, 0}, green{0x3333, 0}, blue{0, 0xffff};
    TIFFSetField(tiff, TIFFTAG_COLORMAP, red.data(), green.data(), blue.data());
  };
  const auto from_right = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPRIGHT); };
  Bytes tile{255, 51, 0, 0, 0, 255};
  tile.resize(16 * 16 * 3);
  int form = 0;
  for (const Bytes& file : {
           tiff_of({}, {255, 51, 0, 0, 0, 255}),
           tiff_of({}, {255, 51, 0, 0, 0, 255}, "w8"),
           tiff_of({.planar = true}, {255, 0, 51, 0, 0, 255}),
           tiff_of({.more_tags = tiles}, tile),
           tiff_of({.more_tags = from_right}, {0, 0, 255, 255, 51, 0}),
           tiff_of<std::uint16_t>({.bits = 16}, {0xffff, 0x3300, 0, 0, 0, 0xffff}, "wb"),
           tiff_of<std::uint16_t>({.bits = 16, .more_tags = floats}, {0x3c00, 0x3266, 0xbc00, 0, 0, 0x4000}),
           tiff_of<float>({.bits = 32, .more_tags = floats}, {1, 0.2F, -1, 0, 0, 7}),
           tiff_of({PHOTOMETRIC_PALETTE, 1, 1, palette}, {0x40}),
           tiff_of({PHOTOMETRIC_SEPARATED, 4, 8, from_right}, {255, 255, 0, 0, 0, 204, 255, 0}),
       }) {
    EXPECT_TRUE(is_tiff(file));
    EXPECT_EQ(decode_tiff(file, "a").rgba, (Bytes{255, 51, 0, 255, 0, 0, 255, 255})) << form;
    ++form;
  }
}

TEST(Tiff, AlphaIsStraightAndKeepsHiddenColours) {
  const Bytes samples{50, 10, 0, 51, 7, 8, 9, 0};
  EXPECT_EQ(decode_tiff(tiff_of({.samples = 4, .more_tags = with_alpha(EXTRASAMPLE_UNASSALPHA)}, samples), "a").rgba,
            samples);
  EXPECT_EQ(decode_tiff(tiff_of({.samples = 4, .more_tags = with_alpha(EXTRASAMPLE_ASSOCALPHA)}, samples), "a").rgba,
            (Bytes{250, 50, 0, 51, 7, 8, 9, 0}));
  EXPECT_EQ(
      decode_tiff(tiff_of({PHOTOMETRIC_MINISWHITE, 2, 8, with_alpha(EXTRASAMPLE_UNASSALPHA)}, {5, 9, 255, 255}), "a")
          .rgba,
      (Bytes{250, 250, 250, 9, 0, 0, 0, 255}));
}

TEST(Tiff, RefusesCutAndHugeFiles) {
  const Bytes file = tiff_of({}, {1, 2, 3, 4, 5, 6});
  for (std::size_t size = 0; size < file.size() / 2; ++size)
    EXPECT_EQ(test::refusal_of([&] { return decode_tiff(std::span(file).first(size), "a"); }).code, "GB840") << size;
  const Bytes huge =
      tiff_of({.more_tags = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 20'000); }}, {1, 2, 3});
  EXPECT_EQ(test::refusal_of([&] { return decode_tiff(huge, "a"); }).code, "GB841");
}

}  // namespace
}  // namespace gg::media
