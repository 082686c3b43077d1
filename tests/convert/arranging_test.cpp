#include <algorithm>

#include "greengames/convert/convert.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/profile/engines.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::convert {
namespace {

using Texts = std::vector<std::string>;

struct Outcome : Converted {
  std::string report;

  [[nodiscard]] vec3 at(const char* node, const char* clip, float seconds) const {
    return world_pose(model, find_clip(model, clip), seconds).at(find_node(model, node))[3];
  }
};

Outcome converted(Model model, const Options& options = {}, float frame_rate = 0) {
  Diagnostics log;
  Outcome outcome{to_glb({.model = std::move(model), .files = {"thing.glb"}, .frame_rate = frame_rate}, options, log)};
  outcome.report = test::text_of(log);
  for (const Change& change : outcome.changes) {
    outcome.report += describe(change.what).summary + describe(change.what).details + '\n';
  }
  return outcome;
}

Options whole(Options options = {}) {
  options.budget.profile = profile::gltf;
  return options;
}

Options choosing(std::vector<ClipChoice> choices) { return {.clips = std::move(choices)}; }

/// A unit box for each name, side by side.
Model boxes(const Texts& names) {
  Model model;
  for (const std::string& name : names) {
    const auto index = static_cast<int>(model.nodes.size());
    model.nodes.push_back({name, none, {{2 * index, 0, 0}}, index});
    model.meshes.push_back({"", {test::box_primitive()}});
  }
  return model;
}

/// Lifts a node by a metre a second.
Clip lift(const std::string& name, int node, float from, float to) {
  return {name,
          name,
          to,
          {{node, Property::translation, Interpolation::linear, {from, to}, {vec4(0), {0, to - from, 0, 0}}}}};
}

Model with_clips(std::vector<Clip> clips) {
  Model model = boxes({"a", "b"});
  model.clips = std::move(clips);
  return model;
}

Texts clip_list(const Outcome& outcome) {
  Texts names;
  for (const Clip& clip : outcome.model.clips) names.push_back(clip.name);
  return names;
}

TEST(Timeline, ALateClipStartsAtZeroUnlessTheProfileKeepsTimes) {
  const Model model = with_clips({lift("Early", 0, 0.04F, 1.04F), lift("Late", 0, 40, 41)});
  const Outcome game = converted(model);
  EXPECT_FLOAT_EQ(game.model.clips.at(0).seconds, 1.04F);
  EXPECT_EQ(game.model.clips.at(1).seconds, 1);
  EXPECT_NEAR(game.at("a", "late", 0.25F).y, 0.25F, 1e-3);
  EXPECT_TRUE(game.report.contains("shifted 1 clip to start at zero: Late (from 40 s)")) << game.report;
  const Outcome kept = converted(model, whole());
  EXPECT_EQ(clip_list(kept), (Texts{"Early", "Late"}));
  EXPECT_EQ(kept.model.clips[1].tracks.at(0).times, (std::vector{40.F, 41.F}));
}

TEST(Timeline, RangesAreInSecondsOrFrames) {
  const Model model = with_clips({lift("hero@Take 1", 0, 0, 10), lift("Late", 0, 40, 44)});
  for (const auto& [wanted, rate, start, seconds] : {std::tuple{"hero@Take 1@1.5-3", 0.F, 1.5F, 1.5F},
                                                     {"hero@take 1@30f-90f", 0, 1, 2},
                                                     {"hero*@24-72F", 24, 1, 2},
                                                     {"hero@Take 1@8s-", 0, 8, 2},
                                                     {"Late@1-2", 0, 1, 1},
                                                     {"Late@42-44", 0, 2, 2},
                                                     {"Late@3-3", 0, 3, 0}}) {
    const Outcome outcome = converted(model, choosing({{wanted, "x"}}), rate);
    EXPECT_NEAR(outcome.model.clips.at(0).seconds, seconds, 1e-5) << wanted;
    EXPECT_NEAR(outcome.at("a", "x", seconds / 2).y, start + seconds / 2, 2e-3) << wanted;
  }
  for (const char* wanted : {"Late@3-1", "Late@2-9", "Late@x-2", "Late@2", "Late@-", "Late@4-4.01", "Late@1e9-inf"}) {
    EXPECT_EQ(test::refusal_of([&] { return converted(model, choosing({{wanted}})); }).code, "GB834") << wanted;
  }
}

TEST(Timeline, ClipsPlayTogether) {
  Model model =
      with_clips({lift("Lid", 0, 5, 6), lift("Coin+Gem", 1, 6, 7), lift("Far", 1, 50, 51), lift("Lid2", 0, 0, 3)});
  model.clips[0].tracks.push_back({1, Property::translation, Interpolation::step, {5}, {{2, 0, 0, 0}}});
  const Outcome outcome = converted(model, choosing({{"Lid+Coin+Gem", "open"}, {"Lid + Far", "both"}, {"Lid+Lid2"}}));
  EXPECT_EQ(clip_list(outcome), (Texts{"open", "both", "lid"}));
  EXPECT_NEAR(outcome.at("a", "open", 0.5F).y, 0.5F, 1e-3);
  EXPECT_NEAR(outcome.at("b", "open", 1.5F).y, 0.5F, 1e-3);
  EXPECT_NEAR(outcome.at("b", "both", 0.5F).y, 0.5F, 1e-3);
  EXPECT_TRUE(outcome.report.contains("Lid, Lid2; where two move the same thing, the first wins")) << outcome.report;
  EXPECT_EQ(test::refusal_of([&] { return converted(model, choosing({{"Lid*", "x"}})); }).code, "GB853");
}

TEST(Timeline, PatternsChooseWhatNoOtherChoiceHas) {
  const Model model = with_clips({lift("Rig|Walk_A", 0, 0, 1), lift("Rig|Walk_B", 0, 0, 1), lift("Rig|Hit", 1, 0, 1)});
  EXPECT_EQ(clip_list(converted(model, choosing({{"walk*"}, {"Walk_A", "caminar"}}))), (Texts{"walk-b", "caminar"}));
  EXPECT_EQ(clip_list(converted(model, whole(choosing({{"H?t"}, {"*"}})))),
            (Texts{"Rig|Hit", "Rig|Walk_A", "Rig|Walk_B"}));
  EXPECT_EQ(test::refusal_of([&] { return converted(model, choosing({{"Run*"}})); }).message,
            "no clip matches \"Run*\"");
  EXPECT_TRUE(converted(model).report.contains("caminar is Walk_A (the plainest of 2)"));
}

TEST(Timeline, MorphTracksAreCutAndJoinedToo) {
  Model model = boxes({"face"});
  model.meshes[0].morph_targets = {{"smile"}, {"blink"}};
  model.meshes[0].primitives[0].morphs.assign(2, {std::vector(24, vec3(0, 1, 0))});
  model.clips = {{"Smile", "Smile", 4, {}, {{0, Interpolation::linear, {0, 4}, {0, 0, 1, 0}}}},
                 {"Blink", "Blink", 2, {}, {{0, Interpolation::linear, {0, 2}, {0, 1, 0, 0}}}}};
  const Outcome outcome = converted(model, whole(choosing({{"Smile@1-3+Blink", "Both at once"}})));
  EXPECT_EQ(clip_list(outcome), Texts{"Both at once"});
  EXPECT_EQ(outcome.model.clips[0].morph_tracks.at(0).weights, (std::vector{0.25F, 1.F, 0.75F, 0.F}));
}

TEST(Timeline, AClipTooLongToSplitIsNamedAsTheCause) {
  const Model model = with_clips({lift("Epic", 0, 0, 1000), lift("Idle", 0, 0, 1)});
  const Outcome outcome = converted(model);
  EXPECT_EQ(outcome.dropped_clips, Texts{"Epic"});
  EXPECT_TRUE(outcome.report.contains("GB833: the clip \"Epic\" is too long to split: it lasts 1,000 s"))
      << outcome.report;
  EXPECT_EQ(test::refusal_of([&] { return converted(model, choosing({{"Epic"}})); }).code, "GB833");
  Options still = whole();
  still.budget.profile.most[profile::Limit::clips] = 0;
  EXPECT_EQ(converted(model, still).report, "left out 2 clips\n");
}

TEST(Growing, AModelWithNoSizeRestsInItsFullestPose) {
  Model model = boxes({"stem", "bloom"});
  Clip& grow = model.clips.emplace_back("Grow", "Grow", 3.F);
  for (int node = 0; node < 2; ++node) {
    model.nodes[node].local.scale = vec3(0);
    grow.tracks.push_back({node, Property::scale, Interpolation::linear, {0, 2, 3}, {vec4(0), {2, 2, 2, 0}, vec4(0)}});
  }
  const Outcome outcome = converted(model, {.placement = {.height = 1}});
  EXPECT_LT(glm::distance(outcome.size, vec3(2, 1, 1)), 1e-3F);
  const std::vector<vec3> half =
      posed_positions(outcome.model, world_pose(outcome.model, &outcome.model.clips.at(0), 1));
  EXPECT_NEAR(std::ranges::max(half, {}, [](vec3 point) { return point.y; }).y, 0.75F, 2e-3);
  EXPECT_EQ(converted(model, whole()).model.nodes.at(0).local.scale, vec3(0));

  model.nodes[0].local.scale = vec3(1);
  const Outcome part = converted(model, {.placement = {.scale = 2}});
  EXPECT_NEAR(part.size.y, 2, 1e-3);
  Box grown;
  for (const vec3 point : posed_positions(part.model, world_pose(part.model, &part.model.clips.at(0), 2)))
    grown.add(point);
  EXPECT_LT(glm::distance(grown.size(), vec3(8, 4, 4)), 1e-2F);
}

std::size_t boxes_drawn(const Model& model, const Options& options = {}) {
  return count_triangles(converted(model, options).model) / 12;
}

TEST(Helpers, AreLeftOutByTheEnginesConventions) {
  for (const char* name :
       {"UCX_Rock_01", "ns:UBX_Rock", "UCP_x", "USP_Rock_02", "MCDCX_Rock", "Wall-colonly.001", "Wall_ConvColOnly",
        "a$navmesh b", "Wall-occonly", "Guide-noimp", "Rock_LOD1", "rock.lod2", "LOD1_Rock", "Rock_Collider"}) {
    EXPECT_EQ(boxes_drawn(boxes({"Rock", name})), 1U) << name;
    EXPECT_EQ(boxes_drawn(boxes({name})), 1U) << name;
    EXPECT_EQ(boxes_drawn(boxes({"Rock", name}), whole()), 2U) << name;
    EXPECT_EQ(boxes_drawn(boxes({"Rock", name}), {.budget = {.keep = {name}}}), 2U) << name;
  }
  for (const char* name : {"Wall-col", "Wall-convcol", "Wall-occ", "USP_Slide", "Tree_LOD1", "Lodge1", "Rock_Clod2",
                           "Hadron_Collider", "Rock_LOD0"}) {
    EXPECT_EQ(boxes_drawn(boxes({"Rock", name})), 2U) << name;
  }
  EXPECT_EQ(boxes_drawn(boxes({"A_LOD2", "A_LOD1", "A_LOD3", "B_LOD0", "B_LOD1"})), 2U);
  Model groups = boxes({"LOD0", "LOD1", "near", "far", "UCX_near", "lamp"});
  groups.nodes[0].mesh = groups.nodes[1].mesh = none;
  groups.nodes[2].parent = 0, groups.nodes[3].parent = 1, groups.nodes[5].parent = 4;
  EXPECT_TRUE(converted(groups).report.contains("levels of detail: far, UCX_near (24 triangles)"));
}

TEST(Helpers, OnlyTheNamedPartsStay) {
  Model model = boxes({"Chair", "Table", "Cushion", "UCX_Chair", "Chair_LOD1"});
  model.nodes[2].parent = model.nodes[3].parent = 0;
  EXPECT_EQ(boxes_drawn(model, {.only = {"chair"}}), 2U);
  EXPECT_EQ(boxes_drawn(model, {.only = {"Chair_LOD1", "Chair"}}), 3U);
  const Outcome cushion = converted(model, whole({.only = {"Cush*"}}));
  EXPECT_EQ(cushion.model.nodes.size(), 2U);
  EXPECT_EQ(rest_box(cushion.model).centre(), vec3(4, 0, 0));
  EXPECT_EQ(test::refusal_of([&] { return converted(model, {.only = {"Tabel"}}); }).fix, "did you mean \"Table\"?");
}

TEST(Centring, ACharacterStandsOnItsBodyWhateverItHolds) {
  Model rigid = test::bending_tube(3, 1), bound = rigid;
  rigid.meshes.push_back({"", {test::box_primitive({3, 0.1F, 0.1F})}});
  rigid.nodes.push_back({"thing", 1, {{1.5F, 0, 0.5F}}, 1});
  Primitive& sword = bound.meshes[0].primitives.emplace_back(test::box_primitive({3, 0.1F, 0.1F}));
  transform_vertices(sword, to_matrix({{1.5F, 1, 0.5F}}));
  sword.joints.assign(24, {3, 0, 0, 0});
  sword.weights.assign(24, {1, 0, 0, 0});
  bound.nodes.push_back({"Hand.R", 1});
  bound.skins[0].joints.push_back(4);
  bound.skins[0].inverse_binds.push_back(bound.skins[0].inverse_binds[1]);
  for (const Model& model : {rigid, bound}) {
    const Outcome outcome = converted(model, {.placement = {.turn_degrees = 30, .height = 1.8F}});
    EXPECT_LT(glm::length(outcome.at("joint-0", "", 0)), 1e-3F);
    EXPECT_NEAR(outcome.size.y, 1.8F, 1e-3);
  }
  const Outcome prop = converted(boxes({"Stone", "Sword"}), {.placement = {.height = 1}});
  EXPECT_LT(glm::distance(rest_box(prop.model).centre(), vec3(0, 0.5F, 0)), 1e-3F);
}

TEST(Centring, AFarModelKeepsItsShapeAndTheReportGivesTheOffset) {
  Model model = test::model_of(test::sphere_primitive(8));
  model.nodes[0].local.translation = {500'000, 100, 4'000'000};
  for (const Options& options : {Options(), whole({.placement = {.turn_degrees = 30}})}) {
    const Outcome outcome = converted(model, options);
    for (const vec3 point : posed_positions(outcome.model, world_pose(outcome.model))) {
      ASSERT_NEAR(glm::length(point), 1, 1e-3);
    }
    EXPECT_TRUE(outcome.report.contains("offset of (500000.000, 100.000, 4000000.000) m")) << outcome.report;
  }
  EXPECT_EQ(converted(model, whole()).model.nodes.at(0).local, model.nodes[0].local);
}

TEST(WholeModels, AreUntouchedUntilPlacedAndThenEverythingFollows) {
  Model model = boxes({"thing"});
  model.nodes.insert(model.nodes.begin(), {"Units", none, {.scale = vec3(0.5F)}});
  model.nodes[1].parent = 0;
  model.nodes.push_back({.name = "view", .parent = 0, .local = {{0, 0, 10}}, .camera = 0, .light = 0});
  model.cameras.push_back({.field_of_view = 1, .near_plane = 0.1F, .far_plane = 50});
  model.lights.push_back({.intensity = 10, .range = 20});
  Mesh& mesh = model.meshes[0];
  mesh.morph_targets = {{"tall"}};
  mesh.primitives[0].morphs = {{std::vector(24, vec3(0, 1, 0))}};
  mesh.points.push_back({.positions = {{0, 3, 0}}, .indices = {0}, .morphs = {{{vec3(0)}}}});

  const Outcome same = converted(model, whole());
  EXPECT_EQ(same.report, "");
  EXPECT_EQ(same.model.nodes.at(0).local, model.nodes[0].local);
  EXPECT_EQ(same.model.meshes.at(0).primitives, mesh.primitives);

  const Outcome placed = converted(model, whole({.placement = {.turn_degrees = 90, .scale = 2}}));
  const std::vector<mat4> world = world_pose(placed.model);
  EXPECT_LT(glm::distance(world.at(2)[3], vec4(10, 0, 0, 1)), 1e-5F);
  EXPECT_LT(glm::distance(glm::normalize(world[2][2]), vec4(1, 0, 0, 0)), 1e-5F);
  EXPECT_EQ(placed.model.cameras.at(0).far_plane, 100);
  EXPECT_EQ(placed.model.lights.at(0).range, 40);
  EXPECT_NEAR(transform_point(world[1], placed.model.meshes[0].points.at(0).positions[0]).y, 3, 1e-5);
  EXPECT_NEAR((mat3(world[1]) * placed.model.meshes[0].primitives[0].morphs.at(0).positions[0]).y, 1, 1e-5);
}

TEST(Loss, AGrossOneGetsAWarning) {
  Model balls;
  balls.meshes.push_back({.primitives = {test::sphere_primitive(4)}});
  for (int i = 0; i < 64; ++i)
    balls.nodes.push_back({.local = {.translation = 3.F * vec3(i % 4, i / 4 % 4, i / 16)}, .mesh = 0});
  EXPECT_TRUE(converted(balls, {.budget = {.triangles = 60}}).report.contains("GB835"));
  EXPECT_FALSE(converted(balls, {.budget = {.triangles = 2900}}).report.contains("GB835"));
}

TEST(WholeModels, MayBeClipsAlone) {
  const Model model{.nodes = {{"Hips"}}, .clips = {lift("Walk", 0, 0, 1)}};
  EXPECT_EQ(clip_list(converted(model, whole())), Texts{"Walk"});
  EXPECT_EQ(test::refusal_of([&] { return converted(model); }).code, "GB715");
}

}  // namespace
}  // namespace gg::convert
