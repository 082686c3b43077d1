#include <glm/trigonometric.hpp>

#include <cmath>

#include "kit.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using namespace fo3d;
using Animations = Kit;

vec3 at(const Instance& instance, std::string_view bone) { return instance.bone(bone).value()[3]; }

/// Where the hand is, some time into the request (1, 1).
vec3 hand_after(Instance instance, float seconds, const PlayOptions& options = {}) {
  instance.play({1, 1}, {0, 1}, options);
  instance.advance(seconds);
  return at(instance, "Hand");
}

TEST_F(Animations, AnimChoosesAClip) {
  EXPECT_TRUE(near(hand_after(spawn("Anim 1 1 ModelFile rEACH Anim 1 1 ModelFile Raise"), 0.25F), {1.5F, 1.5F, 0}));
  EXPECT_TRUE(near(hand_after(spawn("Anim 1 1 ModelFile ~Base"), 0.25F), {2.5F, 1.5F, 0}));
  EXPECT_EQ(character->find_animation({1, 1})->clip, "Reach");

  Model prop = model_of(box_primitive());
  for (const char* name : {"Rig|Run", "Rig|Walk", "Other|Walk"}) prop.clips.push_back(sliding(name, 0, {}, {1, 1, 1}));
  write_model("prop.glb", prop);
  EXPECT_EQ(load("Model prop.glb Anim 1 1 ModelFile run").find_animation({1, 1})->clip, "Rig|Run");
  EXPECT_EQ(check("Model prop.glb Anim 1 1 ModelFile Walk"), Strings{"FO206"});
}

TEST_F(Animations, ATroupeMovesEachAsItWouldAlone) {
  for (const std::string twist : {"", " RotationBone Spine"}) {
    const auto shared = (wear("Anim 1 1 ModelFile Reach Anim 1 2 ModelFile Raise" + twist), character);
    constexpr int count = 41;
    std::vector<Instance> alone, together;
    std::vector<Instance*> all;
    together.reserve(count);
    int cues = 0;
    for (int i = 0; i < count; ++i) {
      all.push_back(&together.emplace_back(shared));
      all.back()->on_fraction({}, 0.05F, [&] { ++cues; });
      for (Instance* each : {all.back(), &alone.emplace_back(shared)}) {
        each->set_move_direction(i * 9.F, false);
        each->play({1, 1}, {}, {.start = i / 50.F});
        each->play({1, 2}, {});
      }
    }
    Troupe().advance(all, 0.1F);
    EXPECT_EQ(cues, count);
    for (int i = 0; i < count; ++i) {
      alone[i].advance(0.1F);
      EXPECT_TRUE(near(at(together[i], "Hand"), at(alone[i], "Hand"))) << i << twist;
    }
    EXPECT_FALSE(near(at(together[0], "Hand"), at(together[9], "Hand")));
  }
}

TEST_F(Animations, SpeedsMultiply) {
  const std::string text =
      "Anim 1 1 ModelFile Reach AnimSpeed 1 1 2 AnimSpeed 1 1 9 Speed 0.5 Layer 1 Value 1 Root Speed 3";
  EXPECT_TRUE(near(hand_after(spawn(text), 0.25F), {2.5F, 1.5F, 0}));
  EXPECT_EQ(character->find_animation({1, 1})->duration_ms, 500);
}

TEST_F(Animations, AliasesApplyOnceAndHideExactEntries) {
  wear(
      "Anim 1 3 ModelFile Reach AnimSpeed 1 3 2 Anim 0 3 ModelFile Step AnimSpeed 0 3 4 Anim 1 5 ModelFile Raise\n"
      "AnimSpeed 1 5 5 StateAnimEqual 0 1 StateAnimEqual 0 2 ActionAnimEqual 3 5 ActionAnimEqual 5 3");
  const FoundAnimation found = character->find_animation({0, 3}).value();
  EXPECT_EQ(std::tuple(found.key, found.clip, found.duration_ms), std::tuple(AnimationKey{1, 5}, "Raise", 200));
  EXPECT_EQ(character->animations(), (std::vector<AnimationKey>{{0, 3}, {0, 5}, {1, 3}, {1, 5}}));
}

