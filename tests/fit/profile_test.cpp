#include "fitting.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "support/environment.hpp"

namespace gg::fit {
namespace {

using profile::Limit;

Budget without_limits() {
  Budget budget;
  budget.profile = {.extensions = {true, true, true, true}};
  budget.profile.most.values.fill(profile::unlimited);
  return budget;
}

TEST(Profile, WithoutLimitsNothingIsCut) {
  Model model = test::model_of(test::sphere_primitive(90));
  model.clips.assign(
      40, {.name = "Walk Cycle",
           .seconds = 45,
           .tracks = {{0, Property::translation, Interpolation::linear, {0, 45}, {vec4(0), vec4(1, 0, 0, 0)}}}});
  ASSERT_GT(count_triangles(model), profile::contract[Limit::triangles]);
  const Model result = fit_checked(model, without_limits()).model;
  EXPECT_GT(count_triangles(result), count_triangles(model) * 0.98);
  ASSERT_EQ(result.clips.size(), 40U);
  EXPECT_EQ(result.clips[0].name, "Walk Cycle");
  EXPECT_EQ(result.clips[0].seconds, 45);
}

TEST(Profile, ItsOwnLimitsOnBonesAndClipsAreMet) {
  Budget budget = without_limits();
  budget.profile.most[Limit::joints] = 4;
  budget.profile.most[Limit::skins] = 1;
  budget.profile.most[Limit::clip_seconds] = 1;
  Model model = test::bending_tube(10, 1);
  model.clips[0].seconds = 3;
  const Model result = fit_checked(model, budget).model;
  EXPECT_EQ(result.skins.at(0).joints.size(), 4U);
  EXPECT_EQ(result.clips.size(), 3U);
}

TEST(Profile, ExtensionsThatItLacksAreNotUsed) {
  Budget budget = without_limits();
  budget.profile.extensions = {};
  budget.image_side = 16;
  Model model = test::model_of(test::sphere_primitive(12));
  model.images.push_back({"a", media::encode_webp(media::Bitmap(32, 32), {})});
  model.materials.assign(1, {.emissive = {4, 2, 0}, .unlit = true});
  model.materials[0].texture(TextureSlot::base_color).image = 0;
  model.meshes[0].primitives[0].material = 0;
  model.meshes[0].primitives.push_back(test::box_primitive());  // Its normals would fit exactly in bytes.
  const Fitted fitted = fit_checked(model, budget);
  EXPECT_FALSE(as_text(fitted.glb.bytes).contains("extensionsUsed"));
  EXPECT_EQ(media::probe_image(fitted.model.images.at(0).bytes)->format, media::ImageFormat::png);
  EXPECT_TRUE(has_change(fitted, "dropped the unlit shading"));
}

}  // namespace
}  // namespace gg::fit
