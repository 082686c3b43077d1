#pragma once

#include <optional>
#include <vector>

#include "greengames/anim/affine.hpp"
#include "greengames/view/render/camera.hpp"

namespace gg::view {

class GpuModel;

/// One model to draw.
struct Item {
  const GpuModel* model = nullptr;
  mat4 transform{1};
  Box bounds;       ///< Of the model as posed, before `transform`.
  int palette = 0;  ///< Where its matrices start in `RenderScene::palettes`.
  vec4 tint{1};     ///< Multiplies the base colour, in linear light. Alpha fades the model as a whole.
  vec2 repeat{1};   ///< Multiplies the UVs.
  bool casts_shadow = true;
  const std::vector<bool>* hidden = nullptr;  ///< By node of the model, whether its mesh is left out.
};

/// A point of light. It casts no shadow.
struct Lamp {
  vec3 position{0};
  vec3 color{1};  ///< What a white surface shows that faces it from one unit away.
  float range = 1;
};

/// The light that reaches everything, each as what a white surface that faces it shows.
struct Daylight {
  vec3 sun{0.78F, 0.74F, 0.66F};
  vec3 sky{0.44F, 0.47F, 0.54F};
  vec3 ground{0.24F, 0.22F, 0.20F};
};

/// Things fade into its colour between two distances from the eye.
struct Haze {
  vec3 color{0};
  float start = 0;
  float end = 1;
};

/// One end of a line.
struct LinePoint {
  vec3 position{0};
  vec3 color{0};
};

/// A clear disc that shows only the shadows that fall on it, and perhaps a grid.
struct Floor {
  vec3 centre{0};
  float radius = 1;
  float grid_step = 0;
};

/// Everything in one picture. Colours are linear.
struct RenderScene {
  Camera camera;
  vec3 background{0.40F, 0.52F, 0.66F};
  vec3 to_sun = glm::normalize(vec3(-0.3F, 0.8F, 0.55F));  ///< Of unit length.
  Daylight daylight;
  std::optional<Haze> haze;
  std::vector<Lamp> lamps;
  /// Shadows fall within this sphere. Without a radius there are none.
  vec3 shadow_centre{0};
  float shadow_radius = 0;
  std::optional<Floor> floor;
  std::vector<Item> items;
  std::vector<anim::Affine> palettes;
  std::vector<LinePoint> lines;  ///< Pairs, drawn over everything.
  bool has_background = true;    ///< Without one, a `Studio` leaves the picture clear where nothing is drawn.

  /// Forgets what is drawn, and keeps the memory for the next frame.
  void clear() {
    lamps.clear();
    items.clear();
    palettes.clear();
    lines.clear();
  }
};

}  // namespace gg::view
