#include <glm/ext/quaternion_trigonometric.hpp>

#include "fitting.hpp"
#include "support/host.hpp"

namespace gg::fit {
namespace {

/// The bound on a 2 m tube: that of the keys, the weights and the positions together.
constexpr float invisible = 1.3e-3F;

Model moving_box(Track track) {
  Model model = test::model_of(test::box_primitive());
  model.clips.push_back({"move", "", track.times.back(), {std::move(track)}});
  return model;
}

TEST(Keys, ErrorAtTheSkinIsBoundedAndReported) {
  for (std::uint32_t seed = 1; seed <= 6; ++seed) {
    const Model model = test::bending_tube(static_cast<int>(seed * seed + 1), 2, seed);
    const Fitted fitted = fit_checked(model);
    const float found = worst_distance(model, fitted.model);
    EXPECT_LT(found, invisible) << seed;
    EXPECT_LE(found, 1.2F * (*change_about(fitted, "keys").error + *change_about(fitted, "vertices").error)) << seed;
    EXPECT_LT(fitted.glb.bytes.size(), gltf::write(model).bytes.size());
    EXPECT_EQ(fitted.model.clips[1].seconds, model.clips[1].seconds);
  }
}

TEST(Keys, TheResultDoesNotDependOnThreads) {
  const Model model = test::bending_tube(70, 5);
  EXPECT_EQ(fit(model, {}, "", test::host()).glb.bytes, fit(model, {}, "").glb.bytes);
}

TEST(Keys, SteadyMotionKeepsOnlyItsEnds) {
  Track track{0, Property::translation};
  for (int key = 0; key <= 300; ++key) {
    track.times.push_back(static_cast<float>(key) / 30);
    track.values.emplace_back(track.times.back(), 0, 0, 0);
  }
  const Track result = fit_checked(moving_box(track)).model.clips[0].tracks[0];
  EXPECT_EQ(result.times, (std::vector<float>{0, 10}));
  EXPECT_EQ(result.values.back(), vec4(10, 0, 0, 0));
}

TEST(Keys, AFullTurnIsNotMistakenForStillness) {
  Track track{0, Property::rotation};
  for (int key = 0; key <= 60; ++key) {
    track.times.push_back(static_cast<float>(key) / 30);
    track.values.push_back(to_key(glm::angleAxis(6.2831853F * static_cast<float>(key) / 60, vec3(0, 1, 0))));
  }
  const Model model = moving_box(track), result = fit_checked(model).model;
  EXPECT_LT(worst_distance(model, result), invisible);
  EXPECT_LE(result.clips[0].tracks[0].times.size(), 9U);
}

TEST(Keys, StepsStayAtTheirTimes) {
  const Track track{0,
                    Property::scale,
                    Interpolation::step,
                    {0, 0.1F, 0.337F, 0.5F, 1},
                    {vec4(1), vec4(1), vec4(0), vec4(0), vec4(2)}};
  const Track result = fit_checked(moving_box(track)).model.clips[0].tracks[0];
  EXPECT_EQ(result.interpolation, Interpolation::step);
  EXPECT_EQ(result.times, (std::vector<float>{0, 0.337F, 1}));
}

TEST(Keys, SplinesKeepTheirShape) {
  const vec4 up(0, 9, 0, 0), zero(0);
  const Model model =
      moving_box({0, Property::translation, Interpolation::cubic, {0, 1}, {zero, zero, up, -up, zero, zero}});
  EXPECT_LT(worst_distance(model, fit_checked(model).model), 1e-4F);
}

TEST(Keys, ASmallMovingPartIsJudgedByItsOwnSize) {
  Model model = test::bending_tube(6, 1);
  add_shape(model, test::box_primitive({500, 1, 500}), {0, -1, 0});
  EXPECT_LT(*change_about(fit_checked(model), "keys").error, invisible);
}

TEST(Keys, AttachmentsKeepTheirMotionAndRigControlsLoseIt) {
  Model model = test::bending_tube(3, 1);
  for (const char* name : {"spike", "handIK.l", "IKTarget", "ctrl_foot"}) {
    model.clips[0].tracks.push_back({static_cast<int>(model.nodes.size()),
                                     Property::translation,
                                     Interpolation::linear,
                                     {0, 1},
                                     {vec4(0), {1, 0, 0, 0}}});
    model.nodes.push_back({name, 2});
  }
  const Model result = fit_checked(model, {.keep = {"ctrl_foot"}}).model;
  const auto travel = [&](const char* name) {
    return local_pose(result, result.clips.data(), 1).at(find_node(result, name)).translation.x;
  };
  EXPECT_EQ(travel("spike"), 1);
  EXPECT_EQ(travel("ctrl_foot"), 1);
  EXPECT_EQ(travel("handIK.l"), 0);
  EXPECT_EQ(travel("IKTarget"), 0);
}

TEST(LongClips, AreSplitIntoPartsThatJoinUp) {
  Model model = test::bending_tube(3, 2, 1, 61.5F);
  model.clips[1].name = "quieto";
  const Model result = fit_checked(model).model;
  std::vector<std::string> names;
  names.reserve(result.clips.size());
  for (const Clip& clip : result.clips) names.push_back(clip.name);
  ASSERT_EQ(names, (std::vector<std::string>{"clip-0-1", "clip-0-2", "clip-0-3", "quieto", "quieto-2", "quieto-3"}));
  for (int part = 0; part < 3; ++part) {
    EXPECT_EQ(result.clips[part].seconds, 20.5F);
    for (const float seconds : {0.F, 7.3F, 20.5F}) {
      const vec4 tip = world_pose(model, model.clips.data(), 20.5F * part + seconds)[2][3];
      EXPECT_LT(glm::distance(tip, world_pose(result, &result.clips[part], seconds)[2][3]), invisible);
    }
  }
}

TEST(LongClips, ThirtySecondsIsNotTooLongButTooManyPartsAreRefused) {
  Model model = moving_box({0, Property::translation, Interpolation::linear, {0, 30}, {vec4(0), vec4(1, 0, 0, 0)}});
  EXPECT_EQ(fit_checked(model).model.clips.size(), 1U);
  model.clips[0].seconds = 1e9F;
  EXPECT_EQ(test::refusal_of([&] { return fit(model, {}, ""); }).code, "GB830");
}

}  // namespace
}  // namespace gg::fit
