#include "greengames/game/rotation.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gg::game {
namespace {

TEST(Rotation, TurnsAboutZThenXThenY) {
  // Z takes +X to +Y, X takes that to +Z, and Y takes that back to +X.
  EXPECT_LT(glm::distance(to_orientation({90, 90, 90}) * vec3(1, 0, 0), vec3(1, 0, 0)), 1e-6F);
  EXPECT_LT(glm::distance(to_orientation({0, 90, 0}) * vec3(0, 0, 1), vec3(1, 0, 0)), 1e-6F);
}

TEST(Rotation, DegreesGiveTheSameOrientationBack) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> angle(-360, 360);
  for (int i = 0; i < 2000; ++i) {
    const float pitch = i % 4 == 0 ? 90.0F * static_cast<float>(i % 3 - 1) : angle(random);
    const quat orientation = to_orientation({pitch, angle(random), angle(random)});
    EXPECT_NEAR(std::abs(glm::dot(orientation, to_orientation(to_degrees(orientation)))), 1, 1e-5F) << i;
  }
}

TEST(Rotation, FacingTurnsTheShortWay) {
  EXPECT_FLOAT_EQ(turned_towards(3, {-0.1F, -1}, 0.1F), 3.1F);
  EXPECT_NEAR(turned_towards(1.5F, {1, 0}, 0.2F), 1.5708F, 1e-4F);
}

}  // namespace
}  // namespace gg::game
