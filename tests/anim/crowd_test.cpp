#include "greengames/anim/crowd.hpp"

#include "greengames/anim/extent.hpp"
#include "greengames/anim/player.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "reference.hpp"

namespace gg::test {
namespace {

/// A skin of two nodes in every three, in reverse order.
Skin some_joints(const Model& model) {
  Skin skin;
  for (int node = static_cast<int>(model.nodes.size()) - 1; node >= 0; --node) {
    if (node % 3 == 1) continue;
    skin.joints.push_back(node);
    skin.inverse_binds.push_back(to_matrix(model.nodes[node / 2].local));
  }
  return skin;
}

std::vector<anim::Instance> mixed_instances(const std::vector<anim::Animation>& clips, int count) {
  std::vector<anim::Instance> instances(count);
  for (int i = 0; i < count; ++i) {
    instances[i] = {i % 5 == 4 ? nullptr : &clips[0], i % 3 == 1 && i / 16 != 1 ? &clips[1] : nullptr, i % 50 * 0.011F,
                    0.2F, 0.4F};
  }
  return instances;
}

using Crowds = EverySet;
GG_ON_EVERY_SET(Crowds);

TEST_P(Crowds, MatchTheReferenceAndWriteNothingElse) {
  for (const int nodes : {1, 19, 150}) {
    const Model model = random_model(nodes, {.nodes = nodes, .turn = 0.1F});
    const Skin skin = some_joints(model);
    const anim::Rig rig(model, tested_set);
    const std::vector<anim::Animation> clips{
        anim::Animation(rig, model.clips[0]),
        anim::Animation(rig, model.clips[1], nodes == 19 ? 0 : anim::default_tolerance)};
    const std::vector<anim::Instance> instances = mixed_instances(clips, nodes == 19 ? 35 : 43);

    std::vector<mat4> expected;
    for (const anim::Instance& instance : instances) {
      auto locals = reference_locals(model, instance.animation ? &model.clips[0] : nullptr, instance.seconds);
      if (instance.other) locals = reference_blend(locals, reference_locals(model, &model.clips[1], 0.2), 0.4F);
      const std::vector<mat4> world = reference_world(model, locals);
      for (std::size_t j = 0; j < skin.joints.size(); ++j) {
        expected.push_back(world[skin.joints[j]] * skin.inverse_binds[j]);
      }
    }
    expected.emplace_back(1);
    std::vector<anim::Affine> palettes(expected.size());
    anim::Crowd crowd(rig, anim::Binding(skin, tested_set));
    crowd.animate({}, palettes);
    crowd.animate(instances, palettes);
    EXPECT_LT(difference(palettes, expected), anim::default_tolerance) << nodes << " nodes";
  }
}

TEST_P(Crowds, ShowWhatPlayersDo) {
  const Model model = random_model(3, {.turn = 0.1F});
  const Skin skin = some_joints(model);
  const anim::Rig rig(model, tested_set);
  const anim::Binding binding(skin, tested_set);
  const std::vector<anim::Animation> clips = anim::make_animations(rig, model);
  const std::array<const anim::Animation*, 3> choices{nullptr, &clips.front(), &clips.back()};

  // Every run of three clips: settled, fading, interrupted, and with a node that skips its fade.
  std::vector players(4 * 27, anim::Player(rig));
  std::vector<anim::Instance> instances;
  std::vector<mat4> expected;
  for (std::size_t i = 0; i < players.size(); ++i) {
    anim::Player& player = players[i];
    const std::size_t kind = i % 4, run = i / 4;
    for (const std::size_t choice : {run % 3, run / 3 % 3, run / 9}) {
      player.advance(kind == 2 ? 0.05 : 0.3);
      player.play(choices.at(choice), {}, 0.2F);
    }
    if (kind == 3) player.skip_fade(2);
    player.advance(kind == 0 ? 0.3 : 0.07);
    anim::Pose pose(rig);
    player.evaluate(pose);
    const std::vector<anim::Affine> world = world_of(rig, pose);
    for (std::size_t j = 0; j < binding.size(); ++j) {
      expected.push_back(world[skin.joints[j]].matrix() * skin.inverse_binds[j]);
    }
    instances.push_back(player.instance());
    EXPECT_EQ(instances.back().pose != nullptr, kind >= 2);
  }
  std::vector<anim::Affine> palettes(expected.size());
  anim::Crowd(rig, binding).animate(instances, palettes);
  EXPECT_LT(difference(palettes, expected), 2e-5F);
}

TEST_P(Crowds, ThreadsChangeNoResult) {
  const Model model = random_model(1, {.nodes = 40});
  const anim::Rig rig(model, tested_set);
  const anim::Binding binding(some_joints(model), tested_set);
  const std::vector<anim::Animation> clips = anim::make_animations(rig, model);
  const std::vector<anim::Instance> instances = mixed_instances(clips, 2001);
  const auto on = [&](unsigned threads) {
    ThreadPool pool(threads);
    std::vector<anim::Affine> palettes(instances.size() * binding.size());
    anim::Crowd(rig, binding, &pool).animate(instances, palettes);
    return palettes;
  };
  EXPECT_TRUE(on(1) == on(3));
}

TEST(Loading, CanBeCancelled) {
  const Model model = random_model(1);
  const Host host{.is_cancelled = [] { return true; }};
  EXPECT_THROW((void)anim::make_animations(anim::Rig(model), model, anim::default_tolerance, host), Cancelled);
  EXPECT_THROW((void)anim::clip_bounds(model, host), Cancelled);
}

}  // namespace
}  // namespace gg::test
