#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <functional>

#include "greengames/anim/internal/packing/pack.hpp"
#include "greengames/model/pose.hpp"
#include "reference.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using enum Interpolation;
using Sampling = EverySet;
GG_ON_EVERY_SET(Sampling);

/// The worst error in the first clip: before, within and after it, and on and just before one track's keys.
float worst_error(const Model& model, float tolerance = anim::default_tolerance) {
  const Clip& clip = model.clips[0];
  const anim::Rig rig(model, tested_set);
  const anim::Animation animation(rig, clip, tolerance);
  std::vector<float> times;
  for (int i = -1; i < 25; ++i) times.push_back(clip.seconds * i / 23);
  for (const float key : clip.tracks.empty() ? std::vector<float>() : clip.tracks[0].times) {
    times.insert(times.end(), {key, std::nextafter(key, -1.0F)});
  }
  anim::Pose pose(rig);
  float worst = 0;
  for (const float seconds : times) {
    anim::sample(animation, seconds, pose);
    worst = std::max(worst,
                     difference(world_of(rig, pose), reference_world(model, reference_locals(model, &clip, seconds))));
  }
  return worst;
}

Model one_track(Track track) {
  Model model = model_of(box_primitive());
  track.node = 0;
  model.clips.push_back({.seconds = track.times.back(), .tracks = {track}});
  return model;
}

anim::PackedClip packed(const Model& model) {
  return anim::pack(anim::Rig(model, tested_set), model.clips[0], anim::default_tolerance);
}

TEST_P(Sampling, MatchesTheReferenceAtEverySize) {
  for (const int nodes : {1, 2, 7, 16, 17, 41, 256, 300}) {
    for (const float turn : {0.01F, 0.3F}) {
      const Model model = random_model(nodes, {.nodes = nodes, .turn = turn});
      EXPECT_LT(worst_error(model), anim::default_tolerance) << nodes << " nodes";
      EXPECT_TRUE(packed(model).exact.empty());
    }
  }
}

TEST_P(Sampling, MatchesTheReferenceForEveryKindOfKey) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    for (const auto& kinds : {std::vector{linear}, {step}, {cubic}, {linear, step, cubic}}) {
      const Model model = random_model(seed, {.nodes = 9, .interpolations = kinds, .shared_times = seed % 2 == 0});
      EXPECT_LT(worst_error(model), anim::default_tolerance) << "seed " << seed;
      EXPECT_TRUE(packed(model).exact.empty());
    }
  }
}

TEST_P(Sampling, KeepsATighterTolerance) {
  const Model model = random_model(5, {.interpolations = {linear, step, cubic}});
  EXPECT_LT(worst_error(model, 1e-4F), 1e-4F);
  EXPECT_LT(worst_error(model, 0), 1e-5F);
}

TEST_P(Sampling, KeepsTheToleranceUnderALargeScale) {
  Model model = random_model(3);
  for (Node& node : model.nodes) {
    node.local.translation /= 100.0F;
    if (node.parent == none) node.local.scale *= 100.0F;
  }
  std::erase_if(model.clips[0].tracks, [](const Track& track) { return track.property != Property::rotation; });
  EXPECT_LT(worst_error(model), anim::default_tolerance);
  EXPECT_FALSE(packed(model).fine.keys.empty());
}

TEST_P(Sampling, TurnsAtAnEvenPaceBetweenDistantKeys) {
  for (const float degrees : {5.0F, 30.0F, 90.0F, 179.0F}) {
    const vec4 turned = to_key(glm::angleAxis(glm::radians(degrees), glm::normalize(vec3(1, 2, 3))));
    const Model model = one_track({.property = Property::rotation, .times = {0, 2}, .values = {{0, 0, 0, 1}, turned}});
    EXPECT_LT(worst_error(model), anim::default_tolerance) << degrees;
  }
}

TEST_P(Sampling, TurnsHingesAtAnEvenPace) {
  for (int axis = 0; axis < 3; ++axis) {
    const vec4 turned = to_key(glm::angleAxis(1.2F, mat3(1)[axis]));
    Model model = one_track({.property = Property::rotation, .times = {0, 2}, .values = {{0, 0, 0, 1}, turned}});
    model.nodes[0].local.rotation = quat(0.5F, 0.5F, 0.5F, 0.5F);
    EXPECT_LT(worst_error(model), anim::default_tolerance) << axis;
    EXPECT_EQ(packed(model).coarse.fields, 1);
  }
}

