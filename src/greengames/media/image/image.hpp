#pragma once

#include <optional>
#include <string>

#include "greengames/core/bytes.hpp"
#include "greengames/core/host.hpp"

namespace gg::media {

enum class ImageFormat : std::uint8_t { png, jpeg, webp, tga, bmp };

/// "PNG", "JPEG", ... for messages.
[[nodiscard]] const char* name_of(ImageFormat format);
/// ".png", ".jpg", ...
[[nodiscard]] const char* extension_of(ImageFormat format);

struct ImageInfo {
  ImageFormat format = ImageFormat::png;
  int width = 0;
  int height = 0;
  bool may_have_alpha = false;  ///< False means that every pixel is opaque.
  bool portable =
      true;  ///< Whether a game may hold these bytes. TGA, BMP and some JPEGs, such as CMYK, need re-encoding.
};

/// What an image file's header says, or nothing where the bytes do not start as an image does. No pixel is read.
[[nodiscard]] std::optional<ImageInfo> probe_image(ByteView file);

/// Whether the bytes start as a TIFF's do. `greengames::tiff` decodes those.
[[nodiscard]] bool is_tiff(ByteView file);

/// Decoded pixels.
struct Bitmap {
  int width = 0;
  int height = 0;
  Bytes rgba;  ///< Four bytes a pixel, top row first, not premultiplied.

  Bitmap() = default;
  /// Transparent black.
  Bitmap(int columns, int rows) : width(columns), height(rows), rgba(std::size_t{4} * columns * rows) {}

  [[nodiscard]] std::uint8_t* at(int x, int y) { return rgba.data() + offset(x, y); }
  [[nodiscard]] const std::uint8_t* at(int x, int y) const { return rgba.data() + offset(x, y); }
  [[nodiscard]] std::size_t offset(int x, int y) const { return (static_cast<std::size_t>(y) * width + x) * 4; }
  bool operator==(const Bitmap&) const = default;
};

[[nodiscard]] bool is_opaque(const Bitmap& bitmap);
/// True where that can be told of an image file sooner than it would be decoded.
[[nodiscard]] bool is_surely_opaque(ByteView file);
void make_opaque(Bitmap& bitmap);

/// Decodes the stored values; colour profiles and gamma are ignored, as glTF requires. Throws GB840, naming `name`,
/// for a damaged or unknown file, and GB841 where a side is past `limits::source_image_side`. Both the side and
/// whether so few bytes could hold so many pixels are checked before allocating.
[[nodiscard]] Bitmap decode_image(ByteView file, const std::string& name);

/// Throws as `decode_image` does, but takes a whole JPEG, or a PNG whose checksums hold, on trust, which is far
/// quicker.
void check_image(ByteView file, const std::string& name);
/// Throws exactly where `decode_image` would, often in a part of its time.
void check_decodes(ByteView file, const std::string& name);

/// Throws the GB841 of `decode_image`.
void check_image_side(std::int64_t width, std::int64_t height, const std::string& name);

/// Turns stored pixels upright, by an orientation of Exif or TIFF from 1 to 8. False where that takes no turn.
bool orient(Bitmap& bitmap, int orientation);

/// The same by the Exif data of a JPEG, PNG or WebP file, which says how the camera was held.
bool turn_as_photographed(Bitmap& bitmap, ByteView file);

/// What an image's values mean, which decides how they are averaged.
enum class ImageRole : std::uint8_t {
  color,   ///< sRGB: averaged in linear light, weighted by alpha. Make alpha 255 first where nothing reads it.
  normal,  ///< Unit vectors: averaged, then renormalised.
  data,    ///< Four independent channels.
};

/// Each new pixel is the average of the area that it covers. The result does not depend on the number of threads.
[[nodiscard]] Bitmap resize(const Bitmap& source, int width, int height, ImageRole role, const Host& host = {});

/// The same, but an opaque image that shrinks by less than half, which averaging would blur, goes through a spline.
[[nodiscard]] Bitmap resize_sharply(const Bitmap& source, int width, int height, ImageRole role, const Host& host = {});

/// What `decode_coarsely` may do.
struct Coarsening {
  int least_side = 0;  ///< The longer side stays at least this.
  ImageRole role = ImageRole::color;
  bool reads_alpha = true;  ///< False where the pixels are to be taken as opaque.
};

/// `decode_image` for a caller that will shrink the result. A large PNG or JPEG comes at a half, a quarter or an eighth
/// of its size, and is never whole in memory.
[[nodiscard]] Bitmap decode_coarsely(ByteView file, const std::string& name, const Coarsening& coarsening);

struct Size {
  int width = 0;
  int height = 0;
};

/// The largest size of the same shape with no side over `side`. It never enlarges.
[[nodiscard]] Size size_within(int width, int height, int side);

/// sRGB to linear light (0 to 1) and back, by table. The second clamps and rounds to nearest.
[[nodiscard]] float to_linear(std::uint8_t srgb);
[[nodiscard]] std::uint8_t to_srgb(float linear);

/// Lossless. An opaque bitmap is stored without alpha.
[[nodiscard]] Bytes encode_png(const Bitmap& bitmap);

/// Uncompressed, so that it costs no time to make or decode.
[[nodiscard]] Bytes encode_tga(const Bitmap& bitmap);

/// `quality` is 1 to 100. Alpha is dropped. Under 90, chroma is halved each way, unless `whole_chroma`.
[[nodiscard]] Bytes encode_jpeg(const Bitmap& bitmap, int quality, bool whole_chroma = false);

struct WebpOptions {
  bool lossless = false;
  float quality = 85;              ///< 0 to 100. Lossy only, which halves chroma each way; alpha is always exact.
  int effort = 2;                  ///< 0 (fastest) to 6 (smallest).
  bool keep_hidden_color = false;  ///< Keeps the colour of pixels whose alpha is zero.
  bool nearly = false;             ///< Lossless only: levels in busy areas may be off by two, which saves much.
};

[[nodiscard]] Bytes encode_webp(const Bitmap& bitmap, const WebpOptions& options);

}  // namespace gg::media
