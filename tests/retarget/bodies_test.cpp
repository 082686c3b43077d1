#include "bodies.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

#include "greengames/model/pose.hpp"
#include "greengames/retarget/add_clips.hpp"
#include "greengames/retarget/humanoid.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using retarget::BodyPart;
using retarget::NamePair;
using retarget::Side;

Model squatter(const Build& build = {}) {
  Model source = body_of(build);
  add_squat(source, build);
  return source;
}

Model lent(const Model& source, Model model, const std::vector<NamePair>& pairs = {}, std::string* report = nullptr) {
  Diagnostics log;
  retarget::check_pairs(model, std::array{&source}, pairs, "model");
  retarget::add_clips(model, source, "squat.fbx", log, {}, pairs);
  if (report != nullptr) *report = text_of(log);
  return model;
}

/// At rest for a negative time.
vec3 place_of(const Model& body, const std::string& part, float time) {
  return world_pose(body, time < 0 ? nullptr : &body.clips.at(0), time).at(bone_of(body, part))[3];
}

/// Holds the model to the squat of a lender that faces +Z.
void expect_squat(const Model& model, const Model& source, const Build& build, const Build& lender) {
  const quat back = glm::angleAxis(-build.facing, vec3(0, 1, 0));
  const float ratio = (build.thigh + build.shin) / (lender.thigh + lender.shin);
  for (const float time : {0.F, 0.31F, 0.5F, 1.F}) {
    for (const char* part : {"foot.L", "foot.R", "toes.L", "toes.R"}) {
      EXPECT_LT(glm::distance(place_of(model, part, time), place_of(model, part, -1)), 2e-3F) << part << " " << time;
    }
    EXPECT_NEAR(place_of(model, "thigh.L", time).y - build.ankle,
                (place_of(source, "thigh.L", time).y - lender.ankle) * ratio, 2e-3F);
    EXPECT_NEAR(glm::distance(place_of(model, "foot.L", time), place_of(model, "shin.L", time)), build.shin, 1e-3F);
    const vec3 hip = place_of(model, "thigh.L", time), to_knee = back * (place_of(model, "shin.L", time) - hip),
               to_ankle = back * (place_of(model, "foot.L", time) - hip);
    EXPECT_GT(glm::cross(to_knee, to_ankle).x, -1e-3F) << "the knee bends forwards";
    for (const auto& [from, to] : {std::pair{"arm.L", "forearm.L"},
                                   {"forearm.L", "hand.L"},
                                   {"index0.L", "index1.L"},
                                   {"arm.R", "hand.R"},
                                   {"arm.R", "arm.L"}}) {
      const vec3 own = back * (place_of(model, to, time) - place_of(model, from, time));
      EXPECT_LT(glm::distance(own, place_of(source, to, time) - place_of(source, from, time)), 2e-3F) << to;
    }
  }
}

TEST(Bodies, AnyLendsToAnyWithItsFeetPlantedAndItsLimbsAlike) {
  std::mt19937 random(7);
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 101) / 100;
  };
  const auto any_build = [&](int naming) {
    Build build{static_cast<Naming>(naming)};
    const bool has_five =
        build.naming == Naming::mixamo || build.naming == Naming::unreal || build.naming == Naming::biped;
    if (build.naming != Naming::rigify) build.spine_bones = 1 + static_cast<int>(random() % (has_five ? 5 : 3));
    build.thigh = between(0.2F, 0.6F), build.shin = between(0.2F, 0.6F);
    build.ankle = between(0.04F, 0.1F), build.hip_width = between(0.15F, 0.4F), build.foot = between(0.1F, 0.3F);
    return build;
  };
  for (int pair = 0; pair < 49; ++pair) {
    SCOPED_TRACE(pair);
    const Build lender = any_build(pair / 7);
    Build build = any_build(pair % 7);
    build.arm_droop = random() % 2 == 0 ? 0 : between(0.5F, 1.F);
    build.facing = glm::half_pi<float>() * static_cast<float>(random() % 4);
    build.unit = random() % 2 == 0 ? 1 : 0.01F;
    build.axes = random() % 3 == 0 ? 0 : random();
    build.loose_feet = random() % 4 == 0;
    const Model source = squatter(lender);
    expect_squat(lent(source, body_of(build)), source, build, lender);
  }
}

TEST(Bodies, TheLenderMayAlsoHaveOtherAxesUnitsAndFacingAndAnAPose) {
  const Model source = squatter();
  const Model other = lent(source, body_of({.naming = Naming::unreal,
                                            .spine_bones = 5,
                                            .arm_droop = 0.8F,
                                            .facing = 3.1415927F,
                                            .unit = 0.01F,
                                            .axes = 5}));
  const Build build{Naming::vroid, 2, 0.3F, 0.5F};
  expect_squat(lent(other, body_of(build)), source, build, {});
}

TEST(Bodies, TheSameNamesAndLengthsInAnAPoseAreAnotherBody) {
  const Model source = squatter();
  for (const Build build :
       {Build{.arm_droop = 0.7F}, Build{.facing = 3.1415927F}, Build{.thigh = 0.6F, .shin = 0.6F}}) {
    const Model model = lent(source, body_of(build));
    expect_squat(model, source, build, {});
    for (const Track& track : model.clips[0].tracks) {
      EXPECT_TRUE(track.property == Property::rotation || track.node == bone_of(model, "hips")) << track.node;
    }
  }
}

TEST(Bodies, TheSameBodyGetsTheVeryKeys) {
  const Model source = squatter();
  std::string report;
  const Model model = lent(source, body_of({}), {}, &report);
  EXPECT_EQ(report, "");
  for (const float time : {0.F, 0.4F, 1.F}) {
    EXPECT_EQ(world_pose(model, &model.clips[0], time), world_pose(source, &source.clips[0], time));
  }
}

