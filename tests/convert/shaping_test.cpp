#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <random>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/model/hull.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/root_motion.hpp"
#include "greengames/model/settle.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::convert {
namespace {

using Names = std::vector<std::string>;

Model settled(Model model) {
  Diagnostics log;
  settle(model, "a", log);
  return model;
}

/// The bending tube, in centimetres with Z up under a node that converts both, as exporters leave it.
Model exported_tube() {
  Model model = test::bending_tube(3, 1);
  model.nodes[0].parent = static_cast<int>(model.nodes.size());
  model.nodes.push_back({"Armature", none, {{}, glm::angleAxis(-1.5707964F, vec3(1, 0, 0)), vec3(0.01F)}});
  return settled(std::move(model));
}

/// A skin and instanced boxes under nodes that stretch, mirror and move in every way.
Model random_scene(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  const auto vector = [&] { return vec3{number(), number(), number()}; };
  Model model = seed % 2 == 0 ? exported_tube() : Model();
  model.clips.resize(1);
  const int box = static_cast<int>(model.meshes.size());
  model.meshes.resize(box + 2, {"box", {test::box_primitive({1, 2, 3})}});
  for (int i = 0; i < 5; ++i) {
    const int node = static_cast<int>(model.nodes.size());
    const std::array scales{vec3(1), vec3(2 + number()), vector() + 2.0F, vec3(-1, 1, 1)};
    const Transform local{vector(), glm::normalize(quat(1, vector())), scales[random() % 4]};
    model.nodes.push_back({"", node - 1 - static_cast<int>(random() % std::min(node + 1, 3)), local,
                           i == 4 || random() % 2 == 0 ? box + i % 2 : none});
    if (random() % 3 != 0) continue;
    const auto property = static_cast<Property>(random() % 3);
    Track& track = model.clips[0].tracks.emplace_back(node, property, Interpolation::cubic, std::vector{0.0F, 1.0F});
    for (int key = 0; key < 6; ++key) track.values.emplace_back(vector(), property == Property::rotation ? 1 : 0);
  }
  return settled(std::move(model));
}

std::vector<vec3> drawn(const Model& model, float seconds) {
  return posed_positions(model, world_pose(model, seconds < 0 ? nullptr : &model.clips[0], seconds));
}

TEST(Placement, MovesEveryPoseAsOne) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    const Model source = random_scene(seed);
    Model model = source;
    (void)place(model, {.up = Axis::z, .turn_degrees = 90, .scale = 3}, {}, "a");
    for (const float seconds : {-1.0F, 0.3F, 1.0F}) {
      const std::vector<vec3> before = drawn(source, seconds), after = drawn(model, seconds);
      for (std::size_t i = 0; i < before.size(); ++i) {
        const vec3 expected = vec3(-before[i].y, before[i].z, -before[i].x) * 3.0F;
        ASSERT_LT(glm::distance(after[i], expected), 1e-4F * (1 + glm::length(expected))) << "seed " << seed;
      }
    }
  }
}

TEST(Placement, LeavesNoHiddenScaleOrTurn) {
  Model model = exported_tube();
  (void)place(model, {.up = Axis::z, .height = 1.8F}, {}, "a");
  EXPECT_EQ(model.nodes[0].local, Transform{});
  for (const Node& node : model.nodes) EXPECT_LT(glm::distance(node.local.scale, vec3(1)), 1e-5F);
  for (const mat4& bind : model.skins[0].inverse_binds) EXPECT_NEAR(glm::length(bind[0]), 1, 1e-5);
  Box stored;
  for (const vec3 position : model.meshes[0].primitives[0].positions) stored.add(position);
  for (const Box& box : {stored, rest_box(model)}) {
    EXPECT_LT(glm::distance(box.centre(), vec3(0, 0.9F, 0)), 1e-5F);
    EXPECT_NEAR(box.min.y, 0, 1e-5);
  }
}

TEST(Placement, LeavesAPlainModelAloneAndRefusesAHeightForAFlatOne) {
  const Model source = test::bending_tube(3, 1);
  Model model = source;
  EXPECT_EQ(place(model, {}, {}, "a").scale, 1);
  EXPECT_EQ(model.meshes[0].primitives, source.meshes[0].primitives);
  EXPECT_EQ(model.skins, source.skins);
  Model flat = test::model_of(test::box_primitive({1, 0, 1}));
  EXPECT_EQ(test::refusal_of([&] { return place(flat, {.height = 1}, {}, "a"); }).code, "GB855");
  (void)place(flat, {.up = Axis::x, .height = 2}, {}, "a");
  EXPECT_LT(glm::distance(rest_box(flat).size(), vec3(0, 2, 2)), 1e-5F);
}

