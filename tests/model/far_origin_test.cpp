#include "greengames/model/far_origin.hpp"

#include <gtest/gtest.h>

namespace gg {
namespace {

glm::dvec3 offset_of_cube(glm::dvec3 centre, double side) {
  FarOrigin origin;
  origin.add(centre - side / 2);
  origin.add(centre + side / 2);
  return origin.offset();
}

TEST(FarOrigin, ModelsInMapCoordinatesAreCentred) {
  const glm::dvec3 site(500'000.125, 120, 4'649'776.5);
  for (const double side : {0.5, 40.0, 5000.0}) EXPECT_EQ(offset_of_cube(site, side), site);
  EXPECT_EQ(offset_of_cube({4000, 0, 0}, 0.25), glm::dvec3(4000, 0, 0));
}

TEST(FarOrigin, OtherModelsKeepTheirOrigin) {
  EXPECT_EQ(FarOrigin().offset(), glm::dvec3(0));
  EXPECT_EQ(offset_of_cube({300, 0, 0}, 1), glm::dvec3(0));
  EXPECT_EQ(offset_of_cube({3, 0, 0}, 0), glm::dvec3(0));
  EXPECT_EQ(offset_of_cube({1e6, 0, 0}, 2e6), glm::dvec3(0));
}

}  // namespace
}  // namespace gg
