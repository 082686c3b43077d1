#include <glm/ext/matrix_transform.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/matrix.hpp>

#include <random>

#include "fitting.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fit {
namespace {

float allowed_for(const Model& model) { return 7e-4F * rest_box(model).diagonal(); }

/// Positive for a model whose faces all point outwards.
float signed_volume(const Model& model) {
  const std::vector<mat4> world = world_pose(model);
  float volume = 0;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
      const std::vector<vec3> at = posed_positions(model, node, primitive, world);
      for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        const mat3 corners(at[primitive.indices[i]], at[primitive.indices[i + 1]], at[primitive.indices[i + 2]]);
        volume += glm::determinant(corners) / 6 * glm::sign(glm::determinant(world[node]));
      }
    }
  }
  return volume;
}

void animate(Model& model, int node, float radians) {
  if (model.clips.empty()) model.clips.push_back({"move", "", 1});
  const quat rest = model.nodes[node].local.rotation;
  model.clips[0].tracks.push_back({node,
                                   Property::rotation,
                                   Interpolation::linear,
                                   {0, 1},
                                   {to_key(rest), to_key(rest * glm::angleAxis(radians, vec3(0, 0, 1)))}});
}

/// Boxes of different sizes on a grid, each turning by itself.
Model turning_boxes(int count, const auto& radians_of) {
  Model model;
  for (int i = 0; i < count; ++i) {
    animate(model,
            add_shape(model, test::box_primitive({0.5F, 0.2F + 1e-3F * static_cast<float>(i), 0.5F}),
                      vec3(i % 20, i / 20, 0)),
            radians_of(i));
  }
  return model;
}

TEST(Collapse, RandomTreesLookTheSame) {
  for (std::uint32_t seed = 1; seed <= 25; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> any(-1, 1);
    Model model = test::model_of(test::box_primitive());
    for (int i = 1; i < 14; ++i) {
      const int node = add_shape(model, test::box_primitive({1, 1 + random() % 3, 1}),
                                 {any(random), any(random), any(random)}, static_cast<int>(random() % (i + 1)) - 1);
      Transform& local = model.nodes[node].local;
      local.rotation = glm::normalize(quat{any(random), any(random), any(random), any(random)});
      const std::array scales{vec3(1), vec3(0.8F), vec3(-1), vec3(1, 1.3F, 0.7F), vec3(-1, 1, 1)};
      local.scale = scales[random() % scales.size()];
      if (random() % 4 == 0) animate(model, node, any(random));
    }
    const Model result = fit_checked(model).model;
    EXPECT_LT(worst_distance(model, result), allowed_for(model)) << seed;
    EXPECT_NEAR(signed_volume(result), signed_volume(model), 0.02F) << seed;
  }
}

TEST(Collapse, KeepsAttachmentPointsAndNamedNodes) {
  Model model;
  model.nodes.push_back({"group", none, {{0, 2, 0}}});
  for (int i = 1; i <= 3; ++i) add_shape(model, test::box_primitive(vec3(i)), vec3(4 * i), 0);
  model.nodes.push_back({"muzzle", 1, {{0, 0, 1}}});
  const Model result = fit_checked(model, {.keep = {"shape-3"}}).model;
  EXPECT_EQ(result.nodes.size(), 3U);
  EXPECT_EQ(world_pose(result).at(find_node(result, "muzzle"))[3], vec4(4, 6, 5, 1));
  EXPECT_EQ(result.meshes.at(result.nodes.at(find_node(result, "shape-3")).mesh).primitives[0].indices.size(), 36U);
}

TEST(Collapse, InstancesStaySharedUntilNodesRunOut) {
  for (const std::size_t count :
       {profile::contract[profile::Limit::nodes], profile::contract[profile::Limit::nodes] + 1}) {
    Model model;
    for (std::size_t i = 0; i < count; ++i) add_shape(model, test::box_primitive(), vec3(2 * i));
    const Model result = fit_checked(model).model;
    EXPECT_EQ(result.nodes.size(), count == profile::contract[profile::Limit::nodes] ? count : 1);
    EXPECT_EQ(result.meshes.size(), 1U);
    EXPECT_EQ(count_triangles(result), 12 * count);
  }
}

TEST(Skins, OnOneSkeletonMergeWhateverTheirSpaces) {
  Model model = test::bending_tube(5, 1);
  for (int i = 1; i <= 5; ++i) {
    const mat4 space = glm::scale(glm::translate(mat4(1), vec3(i)), vec3(2));
    Primitive primitive = model.meshes[0].primitives[0];
    transform_primitive(primitive, glm::inverse(space) * glm::scale(mat4(1), vec3(1 + i, 1, 1 + i)));
    model.nodes[add_shape(model, primitive, vec3(0))].skin = i;
    for (mat4& bind : model.skins.emplace_back(Skin(model.skins[0])).inverse_binds) bind *= space;
  }
  const Model result = fit_checked(model).model;
  EXPECT_EQ(result.skins.size(), 1U);
  EXPECT_EQ(result.meshes.size(), 1U);
  EXPECT_LT(worst_distance(model, result), allowed_for(model));
}

