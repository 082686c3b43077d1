#include "greengames/world/clock.hpp"

#include <gtest/gtest.h>

namespace gg::world {
namespace {

TEST(Clock, RoundsUpButForgivesFloatError) {
  EXPECT_EQ(ticks_for(1), 60);
  EXPECT_EQ(ticks_for(0), 1);
  EXPECT_EQ(ticks_for(0.1F), 6);  // The float is a little over 0.1.
  EXPECT_EQ(ticks_for(0.101), 7);
  EXPECT_EQ(ticks_for(1, 0.7), 86);
}

TEST(Clock, ARunLoopsOrHoldsItsLastPose) {
  ClipRun run{.clip = 0, .seconds = 2, .speed = 2, .start = 30};
  EXPECT_FLOAT_EQ(run.time_at(29.5), 0);
  EXPECT_FLOAT_EQ(run.time_at(105), 0.5F);
  run.repeat = false;
  EXPECT_FLOAT_EQ(run.time_at(105), 2);
  EXPECT_FLOAT_EQ(ClipRun{.clip = 0}.time_at(5), 0);
}

TEST(Clock, AnInterruptedBlendGoesOnFromTheClipThatShowsMost) {
  Animation animation{.current = {.clip = 0}};
  animation.change_to({.clip = 1, .start = 60}, 1);
  EXPECT_FLOAT_EQ(animation.weight_at(75), 0.25F);
  animation.change_to({.clip = 2, .start = 75}, 1);
  EXPECT_EQ(animation.previous.clip, 0);
  animation.change_to({.clip = 3, .start = 120}, 0);
  EXPECT_EQ(animation.previous.clip, 2);
  EXPECT_FLOAT_EQ(animation.weight_at(120), 1);
}

}  // namespace
}  // namespace gg::world