TEST(InPlace, RemovesTravelFromTheBodyAndItsFeetAndKeepsTheSway) {
  Model model{.nodes = {{"rig", none, {{}, glm::angleAxis(1.5707964F, vec3(0, 1, 0)), vec3(2)}},
                        {"body", 0, {}, 0},
                        {"foot", 0, {}, 1},
                        {"hand", 1, {}, 1}},
              .meshes = {{"", {test::sphere_primitive(8)}}, {"", {test::box_primitive()}}}};
  const auto track = [](int node, vec3 middle, vec3 end) {
    return Track{node, Property::translation, Interpolation::linear, {0, 1, 2}, {vec4(0), {middle, 0}, {end, 0}}};
  };
  model.clips = {
      {"walk", "", 2, {track(1, {2, 1, 1}, {4, 1, 0}), track(2, {3, 0, 0}, {4, 0, 0}), track(3, {0, 0, 0}, {1, 0, 0})}},
      {"reach", "", 2, {track(3, {0, 0, 0}, {1, 0, 0})}}};
  EXPECT_NEAR(remove_horizontal_travel(model).at(0), 8, 1e-4);
  const auto expect_key = [&](int index, int key, vec3 expected) {
    EXPECT_LT(glm::distance(vec3(model.clips[0].tracks[index].values[key]), expected), 1e-5F) << index << " " << key;
  };
  expect_key(0, 1, {0, 1, 1});
  expect_key(0, 2, {0, 1, 0});
  expect_key(1, 1, {1, 0, 0});
  expect_key(1, 2, {0, 0, 0});
  expect_key(2, 2, {1, 0, 0});
}

TEST(Parts, RemovesWhatHangsFromANodeAndKeepsBones) {
  Model source = test::bending_tube(3, 1);
  source.meshes.push_back({"Blade", {test::box_primitive()}});
  source.nodes.append_range(std::vector<Node>{{"Sword", 2, {}, 1}, {"Gem", 4, {}, 1}});
  for (const char* name : {"Sword", "sword", "Blade", "joint-2"}) {
    Model model = source;
    EXPECT_EQ(remove_parts(model, Names{name}, "a").triangles, 24U);
    EXPECT_EQ(model.nodes.size(), 4U);
  }
  const auto refusal = [&](const Names& names) {
    Model model = source;
    return test::refusal_of([&] { return remove_parts(model, names, "a"); });
  };
  EXPECT_EQ(refusal({"Sowrd"}).fix, "did you mean \"Sword\"?");
  EXPECT_EQ(refusal({"Sword", "tube"}).code, "GB715");
  EXPECT_EQ(find_nodes_to_keep(source, Names{"GEM"}, "a"), Names{"Gem"});
}

/// How far the hull falls short of the points, in the worst of many directions.
float shortfall(const std::vector<vec3>& points, const std::vector<vec3>& hull) {
  float worst = 0;
  for (const vec3 direction : test::sphere_primitive(10).positions) {
    const auto reach = [&](vec3 point) { return glm::dot(point, direction); };
    worst = std::max(worst, reach(std::ranges::max(points, {}, reach)) - reach(std::ranges::max(hull, {}, reach)));
  }
  return worst;
}

TEST(Hull, FollowsRoundFlatAndThinShapes) {
  for (const vec3 scale : {vec3(1), vec3(1, 0, 1), vec3(0, 1, 0), vec3(0)}) {
    std::vector<vec3> points = test::sphere_primitive(16).positions;
    for (vec3& point : points) point *= scale;
    const std::vector<vec3> hull = hull_points(points, 32);
    EXPECT_GE(hull.size(), 4U);
    EXPECT_LE(hull.size(), 32U);
    EXPECT_LT(shortfall(points, hull), scale.y == scale.x ? 0.13F : 0.02F);
    EXPECT_LT(shortfall(hull, points), 1e-6F);
  }
  const std::vector<vec3> box = test::box_primitive({1, 2, 3}).positions;
  EXPECT_EQ(hull_points(box, 32).size(), 8U);
  EXPECT_EQ(shortfall(box, hull_points(box, 32)), 0);
}

}  // namespace
}  // namespace gg::convert