TEST(Bodies, ALenderMayRestInAFrameOfItsClip) {
  for (const bool bound : {true, false}) {
    const Model source = squatter();
    Model posed = source;
    const std::vector<Transform> frame = local_pose(source, &source.clips[0], 0.8F);
    for (std::size_t node = 0; node < frame.size(); ++node) posed.nodes[node].local = frame[node];
    if (!bound) posed.skins.clear(), posed.meshes.clear(), posed.nodes.pop_back();
    const Build build{
        .naming = bound ? Naming::biped : Naming::mixamo, .thigh = 0.3F, .shin = 0.35F, .axes = bound ? 3U : 0U};
    expect_squat(lent(posed, body_of(build)), source, build, {});
  }
}

TEST(Bodies, TravelIsScaledByTheLegs) {
  Model source = body_of({});
  source.clips = {{"walk",
                   "walk",
                   1,
                   {{bone_of(source, "hips"),
                     Property::translation,
                     Interpolation::linear,
                     {0, 1},
                     {{0, 1.05F, 0, 0}, {0, 1.05F, 3, 0}}}}}};
  const Model model = lent(source, body_of({Naming::unity, 3, 0.3F, 0.3F}));
  EXPECT_LT(glm::distance(place_of(model, "hips", 1), place_of(model, "hips", -1) + vec3(0, 0, 2)), 1e-4F);
}

TEST(Bodies, TheUserPairsWhatNamesDoNotTell) {
  const Model source = squatter();
  const Build build{.naming = Naming::unreal, .thigh = 0.3F, .shin = 0.4F, .arm_droop = 0.6F, .axes = 9};
  Model model = body_of(build);
  std::vector<NamePair> pairs;
  for (const char* part : {"hips", "thigh.L", "thigh.R", "shin.L", "shin.R", "forearm.L"}) {
    std::string& name = model.nodes[bone_of(model, part)].name = "os" + std::to_string(pairs.size());
    pairs.emplace_back(source.nodes[bone_of(source, part)].name.substr(10), name);
  }
  std::swap(pairs[1].first, pairs[1].second);
  std::string report;
  expect_squat(lent(source, model, pairs, &report), source, build, {});
  EXPECT_FALSE(report.contains("GB826")) << report;
  pairs.pop_back();
  (void)lent(source, model, pairs, &report);
  EXPECT_TRUE(report.contains("1 bone of the model had no match in this file: os5")) << report;

  const auto refusal = [&](const std::vector<NamePair>& given) {
    return refusal_of([&] { return lent(source, model, given); });
  };
  EXPECT_EQ(refusal({{"Hips", "os0"}, {"Head", "os0"}}).message, "\"os0\" is paired twice");
  EXPECT_EQ(refusal({{"Hips", "haed"}}).fix, "did you mean \"head\"?");
  EXPECT_EQ(refusal({{"Tail", "os0"}}).code, "GB828");
}

TEST(Bodies, ControlsTwistsAndTipsHaveNoPart) {
  const auto part_of = [](const std::vector<std::string>& names, BodyPart part) {
    Model model;
    for (const std::string& name : names) model.nodes.push_back({name, static_cast<int>(model.nodes.size()) - 1});
    const int node = retarget::Humanoid(model).bone(part, Side::left);
    return node == none ? "" : model.nodes[node].name;
  };
  EXPECT_EQ(part_of({"ik_foot_l", "LeftFootIK", "Foot.L_end", "foot_l"}, BodyPart::foot), "foot_l");
  EXPECT_EQ(part_of({"upperarm_twist_01_l", "lShldrBend"}, BodyPart::upper_arm), "lShldrBend");
  EXPECT_EQ(part_of({"ORG-thigh.L", "thigh.L", "DEF-thigh.L", "DEF-thigh.L.001"}, BodyPart::upper_leg), "DEF-thigh.L");
  EXPECT_EQ(part_of({"Hero_Hips", "Hero_LeftUpLeg", "Hero_LeftLeg"}, BodyPart::lower_leg), "Hero_LeftLeg");
  EXPECT_EQ(part_of({"leg-left", "shin-left"}, BodyPart::upper_leg), "leg-left");
  EXPECT_EQ(part_of({"left_collar", "left_shoulder", "left_elbow"}, BodyPart::upper_arm), "left_shoulder");
  EXPECT_EQ(part_of({"Muslo.Izq", "Pierna.Izq"}, BodyPart::lower_leg), "Pierna.Izq");
  EXPECT_EQ(part_of({"front_thigh.L", "mixamorigleftupleg"}, BodyPart::upper_leg), "mixamorigleftupleg");
}

TEST(Bodies, MorphTracksPairByTheirTargetsNames) {
  const auto face = [](const char* name, std::vector<MorphTarget> targets) {
    Model model = model_of(box_primitive());
    model.nodes[0].name = model.meshes[0].name = name;
    model.meshes[0].primitives[0].morphs.resize(targets.size());
    model.meshes[0].morph_targets = std::move(targets);
    return model;
  };
  Model source = face("Head", {{"Blink"}, {"Smile"}, {"Frown"}});
  source.clips.push_back({"talk", "talk", 1, {}, {{0, Interpolation::linear, {0, 1}, {0, 0.1F, 0.2F, 1, 0.9F, 0.8F}}}});
  const Model model = lent(source, face("Face", {{"smile"}, {"Jaw", 0.5F}, {"Blink"}}));
  EXPECT_EQ(model.clips.at(0).morph_tracks.at(0).weights, (std::vector{0.1F, 0.5F, 0.F, 0.9F, 0.5F, 1.F}));
}

}  // namespace
}  // namespace gg::test
