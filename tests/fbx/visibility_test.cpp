#include "reading.hpp"

namespace gg::test {
namespace {

/// The area drawn at rest, or at a time in the first clip, in triangles of `Sketch::triangle`.
int triangles_seen(const Model& model, float seconds = -1) {
  const std::vector<vec3> points =
      posed_positions(model, world_pose(model, seconds < 0 ? nullptr : &model.clips.at(0), seconds));
  float area = 0;
  for (std::size_t i = 0; i < points.size(); i += 3) {
    area += glm::length(glm::cross(points[i + 1] - points[i], points[i + 2] - points[i]));
  }
  return static_cast<int>(std::lround(area / std::sqrt(3.F)));
}

std::vector<int> triangles_over_time(const Model& model) {
  return {triangles_seen(model), triangles_seen(model, 0.24F), triangles_seen(model, 0.25F),
          triangles_seen(model, 0.74F), triangles_seen(model, 0.75F)};
}

const Keys flash{{0, 0.25, 0.75}, {0, 1, 0}, Keys::constant}, blink{{0, 0.25, 0.75}, {1, 0, 1}, Keys::constant};

TEST(FbxVisibility, KeysAloneMakeAClipThatShowsAHiddenMesh) {
  Sketch sketch;
  const Id node = sketch.node("flash", {{"Visibility", 0}});
  sketch.triangle(node);
  sketch.take("fire", 0, 1);
  sketch.animate(node, "Visibility", {flash});
  const Model model = read(sketch);
  EXPECT_EQ(triangles_over_time(model), (std::vector{0, 0, 1, 1, 0}));
  EXPECT_EQ(model.nodes.size(), 1U);
  EXPECT_EQ(model.clips[0].tracks.at(0).interpolation, Interpolation::step);
}

TEST(FbxVisibility, AGroupHidesOnlyTheChildrenThatInherit) {
  Sketch sketch;
  const Id group = sketch.node("group");
  for (const Id node :
       {group, sketch.node("heir", {}, group), sketch.node("apart", {{"Visibility Inheritance", 0}}, group)}) {
    sketch.triangle(node);
  }
  sketch.take("blink", 0, 1);
  sketch.animate(group, "Visibility", {blink});
  EXPECT_EQ(triangles_over_time(read(sketch)), (std::vector{3, 3, 1, 1, 3}));
}

TEST(FbxVisibility, ScaleKeysOfTheSameNodeSurvive) {
  Sketch sketch;
  const Id node = sketch.node("puff");
  sketch.triangle(node);
  sketch.take("puff", 0, 1);
  sketch.animate(node, "Visibility", {blink});
  sketch.animate(node, "Lcl Scaling", std::vector(3, Keys{{0}, {2}}));
  EXPECT_EQ(triangles_over_time(read(sketch)), (std::vector{1, 4, 0, 0, 4}));
}

TEST(FbxVisibility, ASkinnedMeshGoesWithoutOthersOnItsBones) {
  Sketch sketch;
  const Id bone = sketch.node("hand", {}, 0, "LimbNode"), sword = sketch.node("sword", {{"Visibility", 0}});
  for (const Id node : {sword, sketch.node("body")}) {
    sketch.cluster(sketch.skin(sketch.triangle(node)), bone, {0, 1, 2}, {1, 1, 1});
  }
  sketch.take("draw", 0, 1);
  sketch.animate(sword, "Visibility", {flash});
  EXPECT_EQ(triangles_over_time(read(sketch)), (std::vector{1, 1, 2, 2, 1}));
}

TEST(FbxVisibility, KeysThatChangeNothingMakeNoClip) {
  Sketch sketch;
  const Id seen = sketch.node("seen"), unseen = sketch.node("unseen", {{"Visibility", 0}});
  sketch.triangle(seen);
  sketch.triangle(unseen);
  sketch.take("baked", 0, 1);
  sketch.animate(seen, "Visibility", {{{0, 1}, {1, 1}}});
  sketch.animate(unseen, "Visibility", {{{0, 1}, {0, 0}}});
  const Model model = read(sketch);
  EXPECT_TRUE(model.clips.empty());
  EXPECT_EQ(model.meshes.size(), 1U);
}

}  // namespace
}  // namespace gg::test
