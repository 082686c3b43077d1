#include <gtest/gtest.h>

#include <random>

#include "greengames/model/pose.hpp"

namespace gg {
namespace {

TEST(Transform, DecomposingKeepsMirrorsAndZeroScales) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any(-2, 2);
  for (int round = 0; round < 400; ++round) {
    Transform transform{{any(random), any(random), any(random)},
                        glm::normalize(quat{any(random), any(random), any(random), any(random)}),
                        {any(random), any(random), any(random)}};
    for (int axis = 0; axis < 3; ++axis) {
      if (random() % 4 == 0) transform.scale[axis] = 0;
    }
    const mat4 matrix = to_matrix(transform), rebuilt = to_matrix(to_transform(matrix));
    for (int column = 0; column < 4; ++column) EXPECT_LT(glm::distance(matrix[column], rebuilt[column]), 1e-5F);
    EXPECT_TRUE(is_decomposable(matrix));
  }
}

TEST(Transform, ShearIsNotDecomposable) {
  mat4 shear(1);
  shear[1][0] = 0.1F;
  EXPECT_FALSE(is_decomposable(shear));
}

TEST(Sample, FollowsEachInterpolationAndHoldsOutsideTheKeys) {
  Track track{0, Property::translation, Interpolation::linear, {1, 3}, {vec4(2), vec4(6)}};
  EXPECT_EQ(sample(track, 0).x, 2);
  EXPECT_EQ(sample(track, 1.5F).x, 3);
  EXPECT_EQ(sample(track, 9).x, 6);
  track.interpolation = Interpolation::step;
  EXPECT_EQ(sample(track, 2.99F).x, 2);
  // The cubic through (1, 1) and (3, 27) with slopes 3 and 27 is t cubed.
  track.interpolation = Interpolation::cubic;
  track.values = {vec4(0), vec4(1), vec4(3), vec4(27), vec4(27), vec4(0)};
  EXPECT_FLOAT_EQ(sample(track, 1.5F).x, 3.375F);
}

TEST(Sample, RotatesTheShortWayAtConstantSpeed) {
  const Track track{
      0, Property::rotation, Interpolation::linear, {0, 1}, {{0, 0, 0, 1}, {0, -std::sin(1.F), 0, -std::cos(1.F)}}};
  EXPECT_NEAR(sample(track, 0.25F).y, std::sin(0.25F), 1e-6F);
}

}  // namespace
}  // namespace gg