TEST_F(Animations, RequestsLoopPlayOnceFreezeAndStartAnywhere) {
  const std::string text = "Anim 1 1 ModelFile Reach";
  EXPECT_NEAR(hand_after(spawn(text), 1.25F).x, 1.5F, 2e-3);
  EXPECT_NEAR(hand_after(spawn(text), 1.25F, {.once = true}).x, 3, 2e-3);
  EXPECT_NEAR(hand_after(spawn(text), 0.25F, {.start = 0.5F}).x, 2.5F, 2e-3);
  EXPECT_NEAR(hand_after(spawn(text), 0.25F, {.freeze = true, .start = 0.5F}).x, 2, 2e-3);

  Instance instance = spawn(text);
  EXPECT_TRUE(instance.play({1, 1}, {}));
  instance.advance(0.5F);
  EXPECT_FALSE(instance.play({1, 1}, {}));
  instance.dress({0, 2});
  EXPECT_FLOAT_EQ(instance.fraction(), 0.5F);
  EXPECT_TRUE(instance.play({1, 1}, {0, 1}));
  EXPECT_TRUE(instance.play({1, 1}, {0, 1}, {.once = true}));
  EXPECT_FLOAT_EQ(instance.fraction(), 0);
}

TEST_F(Animations, DisableAnimationInterpolationShowsTheNearestKey) {
  const std::string text = "Anim 1 1 ModelFile Reach DisableAnimationInterpolation";
  EXPECT_NEAR(hand_after(spawn(text), 0.4F).x, 1, 2e-3);
  EXPECT_NEAR(hand_after(spawn(text), 0.6F).x, 3, 2e-3);
}

TEST_F(Animations, AMissingPairKeepsTheClipOrTakesASubstitute) {
  const std::string text = "Anim 1 1 ModelFile Reach Layer 1 Value 1 Root DisableMesh Hair";
  Instance instance = spawn(text);
  instance.play({1, 1}, {});
  instance.advance(0.25F);
  instance.play({4, 9}, {0, 1});
  instance.advance(0.25F);
  EXPECT_NEAR(at(instance, "Hand").x, 2, 2e-3);
  EXPECT_EQ(mesh_names(*instance.outfit()), Strings{"Torso"});

  instance = spawn(text, {.substitute = [](const Description&, AnimationKey key) {
                     return key.state != 1 ? AnimationKey{1, key.action} : AnimationKey{1, 1};
                   }});
  instance.play({4, 9}, {});
  EXPECT_EQ(instance.animation()->clip, "Reach");
}

TEST_F(Animations, ChangesCrossFadeExceptOnAFastBoneThatGetsAChild) {
  folder.write("fo3d.json", R"({"transitionMs": 200})");
  const auto height_halfway = [&](const std::string& more, const Layers& before, const PlayOptions& options) {
    Instance instance =
        spawn(more + " Anim 1 1 ModelFile Raise Anim 1 3 ModelFile Reach Layer 1 Value 1 Attach hat.glb Link Hand");
    instance.play({1, 3}, before);
    return hand_after(std::move(instance), 0.1F, options).y;
  };
  EXPECT_NEAR(height_halfway("", {}, {}), 2.5F, 2e-3);
  EXPECT_NEAR(height_halfway("", {}, {.no_fade = true}), 3.5F, 2e-3);
  EXPECT_NEAR(height_halfway("FastTransitionBone Hand", {}, {}), 3.5F, 2e-3);
  EXPECT_NEAR(height_halfway("FastTransitionBone Hand", {0, 1}, {}), 2.5F, 2e-3);
}

TEST_F(Animations, CallbacksFireAtFractions) {
  Instance instance = spawn("Anim 1 1 ModelFile Reach Anim 1 3 ModelFile Step");
  std::string heard;
  instance.on_fraction({1, 1}, 0.5F, [&] { heard += 'm'; });
  instance.on_fraction({0, 3}, 0, [&] { heard += 's'; });
  instance.on_fraction({1, 3}, 1, [&] { heard += 'e', instance.play({1, 1}, {}, {.freeze = true}); });
  const auto run = [&](int steps) {
    for (int step = 0; step < steps; ++step) instance.advance(0.4F), heard += '.';
  };
  instance.play({1, 1}, {});
  run(4);
  instance.play({1, 3}, {}, {.once = true});
  run(6);
  EXPECT_EQ(heard, ".m..m.s..e....");
}

