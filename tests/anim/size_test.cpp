#include "greengames/core/files.hpp"
#include "greengames/gltf/read.hpp"
#include "reference.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

/// The farthest that a point 1 m along an axis of any node strays, on the keys at 30 Hz and at times between them.
float shell_error(const Model& model, const anim::Rig& rig, const Clip& clip, const anim::Animation& animation) {
  constexpr float samples_per_second = 120;
  anim::Pose pose(rig);
  float worst = 0;
  for (int i = 0; i <= clip.seconds * samples_per_second; ++i) {
    const float seconds = i / samples_per_second;
    anim::sample(animation, seconds, pose);
    const std::vector<anim::Affine> got = world_of(rig, pose);
    const std::vector<mat4> wanted = reference_world(model, reference_locals(model, &clip, seconds));
    for (std::size_t node = 0; node < got.size(); ++node) {
      const mat4 error = got[node].matrix() - wanted[node];
      for (int axis = 0; axis < 3; ++axis) {
        worst = std::max({worst, glm::length(error[3] + error[axis]), glm::length(error[3] - error[axis])});
      }
    }
  }
  return worst;
}

TEST(ClipSize, TheKnightsClipsAreSmallAndWithinAMillimetre) {
  GG_REQUIRE_SHARED();
  Diagnostics log;
  const Model model = gltf::read(read_file(shared_path("peers/knight41.glb")), {}, log);
  const anim::Rig rig(model);
  std::size_t bytes = 0;
  for (const Clip& clip : model.clips) {
    if (clip.seconds == 0) continue;
    const anim::Animation animation(rig, clip);
    bytes += animation.bytes();
    EXPECT_LE(shell_error(model, rig, clip, animation), 1e-3F) << clip.name;
  }
  EXPECT_LE(bytes, 330'000U);
}

TEST(ClipSize, RandomClipsStayWithinTheToleranceOnTheShell) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Model model =
        random_model(seed, {.nodes = 5 + static_cast<int>(seed), .turn = seed % 2 == 0 ? 0.02F : 0.15F});
    const anim::Rig rig(model);
    for (const Clip& clip : model.clips) {
      EXPECT_LE(shell_error(model, rig, clip, anim::Animation(rig, clip)), anim::default_tolerance) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace gg::test
