#pragma once

#include "greengames/view/render/scene.hpp"
#include "greengames/world/world.hpp"

namespace gg::view {

/// Behind a player who has yet to turn.
inline constexpr Camera starting_camera{.yaw = 180, .pitch = 20, .distance = 7, .field_of_view = 55};

class GameStage;

/// Works the camera as the script and the player ask, and keeps it out of what is drawn.
class Cameraman {
 public:
  /// Takes what the scene and the script have set since the last call.
  void obey(const world::World& world);
  /// Turns it right and down by degrees, and multiplies its distance, unless the script holds it.
  void steer(vec2 degrees, float zoom);
  /// The camera `fraction` of the way into the latest tick, `seconds` after the one before. It comes in front of an
  /// obstacle at once, and backs away smoothly.
  [[nodiscard]] Camera film(const world::World& world, GameStage& stage, float fraction, float seconds);
  /// That of the last camera, which walking is relative to.
  [[nodiscard]] float yaw() const { return fixed_yaw_.value_or(wanted.yaw); }

  /// How it would follow with nothing in the way.
  Camera wanted = starting_camera;

 private:
  std::optional<world::CameraWish> obeyed_;
  std::optional<float> fixed_yaw_;
  std::optional<Camera> last_;  ///< That followed, unless there has been a cut.
  std::uint64_t scenes_entered_ = 0;
};

/// On an upright screen, the camera sees across what it would otherwise see from bottom to top.
[[nodiscard]] Camera widened_for(float aspect, Camera camera);

/// The corners of all that a picture of the whole game should show. Ground that spreads under the rest is left out.
[[nodiscard]] std::vector<vec3> points_of_interest(const world::World& world);

/// Aims the scene's shadows at what its camera sees best.
void aim_shadows(RenderScene& scene);

}  // namespace gg::view
