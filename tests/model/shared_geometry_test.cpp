#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/fold.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/hull.hpp"
#include "greengames/model/index_or_add.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/root_motion.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/model/slerp.hpp"
#include "greengames/model/weld.hpp"
#include "support/models.hpp"

namespace gg {
namespace {

using Ints = std::vector<int>;
using Marks = std::vector<bool>;

TEST(Tree, AnswersForNodesAndForParents) {
  const Ints parents{none, 0, none, 0, 1, 2};
  std::vector<Node> nodes;
  for (const int parent : parents) nodes.push_back({.parent = parent});
  for (const Tree& tree : {Tree(parents), Tree(nodes)}) {
    EXPECT_EQ(tree.children(), (std::vector<Ints>{{1, 3}, {4}, {5}, {}, {}, {}}));
    EXPECT_EQ(tree.depths(), (Ints{0, 1, 0, 1, 2, 1}));
    EXPECT_EQ(tree.depth_first(), (Ints{0, 1, 4, 3, 2, 5}));
    EXPECT_TRUE(tree.is_within(4, 0) && tree.is_within(4, 4));
    EXPECT_FALSE(tree.is_within(4, 3) || tree.is_within(5, 0) || tree.is_within(0, 4));
    const Marks second{false, true, false, false, false, false};
    EXPECT_EQ(tree.with_ancestors(second), (Marks{true, true, false, false, false, false}));
    EXPECT_EQ(tree.with_descendants(second), (Marks{false, true, false, false, true, false}));
    EXPECT_EQ(tree.nearest_above({true, false, false, false, true, false}), (Ints{none, 0, none, 0, 0, none}));
  }
}

TEST(Lists, SetsJoinAndItemsAreAddedOnce) {
  DisjointSets sets(4);
  sets.join(0, 1);
  sets.join(0, 3);
  EXPECT_EQ(sets.leader(1), 3U);
  EXPECT_EQ(sets.leader(2), 2U);

  Ints items{7};
  EXPECT_EQ(index_or_add(items, 9), 1);
  EXPECT_EQ(index_or_add(items, 7), 0);
  EXPECT_EQ(items, (Ints{7, 9}));
}

TEST(Skinning, BlendsThePaletteByWeight) {
  const Primitive point{.positions = {{1, 0, 0}}, .joints = {{2, 0, 1, 1}}, .weights = {{0.75F, 0.25F, 0, 0}}};
  const std::vector palette{to_matrix({.translation = {0, 4, 0}}), mat4(9), to_matrix({.scale = vec3(3)})};
  EXPECT_EQ(skinned_positions(point, palette)[0], vec3(2.5F, 1, 0));
  EXPECT_EQ(transform_point(blended_matrix(point, 0, palette), point.positions[0]), vec3(2.5F, 1, 0));
  EXPECT_EQ(weighted_joints(point), (std::vector<std::uint16_t>{0, 2}));

  Model model = test::model_of(point);
  model.nodes.resize(4);
  model.nodes[0].skin = 0;
  model.skins = {{{1, 2, 3}, palette}};
  const std::vector<Box> boxes = carried_boxes(model);
  EXPECT_TRUE(boxes[0].empty() && boxes[2].empty());
  EXPECT_EQ(boxes[1].max, vec3(1, 4, 0));
  EXPECT_EQ(boxes[3].min, vec3(3, 0, 0));
}

TEST(Fold, GivesThePoseThatTheParentGave) {
  const Transform outer{{1, 2, 3}, glm::angleAxis(1.F, vec3(0, 0.6F, 0.8F)), vec3(2)};
  const Transform inner{{4, 0, 1}, glm::angleAxis(2.F, vec3(1, 0, 0)), {1, 2, 3}};
  const mat4 difference = to_matrix(folded(outer, inner)) - to_matrix(outer) * to_matrix(inner);
  for (int column = 0; column < 4; ++column) EXPECT_LT(glm::length(difference[column]), 1e-5F);

  Track track{0, Property::translation, Interpolation::cubic, {0, 1}, {}};
  for (int i = 0; i < 6; ++i) track.values.emplace_back(i, i * i, 1, 0);
  const vec3 expected = transform_point(to_matrix(outer), sample(track, 0.3F));
  fold_into(track, outer);
  EXPECT_LT(glm::distance(vec3(sample(track, 0.3F)), expected), 1e-5F);
}

TEST(Weld, JoinsOnlyVerticesThatAreEqualThroughout) {
  Primitive box = test::box_primitive();
  std::vector<std::uint32_t> corners = box.indices;
  corners.insert(corners.end(), {0, 1, 1});
  gather_vertices(box, corners);
  box.indices.resize(corners.size());
  std::ranges::iota(box.indices, 0U);
  weld(box);
  EXPECT_EQ(box.positions.size(), 24U);
  EXPECT_EQ(box.indices.size(), 36U);
  EXPECT_EQ(first_at_position({vec3(0), vec3(1), vec3(-0.F), vec3(1)}), (std::vector<std::uint32_t>{0, 1, 0, 1}));

  const std::vector<vec3> broken(1'000'000, vec3(std::numeric_limits<float>::quiet_NaN()));
  EXPECT_EQ(first_at_position(broken).back(), broken.size() - 1);
}

TEST(RootMotion, WhatIsMeasuredIsWhatIsRemoved) {
  Model model = test::model_of(test::box_primitive());
  model.nodes.push_back({"foot"});
  const auto walk = [](int node) { return Track{.node = node, .times = {0, 2}, .values = {vec4(0), {3, 1, 4, 0}}}; };
  model.clips = {{"walk", "", 2, {walk(0), walk(1)}}, {"kick", "", 2, {walk(1)}}};
  EXPECT_EQ(horizontal_travel(model, model.clips[0]), vec3(3, 0, 4));
  EXPECT_EQ(remove_horizontal_travel(model), (std::vector<float>{5, 0}));
  for (const Track& track : model.clips[0].tracks) EXPECT_EQ(track.values[1], vec4(0, 1, 0, 0));
  EXPECT_EQ(model.clips[1].tracks[0].values[1], vec4(3, 1, 4, 0));
}

TEST(Slerp, FollowsTheArcAtEveryAngle) {
  const glm::dvec3 axis(0.6, 0, 0.8);
  for (int degrees = 0; degrees < 180; ++degrees) {
    for (int step = 0; step <= 16; ++step) {
      const auto turn = [&](double share) { return to_key(glm::angleAxis(glm::radians(degrees * share), axis)); };
      EXPECT_LT(glm::distance(Slerp(turn(0), -turn(1)).at(step / 16.F), turn(step / 16.0)), 1e-6F) << degrees;
    }
  }
}

float highest_above(const ConvexHull& hull, std::span<const vec3> points) {
  float highest = -1;
  for (const vec4 plane : hull.planes) {
    for (const vec3 point : points) highest = std::max(highest, glm::dot(plane, vec4(point, 1)));
  }
  return highest;
}

TEST(ConvexHull, ATurnedGridOfPointsIsABox) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any(-1, 1);
  for (int round = 0; round < 300; ++round) {
    const quat turn = round == 0 ? quat(1, 0, 0, 0) : glm::normalize(quat{any(random), any(random), any(random), 0.3F});
    std::vector<vec3> points(343);
    for (int i = 0; i < 343; ++i) points[i] = turn * vec3(i % 7, i / 7 % 7 * 2, i / 49 * 3) + 0.1F;
    std::ranges::shuffle(points, random);
    const ConvexHull hull = convex_hull(points, 3e-5F);
    EXPECT_EQ(hull.planes.size(), 6U) << round;
    EXPECT_NEAR(highest_above(hull, points), 0, 3e-5F);
    float length = 0;
    for (const auto& [from, to] : hull.edges) length += glm::distance(from, to);
    EXPECT_NEAR(length, 4 * (6 + 12 + 18), 1e-3F);
  }
}

TEST(ConvexHull, ASphereKeepsItsQuadsUnlessTheyAreTooMany) {
  const std::vector<vec3> points = test::sphere_primitive(24).positions;
  const ConvexHull hull = convex_hull(points, 1.5e-6F);
  EXPECT_EQ(hull.planes.size(), 24U * 48);
  EXPECT_NEAR(highest_above(hull, points), 0, 2e-6F);
  EXPECT_TRUE(convex_hull(points, 1.5e-6F, 24 * 48 - 1).planes.empty());
  EXPECT_TRUE(convex_hull(points, 1.5e-6F, 10).edges.empty());
}

TEST(ConvexHull, FlatPointsHaveAnOutlineAndNoFaces) {
  const ConvexHull square = convex_hull({{{0, 0, 0}, {1, 0, 1}, {2, 0, 0}, {2, 0, 2}, {0, 0, 2}}}, 1e-5F);
  EXPECT_TRUE(square.planes.empty());
  ASSERT_EQ(square.edges.size(), 4U);
  for (const auto& [from, to] : square.edges) EXPECT_EQ(glm::distance(from, to), 2);

  const ConvexHull line = convex_hull({{{0, 1, 0}, {0, 0, 0}, {0, 3, 0}}}, 1e-5F);
  EXPECT_EQ(line.edges, (std::vector<std::pair<vec3, vec3>>{{{0, 0, 0}, {0, 3, 0}}}));
}

TEST(HullPoints, KeepsCornersAndStopsAtTheCount) {
  EXPECT_TRUE(std::ranges::is_permutation(hull_points(test::box_primitive({2, 4, 6}).positions, 32),
                                          corners_of({{-1, -2, -3}, {1, 2, 3}})));
  EXPECT_EQ(hull_points(test::sphere_primitive(24).positions, 32).size(), 32U);
  EXPECT_EQ(hull_points({{vec3(1)}}, 32), std::vector(4, vec3(1)));
}

}  // namespace
}  // namespace gg