TEST(Skins, BoundInDifferentPosesAreReboundWhenTooMany) {
  Model model = test::bending_tube(5, 1);
  for (int i = 1; i <= 5; ++i) {
    model.nodes[add_shape(model, model.meshes[0].primitives[0], vec3(0))].skin = i;
    model.skins.emplace_back(Skin(model.skins[0])).inverse_binds[2][3].x += 0.01F * static_cast<float>(i);
  }
  const Fitted fitted = fit_checked(model);
  EXPECT_LT(worst_distance(model, fitted.model), *change_about(fitted, "rest pose").error + allowed_for(model));
  EXPECT_LT(*change_about(fitted, "rest pose").error, 0.01F);
}

TEST(Skins, TooManyJointsAreSplitWithoutLoss) {
  for (const int joints : {64, 65, 200}) {
    const Model model = test::bending_tube(joints, 1);
    const Fitted fitted = fit_checked(model);
    EXPECT_EQ(fitted.model.skins.size() > 1, joints > 64);
    EXPECT_FALSE(has_change(fitted, "folded"));
    EXPECT_EQ(count_triangles(fitted.model), count_triangles(model));
    EXPECT_LT(worst_distance(model, fitted.model), allowed_for(model));
  }
}

TEST(Skins, JointsPastAllSkinsAreFoldedAndTheErrorIsReported) {
  const Model model = test::bending_tube(400, 1);
  const Fitted fitted = fit_checked(model, {.keep = {"joint-399"}});
  const float reported = *change_about(fitted, "folded").error;
  EXPECT_LT(reported, 1e-3F);
  EXPECT_LT(worst_distance(model, fitted.model), reported + allowed_for(model));
  EXPECT_GT(fitted.model.nodes.size(), 225U);
  EXPECT_NE(find_node(fitted.model, "joint-399"), none);
}

TEST(Skins, JointsThatShearTheirChildrenAreFoldedLastAndTheRestPoseStays) {
  for (const int every : {1, 4}) {
    Model model = test::bending_tube(300, 0);
    for (int joint = 0; joint < 300; ++joint) {
      const float sign = joint / every % 2 == 0 ? 1 : -1;
      Transform& local = model.nodes[joint].local;
      local.rotation = glm::angleAxis(joint % 2 == 0 ? 0.4F : -0.4F, vec3(0, 0, 1));
      if (joint % every == 0) local.scale.x = std::pow(1.02F, sign);
    }
    const std::vector<mat4> world = world_pose(model);
    for (int joint = 0; joint < 300; ++joint) model.skins[0].inverse_binds[joint] = glm::inverse(world[joint]);
    const Fitted fitted = fit_checked(model);
    EXPECT_LT(*change_about(fitted, "folded").error, 1e-4F) << every;
    for (int joint = 0; every > 1 && joint < 300; joint += every) {
      EXPECT_NE(find_node(fitted.model, model.nodes[joint].name), none) << joint;
    }
  }
}

TEST(RigidParts, BecomeSkinsToShareAPrimitive) {
  const Model model = turning_boxes(100, [](int) { return 1.F; });
  const Fitted fitted = fit_checked(model);
  EXPECT_TRUE(has_change(fitted, "100 rigid parts"));
  EXPECT_LT(worst_distance(model, fitted.model), allowed_for(model));
}

TEST(RigidParts, TheLeastMovingStopWhenNodesRunOut) {
  const Model model = turning_boxes(300, [](int i) { return i % 3 == 0 ? 0.01F : 1.F; });
  const Fitted fitted = fit_checked(model);
  EXPECT_LT(*change_about(fitted, "folded").error, 0.005F);
  EXPECT_LT(worst_distance(model, fitted.model), 0.005F + allowed_for(model));
}

TEST(Nodes, EmptyOnesGoOnlyAsFarAsTheLimitNeeds) {
  Model model = test::model_of(test::box_primitive());
  Budget all;
  for (int i = 0; i < 300; ++i) all.keep.push_back(model.nodes.emplace_back("point-" + std::to_string(i)).name);
  const Model result = fit_checked(model, {.keep = {"point-299"}}).model;
  EXPECT_EQ(result.nodes.size(), profile::contract[profile::Limit::nodes]);
  EXPECT_NE(find_node(result, "point-299"), none);

  const Diagnostic refusal = test::refusal_of([&] { return fit(model, all, "a.glb"); });
  EXPECT_TRUE(refusal.message.contains("nodes remain")) << refusal.message;
  EXPECT_TRUE(std::ranges::contains(refusal.remedies, Remedy::keep_parts));
}

}  // namespace
}  // namespace gg::fit
