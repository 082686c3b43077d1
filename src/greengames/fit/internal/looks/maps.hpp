#pragma once

#include <array>
#include <memory>
#include <vector>

#include "greengames/fit/internal/step.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/model.hpp"

namespace gg::fit {

/// A model's images, decoded and halved again and again, to be read as a GPU would. Copies share the pixels.
class Maps {
 public:
  struct Patch {
    vec2 uv{0};
    float width = 0;  ///< In units of UV.
  };

  /// An image with a side over `most_side` loses its finest levels.
  Maps(const Model& model, int most_side, const Job& job);

  /// The same maps as they would be if shrunk to no side over `side` and about `texels` in all.
  [[nodiscard]] Maps coarsened(int side, double texels) const;

  /// From sRGB to linear light.
  [[nodiscard]] vec4 color(const Texture& texture, Patch patch) const { return sample(texture, patch, linear_); }
  [[nodiscard]] vec4 numbers(const Texture& texture, Patch patch) const { return sample(texture, patch, plain_); }

  /// Whether an image is a palette or pixel art, whose every pixel counts.
  [[nodiscard]] bool is_exact(int image) const { return (*chains_)[image].exact; }
  /// The geometric mean of its sides.
  [[nodiscard]] float side_of(int image) const { return (*chains_)[image].side; }

 private:
  struct Chain {
    std::vector<media::Bitmap> levels;
    float side = 1;
    bool exact = false;
  };
  using Table = std::array<float, 256>;

  [[nodiscard]] vec4 sample(const Texture& texture, Patch patch, const Table& table) const;

  std::shared_ptr<std::vector<Chain>> chains_;
  std::vector<float> least_texels_;  // By image: how many of its own texels the finest one that is left spans.
  Table linear_{}, plain_{};
};

}  // namespace gg::fit