TEST_F(Animations, ChildrenFollowOnTheSameFrameAndPlayTheSameRequest) {
  Model gun = model_of(box_primitive());
  gun.clips = {sliding("Fire", 0, {0, 0, 0}, {0, 0, 1})};
  write_model("gun.glb", gun);
  folder.write("gun.fo3d", "Model gun.glb Anim 1 1 ModelFile Fire");
  Instance instance = spawn(
      "Anim 1 1 ModelFile Reach Layer 1 Value 1 Attach gun.fo3d Link Hand Speed 0.5 Layer 2 Attach coat.glb MoveY 7");
  instance.play({1, 1}, {0, 1});
  instance.advance(0.5F);
  instance.dress({0, 1, 1});
  EXPECT_TRUE(near(drawn(*instance.outfit(), "shape", instance.world()).box.centre(), {2, 1.5F, 0.25F}));
  EXPECT_TRUE(near(drawn(*instance.outfit(), "Coat", instance.world()).box.centre(), {2, 1.5F, 0}));

  std::vector<mat4> palette;
  instance.palette(instance.outfit()->batches[0], palette);
  EXPECT_TRUE(near(palette.back()[3], {2, 1.5F, 0}));
}

TEST_F(Animations, AClipFileMayAddJointsAndHoldAllowedGeometry) {
  Model file = bones();
  file.nodes.push_back({"Grip", 3});
  file.nodes.push_back({.name = "Dummy", .mesh = 0});
  file.meshes = {{"Dummy", {box_primitive()}}};
  file.clips = {sliding("Toss", 5, {0, 0, 0}, {0, 4, 0})};
  write_model("toss.glb", file);
  folder.write("parts/TEMPLATE_toss.fo3d", "AllowAnimationGeometry toss.glb Anim 1 1 toss.glb Toss");
  Instance instance = spawn("Include parts/TEMPLATE_toss.fo3d\nLayer 1 Value 1 Attach hat.glb Link Grip");
  instance.play({1, 1}, {0, 1}, {.start = 0.5F});
  EXPECT_TRUE(near(at(instance, "Hat"), {1, 3.5F, 0}));
  EXPECT_EQ(mesh_names(*instance.outfit()), (Strings{"Torso", "Hair", "Hat"}));
}

TEST_F(Animations, EmittersLiveWhileTheirLinkIsActive) {
  std::string events;
  Instance instance =
      spawn("Layer 1 Value 1 AttachParticles fx/jet.spk Link Head MoveZ 1 RotY 30",
            {.emitter_created = [&](const LiveEmitter& live) { events += '+' + std::to_string(live.id); },
             .emitter_removed = [&](const LiveEmitter& live) { events += '-' + live.emitter->resource; }});
  instance.dress({0, 1});
  instance.dress({0, 1, 5});
  instance.set_look_direction(60);
  instance.advance(0);
  ASSERT_EQ(instance.emitters().size(), 1U);
  EXPECT_TRUE(near(instance.emitters()[0].world[3], {0, 2, 1}));
  EXPECT_EQ(instance.emitters()[0].degrees, 90);
  instance.dress({});
  instance.dress({0, 1});
  EXPECT_EQ(events, "+1-fx/jet.spk+2");
}

TEST_F(Animations, EitherSwitchTurnsTheShadowOff) {
  EXPECT_FALSE(spawn("DisableShadow").casts_shadow());
  Instance instance = spawn("");
  EXPECT_TRUE(instance.casts_shadow());
  instance.set_shadow(false);
  EXPECT_FALSE(instance.casts_shadow());
}

TEST_F(Animations, FacingComesBetweenTheMoveAndTheRotation) {
  Instance instance = spawn("MoveX 5 RotZ 90");
  instance.set_move_direction(90, false);
  instance.advance(0);
  EXPECT_TRUE(near(at(instance, "Head"), {5, 0, 2}));
}

