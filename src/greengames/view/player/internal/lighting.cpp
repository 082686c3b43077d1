#include "greengames/view/player/internal/lighting.hpp"

#include <numbers>

#include "greengames/view/player/internal/placement.hpp"
#include "greengames/view/player/shapes.hpp"

namespace gg::view {
namespace {

/// How much of the sky's hue the daylight takes.
constexpr float sky_tinge = 0.18F;

float luminance(vec3 color) { return glm::dot(color, vec3(0.2126F, 0.7152F, 0.0722F)); }

Daylight daylight_of(const game::Scene& scene, vec3 sky) {
  Daylight light;
  light.sun *= to_linear(scene.sun.color) * scene.sun.intensity;
  if (scene.ambient) {
    // It is what a white wall shows. A floor gets more, and a ceiling less.
    light.sky = to_linear(*scene.ambient) * 1.25F;
    light.ground = to_linear(*scene.ambient) * 0.6F;
  } else {
    // As bright under any sky, so that a game with a black one is still lit.
    const vec3 hue = (sky + 0.02F) / luminance(sky + 0.02F);
    light.sky = glm::mix(vec3(1), glm::min(hue, 2.5F), sky_tinge) * luminance(light.sky);
  }
  return light;
}

}  // namespace

void light_scene(RenderScene& scene, const world::World& world, float fraction) {
  const game::Scene& setting = world.scene();
  scene.background = to_linear(world.presentation().sky);
  scene.to_sun = normalize_or(-setting.sun.direction, {0, 1, 0});
  scene.daylight = daylight_of(setting, scene.background);
  scene.haze =
      setting.fog.transform([](const game::Fog& fog) { return Haze{to_linear(fog.color), fog.start, fog.end}; });
  for (const world::Light& light : world.presentation().lights) {
    if (light.intensity == 0) continue;
    const vec3 carried = whereabouts_of(world, light.carrier, fraction).value_or(Whereabouts()).position;
    scene.lamps.push_back(
        {carried + light.position, to_linear(light.color) * light.intensity / std::numbers::pi_v<float>, light.range});
  }
}

}  // namespace gg::view
