#include <bit>

#include "fitting.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/normals.hpp"

namespace gg::fit {
namespace {

/// How far the middles of a model's triangles sink below the unit sphere.
float sag_of(const Model& model) {
  const Primitive& primitive = model.meshes.at(0).primitives.at(0);
  float sag = 0;
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    vec3 middle(0);
    for (std::size_t k = 0; k < 3; ++k) middle += primitive.positions[primitive.indices[i + k]] / 3.F;
    sag = std::max(sag, 1 - glm::length(middle));
  }
  return sag;
}

Model textured(Primitive primitive) {
  primitive.material = 0;
  Model model = test::model_of(std::move(primitive));
  const Texture map = add_map(model, 64, [](vec2 uv) { return vec4(uv, 0.5F, 1); });
  model.materials.emplace_back().texture(TextureSlot::base_color) = {map.image, 0, Wrap::clamp, Wrap::clamp};
  return model;
}

TEST(Simplify, UsesTheBudgetKeepsTheBoxAndReportsItsError) {
  const Model model = test::model_of(test::sphere_primitive(100));
  const Fitted fitted = fit_checked(model);
  EXPECT_GT(count_triangles(fitted.model), 19'500U);
  EXPECT_LT(glm::distance(rest_box(fitted.model).size(), vec3(2)), 1e-4F);
  const float reported = *change_about(fitted, "simplified").error;
  EXPECT_LT(reported, 2e-3F);
  EXPECT_GT(reported, sag_of(fitted.model) / 3);
}

TEST(Simplify, DoesNothingAtTheLimit) {
  const Model model = test::model_of(test::box_primitive());
  EXPECT_FALSE(has_change(fit_checked(model, {.triangles = 12}), "simplified"));
  EXPECT_TRUE(has_change(fit_checked(model, {.triangles = 11}), "simplified"));
}

TEST(Simplify, SharesTrianglesByErrorNotByCount) {
  Model model;
  model.materials = {{.base_color = vec4(1)}, {.roughness = 0}};
  for (const int small : {0, 1}) {
    Primitive sphere = test::sphere_primitive(40);
    sphere.material = small;
    model.nodes[add_shape(model, sphere, vec3(3 * small))].local.scale = vec3(small == 1 ? 0.05F : 1);
  }
  const auto primitives = fit_checked(model, {.triangles = 2000}).model.meshes.at(0).primitives;
  EXPECT_GT(primitives.at(0).indices.size(), 4 * primitives.at(1).indices.size());
}

TEST(Simplify, FlatShadingDoesNotStallItAndStaysFlat) {
  Primitive sphere = test::sphere_primitive(20);
  make_normals(sphere, 0);
  const Model result = fit_checked(test::model_of(sphere), {.triangles = 800}).model;
  EXPECT_LT(sag_of(result), 0.03F);
  const Primitive& facets = result.meshes[0].primitives[0];
  for (std::size_t i = 0; i < facets.indices.size(); i += 3)
    ASSERT_EQ(facets.normals[facets.indices[i]], facets.normals[facets.indices[i + 1]]);
}

TEST(Simplify, TheTextureStaysInPlaceAcrossItsSeam) {
  const Model model = textured(test::sphere_primitive(40));
  const std::vector<float> differences = look_differences(model, fit_checked(model, {.triangles = 1200}).model);
  EXPECT_LT(differences[differences.size() * 9 / 10], 0.02F);
}

TEST(Simplify, ASeamOnEveryEdgeGivesWayWithoutMixingCharts) {
  // Each triangle is its own chart, scattered over the image's red or blue side; green lies between them.
  Primitive sphere = test::sphere_primitive(30);
  gather_vertices(sphere, std::vector(sphere.indices));
  for (std::uint32_t v = 0; v < sphere.indices.size(); ++v) {
    sphere.indices[v] = v;
    sphere.uvs[0][v] = {v / 3 % 2 == 0 ? 0.1F : 0.9F,
                        static_cast<float>(v) / static_cast<float>(sphere.indices.size())};
  }
  Model source = textured(sphere);
  source.materials[0].textures[0].nearest = true;  // So that it is not baked.
  for (const profile::Effort effort : {profile::Effort::quick, profile::Effort::normal}) {
    const Model result = fit_checked(source, {.triangles = 900, .effort = effort}).model;
    EXPECT_GT(count_triangles(result), 700U);
    EXPECT_LT(sag_of(result), 0.06F);
    const Primitive& primitive = result.meshes[0].primitives[0];
    for (std::size_t i = 0; i < primitive.indices.size(); ++i) {
      ASSERT_EQ(primitive.uvs[0][primitive.indices[i]].x, primitive.uvs[0][primitive.indices[i / 3 * 3]].x);
    }
  }
}

TEST(Simplify, AStraightLimbKeepsTheRingsThatBendIt) {
  const Model model = test::bending_tube(8, 2);
  EXPECT_LT(*change_about(fit_checked(model, {.triangles = 170}), "simplified").error, 0.03F);
}

TEST(Simplify, ManyEqualPartsStillFillTheBudget) {
  Model model;
  for (int i = 0; i < 3000; ++i) add_shape(model, test::box_primitive(), 2.F * vec3(i % 15, i / 15 % 15, i / 225));
  EXPECT_GT(count_triangles(fit_checked(model).model), 10'000U);
}

TEST(Simplify, SurvivesBindsLargeEnoughToOverflowItsSolver) {
  Model model = test::bending_tube(2, 0);
  for (mat4& bind : model.skins[0].inverse_binds) {
    for (int i = 0; i < 16; ++i)
      bind[i / 4][i % 4] = static_cast<float>(std::bit_cast<std::uint32_t>(bind[i / 4][i % 4]));
  }
  const Model result = fit(model, {.triangles = 24}, "a.glb").model;
  EXPECT_NEAR(rest_box(result).size().y / rest_box(model).size().y, 1, 1e-3F);
}

TEST(Quantise, DarkVertexColoursAndTiledUvsSurvive) {
  Model model = textured(test::sphere_primitive(6));
  Primitive& sphere = model.meshes[0].primitives[0];
  model.materials[0].texture(TextureSlot::base_color) = {0};
  sphere.colors.assign(sphere.positions.size(), {0.003F, 1, 1, 1});
  for (const float repeats : {0.5F, 1.5F, 40.F}) {
    Model tiled = model;
    for (vec2& uv : tiled.meshes[0].primitives[0].uvs[0]) uv = uv * repeats + 7.25F;
    const Model result = fit_checked(tiled).model;
    EXPECT_NEAR(result.meshes[0].primitives[0].colors[0].r, 0.003F, 1e-5F);
    EXPECT_LT(look_differences(tiled, result, 100)[90], 0.01F) << repeats;
  }
}

TEST(Bytes, ATightBudgetCoarsensKeysAndGeometryNoFurtherThanNeeded) {
  const Model model = test::bending_tube(40, 8);
  const std::size_t full = fit_checked(model).glb.bytes.size();
  const Fitted fitted = fit_checked(model, {.bytes = full * 7 / 10});
  EXPECT_GT(fitted.glb.bytes.size(), full / 2);
  EXPECT_LT(*change_about(fitted, "keys").error, 0.02F);
}

TEST(Bytes, TrianglesGoWhereSeamsKeepTheGeometryTooHeavy) {
  Primitive shards = test::sphere_primitive(16);
  gather_vertices(shards, std::vector(shards.indices));
  shards.colors.resize(shards.indices.size());
  for (std::uint32_t corner = 0; corner < shards.indices.size(); ++corner) {
    const std::uint32_t face = corner / 3;
    shards.indices[corner] = corner;
    shards.colors[corner] = vec4(face % 2, face / 2 % 2, face / 4 % 2, 1);
  }
  const Fitted fitted = fit_checked(test::model_of(shards), {.bytes = 8000});
  EXPECT_GT(count_triangles(fitted.model), 40U);
  EXPECT_EQ(fitted.usage.at(0).limit, profile::contract[profile::Limit::triangles]);
}

TEST(Bytes, AnImpossibleBudgetIsRefusedWithWhatWeighsMost) {
  const Diagnostic refusal = test::refusal_of([] { return fit(test::bending_tube(40, 8), {.bytes = 3000}, "a.glb"); });
  EXPECT_EQ(refusal.code, "GB830");
  EXPECT_TRUE(refusal.message.contains("JSON")) << refusal.message;
}

TEST(Fit, RefusesAModelWithNothingToDraw) {
  EXPECT_EQ(test::refusal_of([] { return fit(Model{{Node{"empty"}}}, {}, "a.glb"); }).code, "GB830");
}

}  // namespace
}  // namespace gg::fit
