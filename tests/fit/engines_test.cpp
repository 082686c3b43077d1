#include "greengames/profile/engines.hpp"

#include <random>

#include "fitting.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/tangents.hpp"
#include "rich_model.hpp"
#include "support/host.hpp"

namespace gg::fit {
namespace {

Budget budget_of(const profile::Profile& base,
                 std::initializer_list<std::pair<profile::Limit, std::uint64_t>> limits = {}) {
  Budget budget{.profile = base};
  for (const auto& [limit, most] : limits) budget.profile.most[limit] = most;
  return budget;
}

const Mesh& mesh_of(const Model& model, std::string_view node) {
  return model.meshes.at(model.nodes.at(find_node(model, node)).mesh);
}

/// With bones and morphs both playing the first clip.
float distance_in_play(const Model& a, const Model& b, float seconds) {
  return test::farthest_vertex(morphed(a, 0, seconds), morphed(b, 0, seconds), 0, seconds);
}

void expect_all_cargo(const Model& result) {
  EXPECT_EQ(result.cameras.at(result.nodes.at(find_node(result, "eye")).camera).field_of_view, 0.75F);
  EXPECT_EQ(result.lights.at(result.nodes.at(find_node(result, "torch")).light).intensity, 20);
  EXPECT_EQ(result.nodes.at(find_node(result, "ball")).extras, R"({"hp":3})");
  EXPECT_EQ(result.variants, (std::vector<std::string>{"worn", "new"}));
  EXPECT_EQ(result.notices.copyright, "ours");
  const Mesh& ball = mesh_of(result, "ball");
  EXPECT_EQ(ball.lines.size(), 1U);
  EXPECT_EQ(ball.primitives.at(0).uvs.size(), 2U);
  EXPECT_FALSE(ball.primitives.at(0).tangents.empty());
  EXPECT_EQ(ball.primitives.at(0).named_attributes.at(0).values.at(0).x, 0.25F);
  const Material& varnish = result.materials.at(ball.primitives.at(0).material);
  EXPECT_EQ(varnish.name, "varnish");
  ASSERT_EQ(varnish.extensions.size(), 2U);
  EXPECT_EQ(varnish.extensions[0].maps.at(0).key, "clearcoatTexture");
  EXPECT_EQ(mesh_of(result, "tube").morph_targets, (std::vector<MorphTarget>{{"belly", 0}, {"hump", 0.5F}}));
}

TEST(Engines, AnisotropyWithoutANormalMapGetsTangents) {
  Model source = rich_model();
  for (Material& material : source.materials) {
    material.texture(TextureSlot::normal) = {};
    material.extensions = {{"KHR_materials_anisotropy", "{}"}};
  }
  for (Primitive* primitive : all_primitives(source)) primitive->tangents.clear();
  const Model result = fit(source, budget_of(profile::gltf), "a", test::host()).model;
  const Primitive& ball = mesh_of(result, "ball").primitives.at(0);
  EXPECT_EQ(ball.tangents.size(), ball.positions.size());
}

TEST(Engines, CoreGltfLosesNothingAndRequiresNothing) {
  const Model source = rich_model();
  const Fitted fitted = fit_checked(source, budget_of(profile::gltf));
  EXPECT_TRUE(fitted.changes.empty());
  EXPECT_FALSE(as_text(fitted.glb.bytes).contains("extensionsRequired"));
  EXPECT_FALSE(as_text(fitted.glb.bytes).contains("normalized"));
  expect_all_cargo(fitted.model);
  EXPECT_EQ(fitted.model.nodes.size(), source.nodes.size());
  EXPECT_EQ(mesh_of(fitted.model, "tube").primitives[0].morphs, mesh_of(source, "tube").primitives[0].morphs);
  EXPECT_EQ(fitted.model.clips[0].tracks[1].times, source.clips[0].tracks[1].times);
  EXPECT_LT(distance_in_play(source, fitted.model, 0.6F), 1e-6F);
  for (const Image& image : fitted.model.images)
    EXPECT_TRUE(std::ranges::contains(source.images, image.bytes, &Image::bytes));
}

TEST(Engines, WebKeepsItAllInFarFewerBytes) {
  const Model source = rich_model();
  const Fitted exact = fit_checked(source, budget_of(profile::gltf)),
               small = fit_checked(source, budget_of(profile::web));
  EXPECT_TRUE(as_text(small.glb.bytes).contains("EXT_meshopt_compression"));
  EXPECT_LT(small.glb.sizes.geometry * 3, exact.glb.sizes.geometry);
  EXPECT_LT(small.glb.sizes.animation * 2, exact.glb.sizes.animation);
  expect_all_cargo(small.model);
  EXPECT_EQ(small.model.nodes.size(), source.nodes.size());
  for (const float seconds : {0.F, 0.3F, 0.6F})
    EXPECT_LT(distance_in_play(source, small.model, seconds), 3e-4F * rest_box(source).diagonal());
  EXPECT_LT(look_differences(source, small.model)[380], 0.05F);
}

TEST(Engines, WebLeavesFlatShadingToTheLoader) {
  Primitive facets = test::sphere_primitive(10);
  facets.uvs.clear();
  Model smooth = test::model_of(facets);
  facets.normals.clear();
  make_normals(facets, 0);
  const Fitted flat = fit_checked(test::model_of(facets), budget_of(profile::web));
  EXPECT_FALSE(as_text(flat.glb.bytes).contains("NORMAL"));
  EXPECT_TRUE(as_text(fit_checked(smooth, budget_of(profile::web)).glb.bytes).contains("NORMAL"));
}

TEST(Engines, WebDropsOnlyALoneUvSetWithNoMap) {
  Model source = test::model_of(test::sphere_primitive(6));
  const Fitted lone = fit_checked(source, budget_of(profile::web));
  EXPECT_TRUE(lone.model.meshes[0].primitives[0].uvs.empty() && has_change(lone, "left out the UVs"));
  source.meshes[0].primitives[0].uvs.push_back(source.meshes[0].primitives[0].uvs[0]);
  EXPECT_EQ(fit_checked(source, budget_of(profile::web)).model.meshes[0].primitives[0].uvs.size(), 2U);
}

TEST(Engines, MorphsSurviveSimplification) {
  Primitive ball = test::sphere_primitive(40);
  ball.uvs.clear();
  Model source = test::model_of(ball);
  add_bulge(source, 0, "nose", {0, 0, 1}, {0, 0, 1});
  source.clips.push_back({.name = "grow", .seconds = 1, .morph_tracks = {{0, Interpolation::linear, {0, 1}, {0, 1}}}});
  const Fitted fitted = fit_checked(source, budget_of(profile::gltf, {{profile::Limit::triangles, 300}}));
  EXPECT_EQ(fitted.model.meshes.at(0).morph_targets.at(0).name, "nose");
  EXPECT_NEAR(rest_box(morphed(fitted.model, 0, 1)).max.z, rest_box(morphed(source, 0, 1)).max.z, 0.06F);
  EXPECT_LT(change_about(fitted, "simplified").error, 0.08F);
}

TEST(Engines, MorphsOfSeveralMeshesGoOnPlayingInOne) {
  const Model source = rich_model(2);
  const Fitted fitted = fit_checked(source, budget_of(profile::gltf, {{profile::Limit::primitives, 1}}));
  ASSERT_EQ(fitted.model.meshes.size(), 1U);
  EXPECT_GE(fitted.model.meshes[0].morph_targets.size(), 3U);
  for (const float seconds : {0.F, 0.39F, 0.41F, 0.8F})
    EXPECT_LT(distance_in_play(source, fitted.model, seconds), 1e-4F);
  EXPECT_TRUE(has_change(fitted, "1 set of lines or points"));
}

TEST(Engines, TheMorphsThatClipsPlayStayLongest) {
  Model source = test::model_of(test::sphere_primitive(8));
  add_bulge(source, 0, "large", {0, 1, 0}, {0, 2, 0}, 0.5F);
  add_bulge(source, 0, "played", {0, 0, 1}, {0, 0, 0.1F});
  source.clips.push_back(
      {.name = "a", .seconds = 1, .morph_tracks = {{0, Interpolation::linear, {0, 1}, {0.5F, 0, 0.5F, 1}}}});
  const Fitted fitted = fit_checked(source, budget_of(profile::gltf, {{profile::Limit::morphs, 1}}));
  EXPECT_EQ(fitted.model.meshes[0].morph_targets, (std::vector<MorphTarget>{{"played", 0}}));
  EXPECT_LT(distance_in_play(source, fitted.model, 1), 1e-6F);
  EXPECT_EQ(change_about(fitted, "large").error, 0);
}

TEST(Engines, TheContractTakesARichModelAndSaysWhatWent) {
  const Fitted fitted = fit_checked(rich_model());
  EXPECT_TRUE(has_change(fitted, "1 camera, 1 light"));
  EXPECT_TRUE(has_change(fitted, "morph targets at rest"));
  const auto glass = std::ranges::find(fitted.model.materials, "varnish", &Material::name);
  ASSERT_NE(glass, fitted.model.materials.end());
  EXPECT_FLOAT_EQ(glass->base_color.a, 0.2F);
}

TEST(Engines, TangentsStayOnlyWhereTheyDifferFromMikkTSpace) {
  Model source = test::model_of(test::sphere_primitive(8));
  source.materials.emplace_back().texture(TextureSlot::normal) =
      add_map(source, 8, [](vec2) { return vec4(0.6F, 0.5F, 1, 1); });
  Primitive& ball = source.meshes[0].primitives[0];
  ball.material = 0;
  make_tangents(ball, 0);
  EXPECT_FALSE(as_text(fit_checked(source).glb.bytes).contains("TANGENT"));
  for (vec4& tangent : ball.tangents) tangent.w = -tangent.w;
  const float sign = ball.tangents[ball.tangents.size() / 2].w;
  source.nodes[0].local.scale.x = -1;  // Baked in, which turns the sign.
  const std::vector<vec4> kept = fit_checked(source).model.meshes.at(0).primitives.at(0).tangents;
  EXPECT_EQ(kept.at(kept.size() / 2).w, -sign);
}

TEST(Engines, WithNoRoomForImagesColoursGoToVertices) {
  Model source = test::model_of(test::sphere_primitive(24));
  source.materials.emplace_back().texture(TextureSlot::base_color) =
      add_map(source, 64, [](vec2 uv) { return vec4(uv.y, 0.5F, 1 - uv.y, 1); });
  source.meshes[0].primitives[0].material = 0;
  const Fitted fitted = fit_checked(source, budget_of(profile::gltf, {{profile::Limit::images, 0}}));
  EXPECT_LT(look_differences(source, fitted.model)[380], 0.03F);
}

TEST(Engines, WithNoRoomForBonesTheLargestMotionStays) {
  Model source;
  for (const float rise : {0.01F, 2.F, 0.02F}) {
    const int node = add_shape(source, test::box_primitive(), {3 * static_cast<float>(source.nodes.size()), 0, 0});
    const vec4 rest(source.nodes[node].local.translation, 0);
    source.clips.resize(1, {.name = "rise", .seconds = 1});
    source.clips[0].tracks.push_back(
        {node, Property::translation, Interpolation::linear, {0, 1}, {rest, rest + vec4(0, rise, 0, 0)}});
  }
  const Fitted fitted =
      fit_checked(source, budget_of(profile::gltf, {{profile::Limit::skins, 0}, {profile::Limit::primitives, 2}}));
  EXPECT_NEAR(worst_distance(source, fitted.model), 0.02F, 1e-3F);
  EXPECT_NEAR(*change_about(fitted, "dropped the motion of 2 nodes").error, 0.02F, 1e-3F);
}

profile::Profile random_profile(std::mt19937& random) {
  using enum profile::Limit;
  profile::Profile result = std::array{profile::gltf, profile::web, profile::contract}[random() % 3];
  const auto perhaps = [&](profile::Limit limit, std::uint64_t least, std::uint64_t span) {
    const std::uint64_t part = random() % span;
    if (random() % 3 == 0) result.most[limit] = least + part * (random() % span) / span;
  };
  perhaps(bytes, 500, 60'000);
  perhaps(triangles, 20, 1500);
  perhaps(image_side, 1, 80);
  for (const profile::Limit limit : {images, materials, skins, joints, morphs}) perhaps(limit, 0, 8);
  for (const profile::Limit limit : {nodes, primitives}) perhaps(limit, 1, 16);
  perhaps(clip_seconds, 1, 3);
  perhaps(clips, 2, 10);
  if (random() % 3 != 0) return result;
  result.unlisted = profile::Unlisted::refused;
  for (bool& allowed : result.extensions) allowed = random() % 2 == 0;
  return result;
}

/// The first number after `words`, whose thousands have commas.
std::uint64_t number_after(std::string text, std::string_view words) {
  std::erase(text, ',');
  return std::stoull(text.substr(text.find(words) + words.size()));
}

TEST(Engines, AnyProfileIsMetOrTrulyRefused) {
  using profile::Limit;
  int met = 0;
  for (std::uint32_t seed = 1; seed <= 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Model source = rich_model(seed);
    Budget budget{.profile = random_profile(random),
                  .effort = seed % 4 == 0 ? profile::Effort::normal : profile::Effort::quick};
    const Diagnostic refusal = test::refusal_of([&] { return fit_checked(source, budget); });
    if (refusal.message.empty()) {
      ++met;
    } else if (refusal.message.contains("its clips make")) {
      double parts = 0;
      for (const Clip& clip : source.clips)
        parts += std::ceil(clip.seconds / static_cast<double>(budget.profile[Limit::clip_seconds]));
      EXPECT_GT(parts, budget.profile[Limit::clips]);
    } else {
      // The size that it names is over the limit, and can be had.
      ASSERT_TRUE(refusal.message.contains("at its coarsest it takes ")) << refusal.message;
      const std::uint64_t least = number_after(refusal.message, "it takes ");
      EXPECT_GT(least, budget.profile[Limit::bytes]);
      budget.profile.most[Limit::bytes] = least;
      EXPECT_EQ(test::refusal_of([&] { return fit_checked(source, budget); }).message, "");
    }
  }
  EXPECT_GT(met, 150);
}

}  // namespace
}  // namespace gg::fit
