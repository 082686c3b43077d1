#include "greengames/model/settle.hpp"

#include <functional>

#include "greengames/model/normals.hpp"
#include "greengames/model/pose.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg {
namespace {

Model settled(Model model) {
  Diagnostics log;
  settle(model, "m", log);
  return model;
}

TEST(Settle, PutsParentsFirstWithoutMovingAnything) {
  Model model = test::model_of(test::box_primitive());
  model.nodes[0].parent = 1;
  model.nodes.push_back({"root", none, {{5, 0, 0}}});
  model = settled(model);
  EXPECT_EQ(model.nodes[0].name, "root");
  EXPECT_EQ(rest_box(model).centre(), vec3(5, 0, 0));
}

TEST(Settle, MakesFlatNormalsThatFaceOutwards) {
  Model model = test::model_of(test::box_primitive());
  model.meshes[0].primitives[0].normals.clear();
  const Primitive box = settled(model).meshes[0].primitives[0];
  ASSERT_EQ(box.normals.size(), 24U);
  for (std::size_t v = 0; v < 24; ++v) EXPECT_EQ(glm::dot(box.normals[v], box.positions[v]), 0.5F);
}

TEST(Normals, AreSmoothAcrossSeamsBelowTheCrease) {
  Primitive sphere = test::sphere_primitive(16);
  const std::size_t vertices = sphere.positions.size();
  make_normals(sphere, 40);
  EXPECT_LE(sphere.positions.size(), vertices);
  for (std::size_t v = 0; v < sphere.positions.size(); ++v) {
    EXPECT_GT(glm::dot(sphere.normals[v], sphere.positions[v]), 0.995F);
  }
}

TEST(Settle, SortsMergesAndNormalisesWeights) {
  Model model = test::bending_tube(4, 0);
  model.meshes[0].primitives[0].joints[0] = {1, 2, 1, 99};
  model.meshes[0].primitives[0].weights[0] = {0.5F, 3, 0.5F, 0};
  const Primitive tube = settled(model).meshes[0].primitives[0];
  EXPECT_EQ(tube.joints[0], glm::u16vec4(2, 1, 0, 0));
  EXPECT_EQ(tube.weights[0], vec4(0.75F, 0.25F, 0, 0));
}

TEST(Settle, SeparatesSkinnedFromRigidUses) {
  Model model = test::bending_tube(2, 0);
  model.meshes[0].primitives.push_back(test::box_primitive());
  model.nodes.push_back({.name = "statue", .mesh = 0});
  const std::size_t triangles = count_triangles(model);
  model = settled(model);
  EXPECT_EQ(count_triangles(model), triangles);
  for (const Node& node : model.nodes) {
    if (node.mesh == none) continue;
    for (const Primitive& part : model.meshes[node.mesh].primitives) EXPECT_EQ(part.weights.empty(), node.skin == none);
  }
}

TEST(Settle, KeepsAJumpBetweenKeysAtOneTime) {
  Model model = test::model_of(test::box_primitive());
  const std::vector<vec4> values{vec4(0), vec4(2), vec4(9), vec4(7), vec4(9)};
  model.clips.emplace_back().tracks.push_back(
      {0, Property::translation, Interpolation::linear, {0, 1, 1, 0.5F, 2}, values});
  const Clip clip = settled(model).clips[0];
  EXPECT_EQ(clip.seconds, 2);
  EXPECT_NEAR(sample(clip.tracks[0], 0.5F).x, 1, 1e-5F);
  EXPECT_EQ(sample(clip.tracks[0], 1).x, 9);
}

TEST(Settle, ARotationTooSmallToNormaliseBecomesTheIdentity) {
  Model model = test::bending_tube(1, 1);
  model.clips[0].tracks[1].values[0] = {5e-23F, 0, 0, 0};
  EXPECT_EQ(settled(model).clips[0].tracks[1].values[0], vec4(0, 0, 0, 1));
}

TEST(Settle, RefusesWhatCannotBeMended) {
  const std::vector<std::function<void(Model&)>> damages{
      [](Model& m) { m.nodes[0].parent = 2; },
      [](Model& m) { m.nodes[0].mesh = 7; },
      [](Model& m) { m.nodes[1].local.scale.x = NAN; },
      [](Model& m) { m.skins[0].inverse_binds.pop_back(); },
      [](Model& m) { m.clips[0].tracks[0].values.pop_back(); },
      [](Model& m) { m.meshes[0].primitives[0].indices[0] = 9999; },
      [](Model& m) { m.meshes[0].primitives[0].joints[0].x = 3; },
      [](Model& m) { m.meshes[0].primitives[0].positions[0].x = INFINITY; }};
  for (const auto& damage : damages) {
    Model model = test::bending_tube(3, 1);
    damage(model);
    EXPECT_EQ(test::refusal_of([&] { return settled(model); }).code, "GB810");
  }
}

}  // namespace
}  // namespace gg
