#pragma once

#include <vector>

#include "greengames/media/image/image.hpp"
#include "greengames/model/model.hpp"

namespace gg::fit {

/// What the materials that use an image read from it.
struct ImageUse {
  media::ImageRole role = media::ImageRole::data;
  bool holds_data = false;    ///< Some map reads its red, green or blue as numbers rather than as a colour.
  bool has_coverage = false;  ///< Its alpha hides its colours.
  bool has_alpha_data = false;
  bool nearest = false;

  [[nodiscard]] bool reads_alpha() const { return has_coverage || has_alpha_data; }
};

/// For each of the model's images.
[[nodiscard]] std::vector<ImageUse> image_uses(const Model& model);

}  // namespace gg::fit
