#include "greengames/media/image/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

/// Up to this size, allocating for a file that turns out to be cut short does no harm.
constexpr std::uint64_t harmless_pixels = 4096 * 4096;

struct Codec {
  const char* name;
  const char* extension;
  std::optional<Header> (*probe)(ByteView);
  void (*decode)(ByteView, Bitmap&);
};

/// In the order of `ImageFormat`.
constexpr std::array codecs{
    Codec{"PNG", ".png", probe_png, decode_png},     Codec{"JPEG", ".jpg", probe_jpeg, decode_jpeg},
    Codec{"WebP", ".webp", probe_webp, decode_webp}, Codec{"TGA", ".tga", probe_tga, decode_tga},
    Codec{"BMP", ".bmp", probe_bmp, decode_bmp},
};

const Codec& codec_of(ImageFormat format) { return codecs[static_cast<std::size_t>(format)]; }

std::optional<Header> read_header(ByteView file) {
  for (const Codec& codec : codecs) {
    const auto header = codec.probe(file);
    if (header && header->info.width > 0 && header->info.height > 0) return header;
  }
  return std::nullopt;
}

}  // namespace

const char* name_of(ImageFormat format) { return codec_of(format).name; }

const char* extension_of(ImageFormat format) { return codec_of(format).extension; }

std::optional<ImageInfo> probe_image(ByteView file) {
  return read_header(file).transform([](const Header& header) { return header.info; });
}

bool is_tiff(ByteView file) {
  using namespace std::string_view_literals;
  return std::ranges::contains(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, as_text(file).substr(0, 4));
}

void check_image_side(std::int64_t width, std::int64_t height, const std::string& name) {
  if (std::max(width, height) <= limits::source_image_side) return;
  throw Refusal(
      Code::image_too_large, {name},
      fmt::format("{} x {} pixels; the limit is {} a side", width, height, with_commas(limits::source_image_side)),
      "scale it down in an image editor");
}

Bitmap decode_image(ByteView file, const std::string& name) {
  return decode_coarsely(file, name, {.least_side = limits::source_image_side});
}

bool is_surely_opaque(ByteView file) {
  const std::optional<ImageInfo> info = probe_image(file);
  return info && (!info->may_have_alpha || (info->format == ImageFormat::png && is_plain_opaque_png(file)));
}

Bitmap decode_coarsely(ByteView file, const std::string& name, const Coarsening& coarsening) {
  constexpr int most_factor = 8;
  const auto header = read_header(file);
  if (!header)
    throw Refusal(Code::damaged_image, {name}, "not a PNG, JPEG, WebP, TGA, BMP or TIFF image", "save it as a PNG");
  const ImageInfo& info = header->info;
  check_image_side(info.width, info.height, name);
  try {
    const std::uint64_t pixels = static_cast<std::uint64_t>(info.width) * info.height;
    if (pixels > std::max(harmless_pixels, file.size() * header->most_pixels_per_byte)) {
      throw Damage(fmt::format("{} cannot hold {} x {} pixels", counted(file.size(), "byte"), info.width, info.height));
    }
    // Only whole squares of pixels are averaged, so that the image is not stretched.
    int factor = most_factor;
    while (factor > 1 && (std::max(info.width, info.height) / factor < coarsening.least_side ||
                          info.width % factor != 0 || info.height % factor != 0))
      factor /= 2;
    if (factor > 1 && header->shrinks_as_read) {
      Bitmap bitmap(info.width / factor, info.height / factor);
      info.format == ImageFormat::png ? decode_png_shrunk(file, factor, coarsening, bitmap)
                                      : decode_jpeg_shrunk(file, factor, bitmap);
      return bitmap;
    }
    Bitmap bitmap(info.width, info.height);
    codec_of(info.format).decode(file, bitmap);
    return bitmap;
  } catch (const Damage& damage) {
    throw Refusal(Code::damaged_image, {name},
                  fmt::format("the {} image cannot be decoded: {}", name_of(info.format), damage.what()),
                  "copy the file again, or save it again as a PNG");
  }
}

void check_image(ByteView file, const std::string& name) {
  const auto info = probe_image(file);
  if (info && std::max(info->width, info->height) <= limits::source_image_side) {
    if (info->format == ImageFormat::png && is_whole_png(file)) return;
    if (info->format == ImageFormat::jpeg && info->portable && as_text(file).ends_with("\xff\xd9")) return;
  }
  (void)decode_image(file, name);
}

void check_decodes(ByteView file, const std::string& name) {
  const auto info = probe_image(file);
  if (info) check_image_side(info->width, info->height, name);
  if (!info || info->format != ImageFormat::png || !is_plain_png(file)) (void)decode_image(file, name);
}

bool is_opaque(const Bitmap& bitmap) {
  std::uint32_t common = ~0U;
  for (std::size_t i = 0; i < bitmap.rgba.size(); i += 4) common &= load<std::uint32_t>(&bitmap.rgba[i]);
  return common >> 24 == 255;
}

void make_opaque(Bitmap& bitmap) {
  for (std::size_t at = 3; at < bitmap.rgba.size(); at += 4) bitmap.rgba[at] = 255;
}

void show_if_all_transparent(Bitmap& bitmap) {
  for (std::size_t i = 3; i < bitmap.rgba.size(); i += 4) {
    if (bitmap.rgba[i] != 0) return;
  }
  make_opaque(bitmap);
}

}  // namespace gg::media
