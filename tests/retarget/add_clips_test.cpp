#include "greengames/retarget/add_clips.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <gtest/gtest.h>

#include "greengames/fbx/read.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/settle.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

constexpr int joints = 5;

Model lender(int clips = 1) { return bending_tube(joints, clips); }

Model with_clips_of(const Model& source, Model model = lender(0), std::string* report = nullptr) {
  Diagnostics log;
  retarget::add_clips(model, source, "clips/Fast Walk.FBX", log);
  if (report != nullptr) *report = text_of(log);
  return model;
}

/// The farthest that the model's first clip puts a vertex from where the expected model's does.
float clip_error(const Model& model, const Model& expected = lender()) {
  float worst = 0;
  for (const float time : {0.F, 0.21F, 0.5F, 0.83F}) worst = std::max(worst, farthest_vertex(model, expected, 0, time));
  return worst;
}

void scale_lengths(Model& model, float factor) {
  for (Node& node : model.nodes) node.local.translation *= factor;
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) {
      for (vec4& value : track.values) value *= track.property == Property::translation ? factor : 1;
    }
  }
}

/// Puts a node above `child`. Node indices change.
void insert_above(Model& model, std::string_view child, Node node) {
  node.parent = std::exchange(model.nodes[find_node(model, child)].parent, static_cast<int>(model.nodes.size()));
  model.nodes.push_back(std::move(node));
  Diagnostics log;
  settle(model, "model", log);
}

/// The same motion as an exporter with other units and axes stores it.
Model under_armature(Model model) {
  const quat turn = glm::angleAxis(1.5708F, vec3(1, 0, 0)), back = glm::conjugate(turn);
  scale_lengths(model, 100);
  Transform& root = model.nodes[0].local;
  root = {back * root.translation, back * root.rotation, root.scale};
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) {
      for (vec4& value : track.values) {
        if (track.node == 0 && track.property == Property::translation) value = vec4(back * vec3(value), 0);
        if (track.node == 0 && track.property == Property::rotation) value = to_key(back * to_quat(value));
      }
    }
  }
  for (mat4& bind : model.skins[0].inverse_binds) bind = to_matrix({.scale = vec3(100)}) * bind;
  insert_above(model, "joint-0", {.name = "Armature", .local = {.rotation = turn, .scale = vec3(0.01F)}});
  return model;
}

TEST(Retarget, ALoneClipTakesItsFilesNameAndSeveralKeepTheirs) {
  std::string report;
  const Model model = with_clips_of(lender(), lender(0), &report);
  EXPECT_EQ(model.clips.at(0).name, "Fast Walk");
  EXPECT_EQ(model.clips[0].source, lender().clips[0].source);
  EXPECT_EQ(clip_error(model), 0);
  EXPECT_EQ(report, "");
  EXPECT_EQ(with_clips_of(lender(2)).clips.at(1).name, "clip-1");

  Model with_empty_take = lender();
  with_empty_take.clips.push_back({"Take 001"});
  EXPECT_EQ(with_clips_of(with_empty_take).clips.back().name, "Fast Walk");
}

TEST(Retarget, NamespacesCaseAndPunctuationDoNotMatter) {
  for (const std::string prefix : {"mixamorig:joint-", "a:b:Joint_", "Rig|JOINT ", "mixamorig1Joint"}) {
    Model source = lender();
    for (int joint = 0; joint < joints; ++joint) source.nodes[joint].name = prefix + std::to_string(joint);
    EXPECT_EQ(clip_error(with_clips_of(source)), 0) << prefix;
  }
}

TEST(Retarget, UnitsAndRootsMayDiffer) {
  EXPECT_LT(clip_error(with_clips_of(under_armature(lender()))), 1e-4F);
  EXPECT_LT(clip_error(with_clips_of(lender(), under_armature(lender(0)))), 1e-4F);

  Model upright = lender(0);
  insert_above(upright, "joint-0", {.name = "Armature"});
  EXPECT_LT(clip_error(with_clips_of(under_armature(lender()), upright)), 1e-4F);

  Model centimetres = lender();
  scale_lengths(centimetres, 100);
  EXPECT_LT(clip_error(with_clips_of(centimetres)), 1e-4F);
}

TEST(Retarget, TheMotionOfNodesThatTheModelLacksPassesDown) {
  Model source = lender();
  insert_above(source, "joint-0", {.name = "Reference"});
  insert_above(source, "joint-3", {.name = "twist"});
  source.clips[0].tracks.push_back({find_node(source, "Reference"),
                                    Property::translation,
                                    Interpolation::linear,
                                    {0, 1},
                                    {vec4(0), vec4(0, 0, 3, 0)}});
  source.clips[0].tracks.push_back({find_node(source, "twist"),
                                    Property::rotation,
                                    Interpolation::step,
                                    {0, 0.3F},
                                    {vec4(0, 0, 0, 1), vec4(0.6F, 0, 0, 0.8F)}});
  EXPECT_LT(clip_error(with_clips_of(source), source), 1e-3F);
}

