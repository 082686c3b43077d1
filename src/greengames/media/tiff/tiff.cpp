// Grey and RGB images of 8 bits or more are read sample by sample, because libtiff's own conversion multiplies colours
// by alpha, which loses them, and takes no floats. It does the rest: palettes, inks, YCbCr, Lab and narrow samples.

#include "greengames/media/tiff/tiff.hpp"

#include <fmt/format.h>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <memory>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::media {
namespace {

/// An open file in memory, whose faults go to no handler of the process.
class TiffFile {
 public:
  TiffFile(ByteView content, const std::string& name) : content_(content), name_(name) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "image", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
        [](thandle_t) { return 0; }, [](thandle_t self) -> toff_t { return of(self).content_.size(); }, nullptr,
        nullptr, options.get()));
    check(tiff_ != nullptr);
  }
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }

  template <class Value>
  [[nodiscard]] Value field(std::uint32_t tag) const {
    Value value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  void check(bool sound) const {
    if (sound) return;
    throw Refusal(Code::damaged_image, {name_}, fmt::format("the TIFF image cannot be decoded: {}", cause_.data()),
                  "copy the file again, or save it as a PNG");
  }

 private:
  static TiffFile& of(void* self) { return *static_cast<TiffFile*>(self); }

  [[gnu::format(printf, 4, 0)]] static int on_error(TIFF* /*tiff*/, void* self, const char* /*module*/,
                                                    const char* format, va_list arguments) {
    std::vsnprintf(of(self).cause_.data(), of(self).cause_.size(), format, arguments);
    return 1;
  }

  static tmsize_t read(thandle_t self, void* to, tmsize_t most) {
    TiffFile& file = of(self);
    if (most <= 0 || file.position_ >= file.content_.size()) return 0;
    const std::size_t count = std::min<std::uint64_t>(most, file.content_.size() - file.position_);
    std::memcpy(to, &file.content_[file.position_], count);
    file.position_ += count;
    return static_cast<tmsize_t>(count);
  }

  static toff_t seek(thandle_t self, toff_t offset, int whence) {
    TiffFile& file = of(self);
    return file.position_ = offset + (whence == SEEK_SET   ? 0
                                      : whence == SEEK_CUR ? file.position_
                                                           : file.content_.size());
  }

  ByteView content_;
  const std::string& name_;
  std::uint64_t position_ = 0;
  std::array<char, 200> cause_{"its layout is not supported"};
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

struct SampleLayout {
  const TiffFile& file;
  int bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  int samples = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  int photometric = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  int format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  bool planar = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  int colors = photometric == PHOTOMETRIC_RGB ? 3 : 1;

  [[nodiscard]] bool is_plain() const {
    return photometric <= PHOTOMETRIC_RGB && samples >= colors &&
           (bits == 16 || bits == 32 || (bits == 8 && format != SAMPLEFORMAT_IEEEFP));
  }

  [[nodiscard]] std::uint8_t level_at(const std::uint8_t* sample) const {
    if (bits == 8) return *sample;
    const std::uint32_t top = bits == 16 ? load<std::uint16_t>(sample) : load<std::uint32_t>(sample) >> 16;
    if (format != SAMPLEFORMAT_IEEEFP) return (top + 128) / 257;
    const auto half = [&] {
      return top >> 15 != 0 ? 0 : std::ldexp(1024.F + top % 1024, static_cast<int>(top >> 10) - 25);
    };
    const float value = bits == 32 ? load<float>(sample) : half();
    return value > 0 ? static_cast<std::uint8_t>(std::lround(std::min(value, 1.F) * 255)) : 0;
  }
};

/// Puts the first samples of each pixel in its channels, in order. A strip is taken as a tile as wide as the image.
void read_samples(const SampleLayout& layout, Bitmap& bitmap) {
  const TiffFile& file = layout.file;
  const bool tiled = TIFFIsTiled(file.get()) != 0;
  const std::uint64_t width = bitmap.width, height = bitmap.height;
  const std::uint64_t columns = tiled ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
  const std::uint64_t rows = file.field<std::uint32_t>(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
  file.check(columns > 0 && rows > 0);
  const int wanted = std::min(layout.samples, layout.colors + 1), together = layout.planar ? 1 : wanted;
  const std::uint64_t step = (layout.planar ? 1 : layout.samples) * layout.bits / 8;
  Bytes block(tiled ? TIFFTileSize(file.get()) : TIFFStripSize(file.get()));
  const auto read_block = [&](std::uint32_t left, std::uint32_t top, int plane) {
    const tmsize_t size = tiled ? TIFFReadTile(file.get(), block.data(), left, top, 0, plane)
                                : TIFFReadEncodedStrip(file.get(), TIFFComputeStrip(file.get(), top, plane),
                                                       block.data(), std::ssize(block));
    const std::uint64_t shown_rows = std::min(rows, height - top), shown_columns = std::min(columns, width - left);
    file.check(size > 0 && static_cast<std::uint64_t>(size) >= shown_rows * columns * step);
    for (std::uint64_t y = 0; y < shown_rows; ++y) {
      std::uint8_t* pixel = bitmap.at(static_cast<int>(left), static_cast<int>(top + y)) + plane;
      for (std::uint64_t x = 0; x < shown_columns; ++x, pixel += 4) {
        for (int k = 0; k < together; ++k)
          pixel[k] = layout.level_at(&block[(y * columns + x) * step + k * layout.bits / 8]);
      }
    }
  };
  for (int plane = 0; plane < wanted; plane += together) {
    for (std::uint64_t top = 0; top < height; top += rows) {
      for (std::uint64_t left = 0; left < width; left += columns) read_block(left, top, plane);
    }
  }
}

/// The first extra sample is alpha even where the file does not say so, as Photoshop saves an alpha channel.
void samples_to_rgba(const SampleLayout& layout, Bitmap& bitmap) {
  std::uint16_t extras = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(layout.file.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  const bool premultiplied = extras > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
  for (std::size_t at = 0; at < bitmap.rgba.size(); at += 4) {
    std::uint8_t* pixel = &bitmap.rgba[at];
    const int alpha = pixel[3] = layout.samples > layout.colors ? pixel[layout.colors] : 255;
    if (layout.photometric == PHOTOMETRIC_MINISWHITE) pixel[0] = 255 - pixel[0];
    if (layout.colors == 1) pixel[1] = pixel[2] = pixel[0];
    for (int k = 0; premultiplied && alpha > 0 && k < 3; ++k)
      pixel[k] = std::min(255, (pixel[k] * 255 + alpha / 2) / alpha);
  }
}

}  // namespace

Bitmap decode_tiff(ByteView file, const std::string& name) {
  const TiffFile tiff(file, name);
  const auto width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
             height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  const int orientation = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
  tiff.check(width > 0 && height > 0);
  check_image_side(width, height, name);
  Bitmap bitmap(static_cast<int>(width), static_cast<int>(height));
  if (const SampleLayout layout{tiff}; layout.is_plain()) {
    read_samples(layout, bitmap);
    samples_to_rgba(layout, bitmap);
  } else {
    std::vector<std::uint32_t> pixels(bitmap.rgba.size() / 4);
    // Asked for the file's own orientation, it leaves the rows as they are stored.
    tiff.check(TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(), orientation, 1) != 0);
    std::memcpy(bitmap.rgba.data(), pixels.data(), bitmap.rgba.size());
  }
  orient(bitmap, orientation);
  return bitmap;
}

}  // namespace gg::media
