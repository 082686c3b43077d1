#pragma once

#include "greengames/fit/internal/looks/raster.hpp"

namespace gg::fit {

/// A point as it is shown, from 0 to 1 in each channel, under a lamp and a sky that are fixed to the view.
[[nodiscard]] vec3 shade(Look look, const Material& material, const View& view, bool from_behind);

/// What stands behind every model.
inline constexpr vec3 backdrop(0.45F, 0.5F, 0.55F);

[[nodiscard]] inline float lightness_of(vec3 shown) { return glm::dot(shown, vec3(0.3F, 0.6F, 0.1F)); }

/// Whether it has triangles, at a size whose areas floats can hold, and not piled so deep that drawing takes minutes.
[[nodiscard]] bool can_be_pictured(const Model& model);

/// How different two models look, from 0 for the same pictures to 100.
struct Loss {
  float whole = 0;
  std::vector<float> by_material;  ///< The share of it on each of the source's materials.
};

/// Pictures of a source model, whole and close up, against which others are measured.
class Pictures {
 public:
  Pictures(const Figure& source, const Maps& maps, const Host& host);

  [[nodiscard]] Loss loss_of(const Figure& figure, const Maps& maps, const Host& host,
                             const Surface& surface = {}) const;

 private:
  struct Pixel {
    vec3 shown = backdrop;
    int material = none;
    bool covered = false;
  };
  using Picture = std::vector<Pixel>;

  [[nodiscard]] static Picture draw(const Figure& figure, const Maps& maps, const View& view, const Surface& surface);
  [[nodiscard]] Loss compare(const Picture& source, const Picture& other) const;

  std::vector<View> views_;
  std::vector<Picture> pictures_;
  std::size_t materials_ = 0;
};

}  // namespace gg::fit
