#include <glm/trigonometric.hpp>

#include <bit>

#include "reading.hpp"

namespace gg::test {
namespace {

constexpr const char *translation = "Lcl Translation", *rotation = "Lcl Rotation", *scaling = "Lcl Scaling";

Model keyed(const Keys& keys, const char* property = translation, double start = 0, double end = 4) {
  Sketch sketch;
  sketch.take("take", start, end);
  sketch.animate(sketch.node("node"), property, {keys});
  return read(sketch);
}

float x_at(const Model& model, float seconds) { return place_of(model, "node", vec3(0), seconds).x; }

TEST(FbxTake, StartsAtZeroAndIsCutToItsRange) {
  const Model model = keyed({{0, 10}, {0, 10}}, translation, 2, 5);
  EXPECT_EQ(model.clips.at(0).source, "take");
  EXPECT_FLOAT_EQ(model.clips[0].seconds, 3);
  EXPECT_FLOAT_EQ(x_at(model, 0), 2);
  EXPECT_FLOAT_EQ(x_at(model, 3), 5);
  EXPECT_EQ(model.clips[0].tracks.size(), 1U);
}

TEST(FbxTake, WithoutARangeItSpansItsKeysAndOneKeyIsAPose) {
  EXPECT_FLOAT_EQ(keyed({{1, 3}, {0, 1}}, translation, 0, 0).clips.at(0).seconds, 2);
  const Model pose = keyed({{0}, {7}}, translation, 0, 0);
  EXPECT_EQ(pose.clips.at(0).seconds, 0);
  EXPECT_EQ(x_at(pose, 0), 7);
}

TEST(FbxTake, EmptyTakesGoAndTracksAreOptional) {
  Sketch sketch = waving_sheet(1, 1, 1);
  sketch.take("Take 001", 0, 1);
  const Model model = read(sketch, {.clips = false, .images = false});
  ASSERT_EQ(model.clips.size(), 1U);
  EXPECT_EQ(model.clips[0].seconds, 2);
  EXPECT_TRUE(model.clips[0].tracks.empty() && model.images.empty());
}

TEST(FbxTake, TheNewTimeUnitIsUnderstood) {
  Sketch sketch;
  sketch.new_time_code = true;
  sketch.take("take", 0, 2);
  sketch.animate(sketch.node("node"), translation, {{{0, 2}, {0, 1}}});
  EXPECT_FLOAT_EQ(read(sketch).clips.at(0).seconds, 2);
}

TEST(FbxCurve, ConstantKeysStep) {
  const Model held = keyed({{0, 1 / 3.0, 2}, {1, 2, 3}, Keys::constant});
  EXPECT_EQ(held.clips.at(0).tracks.at(0).interpolation, Interpolation::step);
  EXPECT_EQ(x_at(held, 0.333F), 1);
  EXPECT_EQ(x_at(held, 0.333333F), 2);
  const Model early = keyed({{0, 1, 2}, {1, 2, 3}, Keys::constant_next});
  EXPECT_EQ(x_at(early, 1), 2);
  EXPECT_EQ(x_at(early, 1.001F), 3);
}

TEST(FbxCurve, EachTangentModeHasTheSlopesThatAutodesksEvaluatorGivesIt) {
  struct Case {
    int flags;
    std::array<float, 3> data;
    float leaving, arriving;  // The slopes at 0.5 s and at 2 s.
  };
  for (const auto& [flags, data, leaving, arriving] :
       {Case{Keys::user, {5, 7}, 5, 7}, Case{Keys::automatic, {}, 1.667F, 0.767F},
        Case{Keys::automatic, {30, -30}, 1.567F, 0.597F}, Case{Keys::time_independent, {}, 1.5F, 0.88F},
        Case{Keys::progressive, {}, 1.5F, 0.6F}, Case{Keys::tcb, {0.5F, 0, 0}, 0.833F, 0.383F},
        Case{Keys::tcb, {0, 0.5F, 0}, 1.833F, 0.483F}, Case{Keys::tcb, {0, 0, 0.5F}, 1.833F, 1.05F}}) {
    const Model model = keyed({{0, 0.5, 2, 3, 4}, {0, 1, 3, 3.2F, 1}, flags, data});
    for (const float u : {0.1F, 0.3F, 0.6F, 0.85F}) {
      const float hermite = 1 + 2 * u * u * (3 - 2 * u) + 1.5F * u * (1 - u) * (leaving * (1 - u) - arriving * u);
      EXPECT_NEAR(x_at(model, 0.5F + 1.5F * u), hermite, 6e-4F) << std::hex << flags;
    }
  }
  EXPECT_FLOAT_EQ(x_at(keyed({{0, 1, 2, 3}, {0, 1, 1, 5}, Keys::clamped}), 1.3F), 1);
}

TEST(FbxCurve, WeightsStretchTheHandlesInTime) {
  const auto weights = std::bit_cast<float>(7999 | 1000 << 16);
  const Model model = keyed({{0, 1}, {0, 1}, Keys::user | Keys::weighted, {0, 0, weights}});
  // Halfway along the Bézier curve through (0, 0), (0.8, 0), (0.9, 1) and (1, 1).
  EXPECT_NEAR(x_at(model, (3 * 0.8F + 3 * 0.9F + 1) / 8), 0.5F, 1e-3F);
}

TEST(FbxCurve, ExtrapolatesBothWays) {
  struct Case {
    char mode;
    int repeats;
    float early, late;  // At 0.75 s and at 4.25 s.
  };
  for (const auto& [mode, repeats, early, late] :
       {Case{'C', -1, 0, 4}, Case{'R', -1, 3, 1}, Case{'M', -1, 3, 1}, Case{'K', -1, -5, 9}, Case{'A', -1, -5, 9},
        Case{'A', 1, -4, 8}, Case{'R', 1, 0, 4}}) {
    const Model model = keyed({{2, 3}, {0, 4}, Keys::linear, {}, mode, repeats}, translation, 0, 5);
    EXPECT_NEAR(x_at(model, 0.75F), early, 1e-3F) << mode;
    EXPECT_NEAR(x_at(model, 4.25F), late, 1e-3F) << mode;
  }
  EXPECT_NEAR(x_at(keyed({{2, 3}, {0, 4}, Keys::linear, {}, 'M'}), 3.25F), 3, 1e-3F);
}

TEST(FbxCurve, EndlessRepetitionAndBrokenKeysAreRefused) {
  EXPECT_EQ(refusal_of([] { return keyed({{0, 1e-6}, {0, 1}, Keys::linear, {}, 'R'}, translation, 0, 30'000); }).code,
            "GB811");
  EXPECT_EQ(refusal_of([] { return keyed({{0, 1}, {0, 1}}, translation, 0, 1e6); }).code, "GB811");
  EXPECT_EQ(refusal_of([] { return keyed({{1, 0}, {0, 1}}); }).code, "GB820");
  EXPECT_EQ(refusal_of([] { return keyed({{0, 1, 2}, {0, 1}}); }).code, "GB820");
}

TEST(FbxBaking, ManyTurnsAboutAPivotStayOnTheCircle) {
  Sketch sketch;
  sketch.take("spin", 0, 1);
  sketch.animate(sketch.node("node", {{"RotationPivot", 1, 0, 0}}), rotation, {{}, {}, {{0, 1}, {0, 1440}}});
  const Model model = read(sketch);
  for (int step = 0; step <= 97; ++step) {
    const float time = step / 97.F, angle = glm::radians(1440 * time);
    EXPECT_TRUE(near(place_of(model, "node", vec3(0), time), {1 - std::cos(angle), -std::sin(angle), 0}, 1e-3F));
  }
}

TEST(FbxBaking, AnAngleThatWrapsBetweenFramesDoesNotSpin) {
  const Model model = keyed({{0, 1 / 30.0}, {179, -179}}, rotation);
  EXPECT_TRUE(near(place_of(model, "node", {0, 1, 0}, 1 / 60.F), {0, -1, 0}, 1e-3F));
}

/// Where (1, 1, 0) goes when the base layer holds `below` and a second layer holds `above`.
vec3 layered(const char* property, vec3 below, vec3 above, const Props& layer, const Keys& weight = {}) {
  const auto held = [](vec3 value) { return std::vector<Keys>{{{0}, {value.x}}, {{0}, {value.y}}, {{0}, {value.z}}}; };
  Sketch sketch;
  const Id node = sketch.node("node");
  sketch.take("take", 0, 1);
  sketch.animate(node, property, held(below));
  const Id upper = sketch.layer(layer);
  sketch.animate(node, property, held(above));
  sketch.animate(upper, "Weight", {weight});
  return place_of(read(sketch), "node", {1, 1, 0}, 0.5F);
}

TEST(FbxLayers, BlendByModeAndWeight) {
  const auto shift = [](const Props& layer, const Keys& weight = {}) {
    return layered(translation, {2, 0, 0}, {8, 0, 0}, layer, weight).x - 1;
  };
  EXPECT_FLOAT_EQ(shift({}), 10);
  EXPECT_FLOAT_EQ(shift({{"Weight", 25}}), 4);
  EXPECT_FLOAT_EQ(shift({{"BlendMode", 1}, {"Weight", 50}}), 4);
  EXPECT_FLOAT_EQ(shift({{"BlendMode", 2}, {"Weight", 50}}), 5);
  EXPECT_FLOAT_EQ(shift({{"Mute", 1}}), 2);
  EXPECT_FLOAT_EQ(shift({}, {{0, 1}, {0, 100}}), 6);
}

TEST(FbxLayers, AccumulateRotationAndScaleEitherWay) {
  EXPECT_TRUE(near(layered(rotation, {90, 0, 0}, {0, 0, 90}, {}), {-1, 0, 1}));
  EXPECT_TRUE(near(layered(rotation, {90, 0, 0}, {0, 0, 90}, {{"RotationAccumulationMode", 1}}), {0, 1, 1}));
  EXPECT_TRUE(near(layered(scaling, vec3(3), vec3(4), {{"Weight", 50}}), {6, 6, 0}));
  EXPECT_TRUE(near(layered(scaling, vec3(3), vec3(4), {{"ScaleAccumulationMode", 1}}), {7, 7, 0}));
}

}  // namespace
}  // namespace gg::test
