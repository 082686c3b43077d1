#include "greengames/model/tangents.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "greengames/model/edit.hpp"
#include "support/models.hpp"

namespace gg {
namespace {

/// Triangles in the XY plane that face +Z.
Primitive mapped_sheet(std::vector<vec3> positions, std::vector<vec2> uvs, std::vector<std::uint32_t> indices) {
  Primitive sheet{.positions = std::move(positions), .uvs = {std::move(uvs)}, .indices = std::move(indices)};
  sheet.normals.assign(sheet.positions.size(), {0, 0, 1});
  return sheet;
}

TEST(Tangents, AnUprightImageIsRightHanded) {
  const Primitive sheet = mapped_sheet({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1}, {1, 1}, {0, 0}}, {0, 1, 2});
  EXPECT_EQ(corner_tangents(sheet, 0), std::vector(3, vec4(1, 0, 0, 1)));
}

TEST(Tangents, VerticesAreSplitWhereTheImageIsMirrored) {
  Primitive sheet =
      mapped_sheet({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}, {{0, 1}, {1, 1}, {0, 0}, {1, 1}}, {0, 1, 2, 0, 2, 3});
  make_tangents(sheet, 0);
  ASSERT_EQ(sheet.positions.size(), 6);
  for (int corner = 0; corner < 6; ++corner)
    EXPECT_EQ(sheet.tangents[sheet.indices[corner]], corner < 3 ? vec4(1, 0, 0, 1) : vec4(-1, 0, 0, -1));
}

TEST(Tangents, FacesCountByTheirAngleAtTheCorner) {
  // U grows along +X in the first, which spans 90 degrees, and along (1, 1) in the second, which spans 45.
  const Primitive sheet = mapped_sheet({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-9, 9, 0}},
                                       {{0, 0}, {1, 0}, {0, -1}, {-9, -18}}, {0, 1, 2, 0, 2, 3});
  const vec3 expected = glm::normalize(vec3(2, 0, 0) + vec3(1, 1, 0) / std::numbers::sqrt2_v<float>);
  EXPECT_LT(glm::distance(vec3(corner_tangents(sheet, 0)[0]), expected), 1e-4F);
}

TEST(Tangents, IndexingDoesNotMatter) {
  const Primitive sphere = test::sphere_primitive(6);
  Primitive loose = sphere;
  gather_vertices(loose, sphere.indices);
  std::iota(loose.indices.begin(), loose.indices.end(), 0U);
  EXPECT_EQ(corner_tangents(loose, 0), corner_tangents(sphere, 0));
}

TEST(Tangents, CollapsedUvsStillGiveUnitTangentsAcrossTheNormal) {
  Primitive box = test::box_primitive();
  std::ranges::fill(box.uvs[0], vec2(0.5F));
  make_tangents(box, 0);
  for (std::size_t v = 0; v < box.positions.size(); ++v)
    EXPECT_FLOAT_EQ(glm::length(glm::cross(vec3(box.tangents[v]), box.normals[v])), 1);
}

TEST(Tangents, OnlyVisibleDifferencesCount) {
  Primitive sphere = test::sphere_primitive(8);
  EXPECT_FALSE(tangents_differ(sphere, 0));
  make_tangents(sphere, 0);
  const auto differ_after = [&](float turn, float sign) {
    Primitive changed = sphere;
    for (std::size_t v = 0; v < changed.tangents.size(); ++v) {
      const vec3 tangent = changed.tangents[v];
      changed.tangents[v] = {glm::normalize(tangent + turn * glm::cross(changed.normals[v], tangent)),
                             sign * changed.tangents[v].w};
    }
    return tangents_differ(changed, 0);
  };
  EXPECT_FALSE(differ_after(0.02F, 1));
  EXPECT_TRUE(differ_after(0.2F, 1));
  EXPECT_TRUE(differ_after(0, -1));
}

}  // namespace
}  // namespace gg
