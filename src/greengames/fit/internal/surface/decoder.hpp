#pragma once

#include <deque>
#include <mutex>

#include "greengames/fit/internal/surface/image_use.hpp"

namespace gg::fit {

/// Decodes a source's images once, beside the work on its geometry, for every later step that reads them. It changes
/// no result. Any threads may use it at once.
class Decoder {
 public:
  Decoder() = default;
  /// Will keep, as far as there is room, the images with a side over `least_side`, each as it is needed at `side`.
  Decoder(const Model& model, int least_side, int side);

  /// Decodes those now. A damaged one is left to the step that needs it.
  void work_ahead(const Host& host) const;

  /// As `pixels_of`.
  [[nodiscard]] media::Bitmap pixels(const Image& image, int side, const ImageUse& use) const;

 private:
  struct Kept {
    Image image;
    ImageUse use;
    bool whole = false;  ///< Whether it is decoded at its full size, whatever its use.
    std::once_flag decoded;
    media::Bitmap pixels;
  };

  [[nodiscard]] const media::Bitmap& decode(Kept& kept) const;

  int side_ = 0;
  mutable std::deque<Kept> kept_;
};

}  // namespace gg::fit