TEST_P(Sampling, OverwritesWhateverThePoseHeld) {
  const Model model = random_model(4);
  const anim::Rig rig(model, tested_set);
  const std::vector<anim::Animation> clips = anim::make_animations(rig, model);
  anim::Pose fresh(rig), used(rig);
  anim::sample(clips[0], 0.3F, fresh);
  const std::vector<std::function<void()>> changes{
      [&] { anim::sample(clips[0], 0.1F, used); }, [&] { anim::sample(clips[1], 0.1F, used); },
      [&] { used = rig.rest(); }, [&] { anim::blend(used, anim::Pose(local_pose(random_model(5))), 0.5F); },
      [&] { used.set(0, {}); }};
  for (const auto& change : changes) {
    change();
    anim::sample(clips[0], 0.3F, used);
    EXPECT_EQ(world_of(rig, used), world_of(rig, fresh));
  }
}

TEST_P(Sampling, StepsExactlyOnTheKey) {
  EXPECT_LT(worst_error(one_track({.interpolation = step,
                                   .times = {0.1F, 0.3F, 0.30001F, 29.7F},
                                   .values = {{1, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 3, 0}, {-1, 0, 0, 0}}})),
            anim::default_tolerance);
}

TEST_P(Sampling, ScalesToNothingAndTravelsFar) {
  EXPECT_LT(worst_error(one_track({.property = Property::scale, .times = {0, 1}, .values = {{1, 1, 1, 0}, vec4(0)}})),
            anim::default_tolerance);
  EXPECT_LT(worst_error(one_track({.times = {0, 1}, .values = {vec4(0), {0, 0.001F, 500, 0}}})),
            anim::default_tolerance);
}

TEST_P(Sampling, HoldsPosesEmptyClipsAndOddTimes) {
  Model model = one_track({.times = {0}, .values = {{1, 2, 3, 0}}});
  EXPECT_EQ(worst_error(model), 0);
  model.clips[0].tracks.clear();
  EXPECT_EQ(worst_error(model), 0);

  model = random_model(1);
  const anim::Rig rig(model, tested_set);
  const anim::Animation animation(rig, model.clips[0]);
  const auto at = [&](float seconds) {
    anim::Pose pose(rig);
    anim::sample(animation, seconds, pose);
    return world_of(rig, pose);
  };
  EXPECT_EQ(at(NAN), at(0));
  EXPECT_EQ(at(-INFINITY), at(0));
  EXPECT_EQ(at(INFINITY), at(0.5F));
}

TEST(Packing, KeepsTracksAsTheyAreWhereTablesWouldBeHuge) {
  const Model model = random_model(2, {.nodes = 400, .interpolations = {linear, step}, .shared_times = false});
  EXPECT_TRUE(packed(model).coarse.words.empty());
  EXPECT_LT(anim::Animation(anim::Rig(model, tested_set), model.clips[0]).bytes(), 200'000);
  EXPECT_LT(worst_error(model), anim::default_tolerance);
}

TEST(Packing, ReachesNodesPastSixteenBitCells) {
  Model model = one_track({.times = {0, 1}, .values = {vec4(0), {1, 2, 3, 0}}});
  model.nodes.resize(21900);
  for (const int node : {21844, 21845, 21899}) {
    model.clips[0].tracks.push_back(model.clips[0].tracks[0]);
    model.clips[0].tracks.back().node = node;
  }
  const anim::Rig rig(model, tested_set);
  anim::Pose pose(rig);
  anim::sample(anim::Animation(rig, model.clips[0]), 0.5F, pose);
  for (const int node : {0, 21844, 21845, 21899}) EXPECT_NEAR(pose.get(node).translation.z, 1.5F, 1e-3F) << node;
}

TEST(Packing, SpendsOneWordOnARowOfThreeSmallMovements) {
  Track track;
  for (int key = 0; key < 900; ++key) {
    track.times.push_back(key / 30.0F);
    track.values.emplace_back(std::sin(key) / 8, std::sin(2 * key) / 8, std::cos(key) / 8, 0);
  }
  const Model model = one_track(track);
  EXPECT_LT(anim::Animation(anim::Rig(model, tested_set), model.clips[0]).bytes(), 4 * 900 + 700);
}

TEST(Packing, OutlivesTheModelAndTheRig) {
  const auto made = [] {
    const Model model = one_track({.times = {0, 1}, .values = {vec4(0), {2, 0, 0, 0}}});
    const anim::Rig rig(model, tested_set);
    return std::pair(anim::make_animations(rig, model), anim::Pose(rig));
  };
  auto [animations, pose] = made();
  anim::sample(animations[0], 0.5F, pose);
  EXPECT_NEAR(pose.get(0).translation.x, 1, 1e-4F);
}

}  // namespace
}  // namespace gg::test
