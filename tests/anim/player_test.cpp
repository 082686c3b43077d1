#include "greengames/anim/player.hpp"

#include <cmath>

#include "reference.hpp"

namespace gg::test {
namespace {

/// Two nodes. In clip 0 both have x equal to the time, for 2 s; clips 1 and 2 are poses with x at 4 and -4.
Model sliders() {
  Model model;
  model.nodes.resize(2);
  model.clips = {{.seconds = 2}, {}, {}};
  for (int node = 0; node < 2; ++node) {
    model.clips[0].tracks.push_back({.node = node, .times = {0, 0.5F, 2}, .values = {vec4(0), vec4(0.5F), vec4(2)}});
    model.clips[1].tracks.push_back({.node = node, .times = {0}, .values = {vec4(4)}});
    model.clips[2].tracks.push_back({.node = node, .times = {0}, .values = {vec4(-4)}});
  }
  return model;
}

class Playing : public testing::Test {
 public:
  float x_after(double seconds, int node = 0) {
    player.advance(seconds);
    anim::Pose pose(rig);
    player.evaluate(pose);
    return pose.get(node).translation.x;
  }

  anim::Rig rig{sliders()};
  std::vector<anim::Animation> clips = anim::make_animations(rig, sliders());
  anim::Player player{rig};
};

constexpr float near_enough = 1e-3F;

TEST_F(Playing, Loops) {
  EXPECT_EQ(x_after(1), 0);
  player.play(&clips[0], {.speed = 2, .start = 0.25F});
  EXPECT_NEAR(x_after(0), 0.5F, near_enough);
  EXPECT_NEAR(x_after(1.25), 1, near_enough);
  EXPECT_DOUBLE_EQ(player.played(), 3);
  EXPECT_FALSE(player.finished());
  player.seek(2e8 + 0.75);
  player.set_speed(0);
  EXPECT_NEAR(x_after(5), 0.75F, near_enough);
}

TEST_F(Playing, PlaysOnceAndHolds) {
  player.play(&clips[0], {.loop = false});
  EXPECT_NEAR(x_after(1.9), 1.9F, near_enough);
  EXPECT_FALSE(player.finished());
  EXPECT_NEAR(x_after(5), 2, near_enough);
  EXPECT_TRUE(player.finished());
}

TEST_F(Playing, PlaysBackwards) {
  player.play(&clips[0], {.loop = false, .reversed = true});
  EXPECT_NEAR(x_after(0), 2, near_enough);
  EXPECT_NEAR(x_after(0.5), 1.5F, near_enough);
  EXPECT_NEAR(x_after(9), 0, near_enough);
}

TEST_F(Playing, ShowsTheNearestKey) {
  player.play(&clips[0], {.nearest_key = true});
  EXPECT_NEAR(x_after(0.2), 0, near_enough);
  EXPECT_NEAR(x_after(0.1), 0.5F, near_enough);
  EXPECT_NEAR(x_after(0.9), 0.5F, near_enough);
  EXPECT_NEAR(x_after(0.1), 2, near_enough);
}

TEST(NearestKey, LandsOnEvenlySpacedSteps) {
  Model model;
  model.nodes.resize(1);
  Track track{.node = 0, .interpolation = Interpolation::step};
  for (int key = 0; key < 100; ++key) {
    track.times.push_back(std::nextafter(key / 30.0F, key % 2 * 9.0F));
    track.values.emplace_back(key % 2);
  }
  const anim::Rig rig(model);
  const anim::Animation animation(rig, {.seconds = track.times.back(), .tracks = {track}});
  anim::Pose pose(rig);
  for (int key = 0; key < 100; ++key) {
    anim::sample(animation, animation.nearest_key(key / 30.0F - 0.01F), pose);
    EXPECT_NEAR(pose.get(0).translation.x, key % 2, near_enough) << key;
  }
}

TEST_F(Playing, FadesFromAndToRest) {
  player.play(&clips[1], {}, 1);
  EXPECT_NEAR(x_after(0.25), 1, near_enough);
  EXPECT_NEAR(x_after(1), 4, near_enough);
  player.play(nullptr, {}, 2);
  EXPECT_NEAR(x_after(0.5), 3, near_enough);
  EXPECT_EQ(x_after(2), 0);
}

TEST_F(Playing, TheOldClipPlaysOnWhileItFades) {
  player.play(&clips[0]);
  player.play(&clips[1], {}, 2);
  EXPECT_NEAR(x_after(1), (1 + 4) / 2.0F, near_enough);
}

TEST_F(Playing, InterruptedFadesNeverJump) {
  for (int i = 0; i < 500; ++i) {
    const float before = x_after(0.03 * (i % 9));
    player.play(&clips[i % 3], {}, 0.2F);
    ASSERT_NEAR(x_after(0), before, 1e-5F) << i;
  }
  EXPECT_NEAR(x_after(0.2), 4, near_enough);
}

TEST_F(Playing, OneNodeSkipsOneFade) {
  player.play(&clips[1], {}, 1);
  player.skip_fade(1);
  EXPECT_NEAR(x_after(0.25, 0), 1, near_enough);
  EXPECT_NEAR(x_after(0, 1), 4, near_enough);
  player.play(&clips[2], {}, 1);
  EXPECT_NEAR(x_after(0.5, 0), -1.5F, near_enough);
  EXPECT_NEAR(x_after(0, 1), 0, near_enough);
}

}  // namespace
}  // namespace gg::test
