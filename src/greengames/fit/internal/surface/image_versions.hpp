#pragma once

#include <optional>

#include "greengames/fit/internal/surface/image_use.hpp"

namespace gg::fit {

struct ImageVersion {
  Bytes bytes;
  int quality = 0;  ///< Zero where it is lossless.
};

/// What a profile asks of every image.
struct ImageRules {
  int most_side = 0;
  bool allows_webp = false;
  bool keeps_unread_alpha = false;  ///< In a version that loses nothing else.
  bool always_compacts = false;     ///< A file that fits as it is still gives way to a smaller one that looks the same.
};

/// How far an image is taken down.
struct ImageGrade {
  static constexpr int roughest = 15;

  int shrinks = 0;    ///< Each takes a sixth off the side, so that four halve it.
  int roughness = 0;  ///< 0 is the best that is worth its bytes. Each step of a lossy encoding saves about a seventh.

  auto operator<=>(const ImageGrade&) const = default;
};

/// Makes the versions of one image.
class ImageVersions {
 public:
  ImageVersions(media::Bitmap pixels, const ImageUse& use, const ImageRules& rules, const Host& host);

  [[nodiscard]] ImageVersion at(ImageGrade grade) const;

  /// The smallest version that looks the same as the pixels. `source` is their file, if that may be used as it is, and
  /// there is nothing where it serves best.
  [[nodiscard]] std::optional<ImageVersion> unseen(ByteView source) const;

 private:
  [[nodiscard]] media::Bitmap resized(const media::Bitmap& pixels, media::Size size) const;
  [[nodiscard]] bool shows_hidden_color() const;
  [[nodiscard]] ImageVersion lossless(const media::Bitmap& pixels, int effort) const;
  [[nodiscard]] ImageVersion lossy_webp(const media::Bitmap& pixels, int quality, int effort) const;
  [[nodiscard]] bool looks_the_same(const ImageVersion& version) const;

  media::Bitmap pixels_;  // Within the limit on sides.
  ImageUse use_;
  bool allows_webp_;
  const Host& host_;
  bool pixel_art_ = false;
  bool every_pixel_counts_ = false;  // As in a palette.
  bool needs_chroma_ = false;        // Its channels hold separate numbers.
};

}  // namespace gg::fit