class Overlay : public Kit {
 protected:
  Instance walker(const std::string& more = "") {
    folder.write("fo3d.json", R"({"headBone": "Head", "legBones": ["Leg"], "transitionMs": 0})");
    std::string text =
        "RotationBone Spine Anim 1 1 ModelFile Raise Anim 1 17 ModelFile Step Anim 1 18 ModelFile Step\n";
    Instance instance = spawn(
        text + "Anim 0 3 ModelFile Step Anim 0 5 ModelFile Step Anim 0 15 ModelFile ~Step Anim 0 16 ModelFile ~Step " +
        more);
    instance.play({1, 1}, {});
    return instance;
  }

  static int action_when_looking(Instance& instance, float degrees, float seconds = 0.1F) {
    instance.set_look_direction(degrees);
    instance.advance(seconds);
    return instance.leg_action();
  }
};

TEST_F(Overlay, MovesOnlyTheLegsAtTheGroundsPace) {
  Instance instance = walker();
  instance.set_move_speed(30);
  EXPECT_EQ(action_when_looking(instance, 0, 0.5F), actions::walk);
  EXPECT_NEAR(at(instance, "Leg").x, 0.25F, 2e-3);
  EXPECT_NEAR(at(instance, "Hand").y, 3.5F, 2e-3);
  instance.set_move_speed(80);
  EXPECT_EQ(action_when_looking(instance, 0, 0.3F), actions::run);
  EXPECT_NEAR(at(instance, "Leg").x, 0.45F, 2e-3);
  instance.set_upright(false);
  EXPECT_EQ(action_when_looking(instance, 0), 0);
  EXPECT_NEAR(at(instance, "Leg").x, 0, 2e-3);
}

TEST_F(Overlay, WalksBackwardsWithHysteresis) {
  Instance instance = walker();
  instance.set_move_speed(60);
  EXPECT_EQ(action_when_looking(instance, 95), actions::walk);
  EXPECT_EQ(action_when_looking(instance, 96), actions::walk_back);
  EXPECT_TRUE(near(instance.bone("Hips").value()[2], {0, 0, -1}));
  instance.set_move_speed(120);
  EXPECT_EQ(action_when_looking(instance, -86), actions::run_back);
  EXPECT_EQ(action_when_looking(instance, -85), actions::run);
}

TEST_F(Overlay, DisableBackwardAnimLooksWhereItMoves) {
  Instance instance = walker("DisableBackwardAnim");
  instance.set_move_speed(60);
  EXPECT_EQ(action_when_looking(instance, 180), actions::walk);
  instance.set_move_direction(40);
  instance.advance(0.1F);
  EXPECT_TRUE(near(instance.bone("Head").value()[1], {0, 1, 0}));
}

TEST_F(Overlay, TwistsThenTurns) {
  Instance instance = walker();
  const auto twist_of = [&](const char* bone) {
    const vec4 up = instance.bone(bone).value()[1];
    return glm::degrees(std::atan2(up.z, up.y));
  };
  EXPECT_EQ(action_when_looking(instance, 100), 0);
  EXPECT_NEAR(twist_of("Spine"), 60, 0.1);
  EXPECT_NEAR(twist_of("Head"), 100, 0.1);
  EXPECT_EQ(action_when_looking(instance, 101), actions::turn_left);
  EXPECT_NEAR(twist_of("Head"), 0, 0.1);
  EXPECT_EQ(action_when_looking(instance, 101, 1), actions::turn_left);
  EXPECT_EQ(action_when_looking(instance, 101), 0);
  EXPECT_EQ(action_when_looking(instance, -10), actions::turn_right);
}

TEST_F(Overlay, AOneShotClipOwnsTheLegsOnlyWhileStanding) {
  Instance instance = walker();
  EXPECT_EQ(action_when_looking(instance, 120), actions::turn_left);
  instance.play({1, 1}, {}, {.once = true});
  EXPECT_EQ(action_when_looking(instance, 120), 0);
  instance.set_move_speed(60);
  EXPECT_EQ(action_when_looking(instance, 120), actions::walk);
}

}  // namespace
}  // namespace gg::test
