#include "greengames/model/pose.hpp"

#include <glm/gtc/quaternion.hpp>
#include <hwy/targets.h>

#include "reference.hpp"

namespace gg::test {
namespace {

using Posing = EverySet;
GG_ON_EVERY_SET(Posing);

TEST_P(Posing, BlendsTheShortWayRound) {
  const Model model = random_model(1, {.nodes = 37, .turn = 0.6F});
  const anim::Rig rig(model, tested_set);
  const auto from = reference_locals(model, &model.clips[0], 0.3), to = reference_locals(model, &model.clips[1], 0.4);
  for (const float weight : {0.0F, 0.3F, 1.0F}) {
    anim::Pose pose(from, tested_set);
    anim::blend(pose, anim::Pose(to), weight);
    EXPECT_LT(difference(world_of(rig, pose), reference_world(model, reference_blend(from, to, weight))), 1e-5F);
  }
}

TEST_P(Posing, MasksWeighEachNode) {
  Model model = random_model(2, {.nodes = 21});
  for (int n = 0; n < 21; ++n) model.nodes[n].parent = n < 2 ? n - 1 : n - 2;  // Two chains from node 0.
  const anim::Rig rig(model, tested_set);
  anim::Mask mask(rig);
  mask.set_subtree(rig, 3, 1);
  mask.set(18, 0.5F);

  const auto from = reference_locals(model, &model.clips[0], 0.3), to = reference_locals(model, &model.clips[1], 0.4);
  std::vector<Transform> expected = from;
  for (int n = 3; n < 21; n += 2) expected[n] = to[n];
  expected[18] = reference_blend(from, to, 0.5F)[18];
  anim::Pose pose(from, tested_set);
  anim::blend(pose, anim::Pose(to), 1, &mask);
  EXPECT_LT(difference(world_of(rig, pose), reference_world(model, expected)), 1e-5F);
}

TEST_P(Posing, RotatesANodeAboutItsOwnAxes) {
  const Model model = random_model(3);
  const anim::Rig rig(model, tested_set);
  const quat turn = glm::angleAxis(0.7F, vec3(1, 0, 0));
  std::vector<Transform> expected = local_pose(model);
  expected[1].rotation *= turn;
  anim::Pose pose(rig);
  pose.rotate(1, turn);
  EXPECT_LT(difference(world_of(rig, pose), reference_world(model, expected)), 1e-5F);
}

TEST_P(Posing, HangsFromTheRootAndFollowsPins) {
  Model model;
  model.nodes = {{.local = {{1, 0, 0}}}, {.parent = 0, .local = {{0, 1, 0}}}, {.parent = 1, .local = {{0, 0, 1}}}};
  const anim::Rig rig(model, tested_set);
  const anim::Affine root(to_matrix({.translation = {10, 0, 0}, .scale = vec3(2)}));
  const std::array pins{anim::Pin{1, anim::Affine(to_matrix({{0, 50, 0}}))}};
  std::vector<anim::Affine> world(3);
  anim::to_world(rig, rig.rest(), world, root, pins);
  EXPECT_EQ(world[0].translation(), vec3(12, 0, 0));
  EXPECT_EQ(world[1], pins[0].world);
  EXPECT_EQ(world[2].matrix(), to_matrix({{0, 50, 1}}));
}

TEST_P(Posing, KeepsItsInstructionSetToItself) {
  const Model model = random_model(1);
  const anim::Rig rig(model, tested_set);
  EXPECT_EQ(anim::Pose(rig).instruction_set().name(), tested_set.name());
  EXPECT_EQ(anim::Rig(model).rest().instruction_set().name(), anim::InstructionSet::available().front().name());
}

TEST(InstructionSets, LeaveHighwaysChoiceAlone) {
  hwy::GetChosenTarget().DeInit();
  const anim::Rig rig(random_model(1), anim::InstructionSet::available().back());
  EXPECT_EQ(world_of(rig, rig.rest()).size(), rig.size());
  EXPECT_FALSE(hwy::GetChosenTarget().IsInitialized());
}

}  // namespace
}  // namespace gg::test
