#include "greengames/view/render/figure.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/view/player/shapes.hpp"
#include "greengames/view/render/setting.hpp"
#include "greengames/view/render/shots.hpp"
#include "pictures.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using Figures = Drawing;

/// The same model with a moment of its first clip as its rest pose, which the CPU then skins.
Model frozen(Model model, float seconds) {
  const std::vector<Transform> pose = local_pose(model, &model.clips[0], seconds);
  for (std::size_t node = 0; node < pose.size(); ++node) model.nodes[node].local = pose[node];
  model.clips.clear();
  return model;
}

TEST_F(Figures, GpuSkinningMatchesTheCpu) {
  for (const std::uint32_t seed : {1, 2, 3}) {
    const Model tube = bending_tube(6, 1, seed);
    view::RenderScene scene = front_view();
    const std::vector<vec3> points = posed_positions(tube, world_pose(tube, &tube.clips[0], 0.6F));
    scene.camera.frame(points, 1);
    const auto skinned = draw(tube, scene, 0, 0.6F);
    EXPECT_LT(share_differing(skinned, draw(frozen(tube, 0.6F), scene)), 0.003F);
    EXPECT_GT(share_differing(skinned, draw(tube, scene)), 0.03F);
  }
}

TEST_F(Figures, RigidNodesMoveWithNormalsRightUnderUnevenScale) {
  Model model = model_of(sphere_primitive(12));
  model.clips.push_back(
      {.seconds = 1,
       .tracks = {{0, Property::scale, Interpolation::linear, {0, 1}, {vec4(1), {0.9F, 0.3F, 0.5F, 0}}}}});
  EXPECT_LT(share_differing(draw(model, front_view(), 0, 1), draw(frozen(model, 1))), 0.003F);
}

TEST_F(Figures, PortraitIsCentredAndFillsThePictureAtAnyScale) {
  for (const float scale : {1e-3F, 1.F, 1e4F}) {
    Model model = model_of(box_primitive(vec3(1, 3, 2) * scale));
    model.nodes[0].local.translation = vec3(40, -7, 12) * scale;
    const Box drawn = drawn_box(shoot_model(*studio, model, none, 0, {.size = small_picture, .background = vec3(0)}));
    EXPECT_NEAR(drawn.size().y, 1.72F, 0.08F);
    EXPECT_LT(glm::length(drawn.centre()), 0.06F);
  }
}

TEST_F(Figures, CaptionNeverCoversTheModel) {
  const view::Shot shot{.size = {128, 128}, .pitch = 0, .background = vec3(0), .caption = "pillar.glb\n12 triangles"};
  const Model pillar = view::model_with(box_primitive({1, 9, 1}), {.base_color = {1, 0, 0, 1}, .unlit = true});
  const auto picture = shoot_model(*studio, pillar, none, 0, shot);
  EXPECT_TRUE(is_near(color_at(picture, 0, 0.3F), {255, 0, 0}));
  for (int y = 0; y < 32; ++y) EXPECT_LE(picture.at(64, y)[0], picture.at(64, y)[1]) << "row " << y;
}

TEST_F(Figures, ContactSheetHasAStripForEachClip) {
  const auto sheet = shoot_clips(*studio, bending_tube(4, 2), std::array{0, 1}, {.size = {48, 64}, .shadows = false});
  ASSERT_EQ(sheet.width, 5 * 48);
  ASSERT_EQ(sheet.height, 2 * 64 + 4);
  EXPECT_FALSE(std::equal(sheet.at(0, 40), sheet.at(48, 40), sheet.at(96, 40))) << "frames differ";
  EXPECT_FALSE(std::equal(sheet.at(0, 40), sheet.at(0, 41), sheet.at(0, 108))) << "clips differ";
}

TEST(Camera, FramesEveryPointTightly) {
  std::mt19937 random(5);
  std::uniform_real_distribution<float> any(-1, 1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<vec3> points(12);
    for (vec3& point : points) point = vec3(any(random) * 3 + 9, any(random), any(random) * 2);
    view::Camera camera{.yaw = any(random) * 180, .pitch = any(random) * 90};
    const float aspect = 1.5F + any(random);
    camera.frame(points, aspect, 0.9F);
    float farthest = 0;
    for (const vec3 point : points) {
      const vec4 clip = camera.clip_from_world(aspect) * vec4(point, 1);
      ASSERT_GT(clip.z, -clip.w);
      farthest = std::max({farthest, std::abs(clip.x / clip.w), std::abs(clip.y / clip.w)});
    }
    ASSERT_NEAR(farthest, 0.9F, 1e-3F);
  }
}

TEST(Clips, AreFoundByNameSourceOrId) {
  const Model model{.clips = {{.name = "Armature|Run Fast"}, {.name = "caminar", .source = "Walk"}}};
  EXPECT_EQ(view::clip_named(model, "run-fast", "m"), 0);
  EXPECT_EQ(view::clip_named(model, "Walk", "m"), 1);
  const Diagnostic fault = refusal_of([&] { return view::clip_named(model, "camina", "m"); });
  EXPECT_EQ(fault.code, "GB902");
  EXPECT_TRUE(fault.fix.contains("did you mean \"caminar\"")) << fault.fix;
}

}  // namespace
}  // namespace gg::test