TEST(Retarget, AShearingHelperComesAlong) {
  Model source = lender();
  insert_above(source, "joint-2", {.name = "helper"});
  source.clips[0].tracks.push_back({find_node(source, "helper"),
                                    Property::scale,
                                    Interpolation::linear,
                                    {0, 1},
                                    {vec4(1, 1, 1, 0), vec4(3, 1, 0.3F, 0)}});
  const Model model = with_clips_of(source);
  EXPECT_LT(clip_error(model, source), 1e-5F);
  EXPECT_EQ(farthest_vertex(model, lender()), 0);
}

TEST(Retarget, ABoneWithoutKeysTakesTheSourcesRestPose) {
  Model source = lender();
  std::erase_if(source.clips[0].tracks, [](const Track& track) { return track.node == 2; });
  source.nodes[2].local.rotation = glm::angleAxis(1.F, vec3(0, 0, 1));
  EXPECT_EQ(clip_error(with_clips_of(source), source), 0);
}

TEST(Retarget, BonesMayHaveOtherLocalAxes) {
  Model source = lender();
  const auto turn_of = [](int node) {
    return node == none ? quat(1, 0, 0, 0) : glm::angleAxis(1.F + node, vec3(0, 0.6F, 0.8F));
  };
  const auto convert = [&](int node, Transform local) {
    const quat back = glm::conjugate(turn_of(source.nodes[node].parent));
    return Transform{back * local.translation, back * local.rotation * turn_of(node), local.scale};
  };
  for (int joint = 0; joint < joints; ++joint) source.nodes[joint].local = convert(joint, source.nodes[joint].local);
  for (Track& track : source.clips[0].tracks) {
    for (vec4& value : track.values) {
      Transform local;
      set_property(local, track.property, value);
      value = get_property(convert(track.node, local), track.property);
    }
  }
  EXPECT_LT(clip_error(with_clips_of(source)), 1e-4F);
}

TEST(Retarget, TheModelKeepsItsOwnProportions) {
  Model source = lender();
  source.nodes[1].local.translation *= 0.5F;
  source.nodes[4].local.translation *= 2;
  EXPECT_LT(clip_error(with_clips_of(source)), 1e-5F);
}

TEST(Retarget, UnmatchedBonesAreReportedOnBothSides) {
  Model source = lender();
  source.nodes[4].name = "tail";
  std::string report;
  (void)with_clips_of(source, lender(0), &report);
  EXPECT_TRUE(report.contains("GB826: 1 bone that this file moves had no match in the model: tail")) << report;
  EXPECT_TRUE(report.contains("GB826: 1 bone of the model had no match in this file: joint-4")) << report;
}

TEST(Retarget, AFileWithoutACommonBoneOrAClipIsRefused) {
  Model stranger = under_armature(lender());
  for (int joint = 0; joint < joints; ++joint) {
    stranger.nodes[find_node(stranger, "joint-" + std::to_string(joint))].name = "wing" + std::to_string(joint);
  }
  EXPECT_EQ(refusal_of([&] { return with_clips_of(stranger, under_armature(lender(0))); }).code, "GB825");
  EXPECT_EQ(refusal_of([] { return with_clips_of(lender(0)); }).code, "GB827");
}

TEST(Retarget, RealClipFilesPutEveryJointWhereTheyHaveIt) {
  GG_REQUIRE_SHARED();
  const auto open = [](const Path& path) {
    Diagnostics log;
    const Bytes bytes = read_file(path);
    const auto beside = [&](const std::string& name) { return read_file(path.parent_path() / name); };
    return fbx::is_fbx(bytes) ? fbx::read(bytes, {}, log) : gltf::read(bytes, {.load_buffer = beside}, log);
  };
  for (const auto& [body, clips] :
       {std::pair{"pab/arnaud.fbx", "pab/walk.fbx"},
        {"pab/arnaud.fbx", "pab/run.fbx"},
        {"kaykit-mannequin/manny_med_mod.gltf", "kaykit-mannequin/Med_MovementBasic.glb"}}) {
    const Model source = open(shared_path("corpus/kit") / clips),
                model = with_clips_of(source, open(shared_path("corpus/kit") / body));
    const auto world = world_pose(model, &model.clips.back(), 0.4F),
               expected = world_pose(source, &source.clips.back(), 0.4F);
    for (const int joint : model.skins.at(0).joints) {
      EXPECT_LT(glm::distance(world[joint][3], expected.at(find_node(source, model.nodes[joint].name))[3]), 1e-4F);
    }
  }
}

TEST(AddClips, ReportsEachClipAndCanBeCancelled) {
  const Model source = test::bending_tube(4, 3);
  Model model = test::bending_tube(4, 0);
  Diagnostics log;
  std::vector<std::uint64_t> done;
  const Host host{.on_progress = [&](const Progress& progress) { done.push_back(progress.done); },
                  .is_cancelled = [&] { return done.size() == 2; }};
  EXPECT_THROW(retarget::add_clips(model, source, "moves.glb", log, host), Cancelled);
  EXPECT_EQ(done, (std::vector<std::uint64_t>{0, 1}));
}

}  // namespace
}  // namespace gg::test
