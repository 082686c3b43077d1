#include "greengames/model/edit.hpp"
#include "greengames/view/player/shapes.hpp"
#include "pictures.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using Materials = Drawing;

constexpr glm::ivec4 red(255, 0, 0, 255), green(0, 255, 0, 255), blue(0, 0, 255, 255), white(255), black(0, 0, 0, 255);
/// Half of white's light, in sRGB.
constexpr int half_light = 188;

/// A square that fills the front view.
Model square(const Material& material) {
  Model model = view::model_with(view::shape_primitive(game::Shape::sheet), material);
  model.nodes[0].local.scale = vec3(2);
  return model;
}

Model textured(Model model, TextureSlot slot, int width, const std::vector<glm::ivec4>& pixels) {
  model.materials[0].texture(slot) = {.image = static_cast<int>(model.images.size()), .nearest = true};
  model.images.push_back({.bytes = png_of(width, pixels)});
  return model;
}

Primitive& primitive_of(Model& model) { return model.meshes[0].primitives[0]; }

TEST_F(Materials, UnlitTextureKeepsItsColoursAndCorners) {
  const glm::ivec4 brown(120, 70, 20, 255);
  const auto picture = draw(textured(square({.unlit = true}), TextureSlot::base_color, 2, {red, green, blue, brown}));
  EXPECT_TRUE(is_near(color_at(picture, -0.5F, 0.5F), red, 1));
  EXPECT_TRUE(is_near(color_at(picture, 0.5F, 0.5F), green, 1));
  EXPECT_TRUE(is_near(color_at(picture, -0.5F, -0.5F), blue, 1));
  EXPECT_TRUE(is_near(color_at(picture, 0.5F, -0.5F), brown, 1));
}

TEST_F(Materials, FactorsAndVertexColoursMultiplyInLinearLight) {
  Model model = square({.base_color = {0.5F, 1, 1, 1}, .unlit = true});
  primitive_of(model).colors.assign(4, {1, 0.5F, 0, 1});
  EXPECT_TRUE(is_near(color_at(draw(model), 0, 0), {half_light, half_light, 0}));
}

TEST_F(Materials, MipmapsAverageInLinearLight) {
  Model model = textured(square({.unlit = true}), TextureSlot::base_color, 2, {white, black, black, white});
  for (vec2& uv : primitive_of(model).uvs[0]) uv *= 301;
  const auto picture = draw(model);
  for (const float x : {-0.7F, 0.1F, 0.4F}) EXPECT_TRUE(is_near(color_at(picture, x, 0.3F), Rgb(half_light)));
}

TEST_F(Materials, WrapModesAndSecondUvSet) {
  Model model = textured(square({.unlit = true}), TextureSlot::base_color, 2, {red, green});
  primitive_of(model).uvs.push_back(primitive_of(model).uvs[0]);
  for (vec2& uv : primitive_of(model).uvs[1]) uv *= 2;
  Texture& texture = model.materials[0].texture(TextureSlot::base_color);
  texture.uv_set = 1;
  for (const auto& [wrap, third, fourth] :
       {std::tuple(Wrap::repeat, red, green), {Wrap::clamp, green, green}, {Wrap::mirror, green, red}}) {
    texture.wrap_u = wrap;
    const auto picture = draw(model);
    EXPECT_TRUE(is_near(color_at(picture, 0.25F, 0), third));
    EXPECT_TRUE(is_near(color_at(picture, 0.75F, 0), fourth));
  }
}

TEST_F(Materials, AlphaModes) {
  Model model = textured(square({.unlit = true}), TextureSlot::base_color, 2, {{255, 0, 0, 64}, {255, 0, 0, 128}});
  EXPECT_TRUE(is_near(color_at(draw(model), -0.5F, 0), red));

  model.materials[0].alpha_mode = AlphaMode::mask;
  EXPECT_TRUE(is_near(color_at(draw(model), -0.5F, 0), black));
  EXPECT_TRUE(is_near(color_at(draw(model), 0.5F, 0), red));
  model.materials[0].alpha_cutoff = 0.2F;
  EXPECT_TRUE(is_near(color_at(draw(model), -0.5F, 0), red));

  model.materials[0].alpha_mode = AlphaMode::blend;
  EXPECT_TRUE(is_near(color_at(draw(model), 0.5F, 0), {half_light, 0, 0}));
}

TEST_F(Materials, BlendedSurfacesAreSortedBackToFront) {
  for (const float z : {0.5F, -0.5F}) {
    Model model = square({.base_color = {1, 0, 0, 0.5F}, .alpha_mode = AlphaMode::blend, .unlit = true});
    model.materials.emplace_back(model.materials[0]).base_color = {0, 0, 1, 0.5F};
    model.meshes.emplace_back(model.meshes[0]).primitives[0].material = 1;
    model.nodes.push_back({.local = {.translation = {0, 0, z}}, .mesh = 1});
    constexpr int quarter_light = 137;
    EXPECT_TRUE(is_near(color_at(draw(model), 0, 0),
                        z > 0 ? Rgb(quarter_light, 0, half_light) : Rgb(half_light, 0, quarter_light)));
  }
}

TEST_F(Materials, BackFacesShowOnlyWhenDoubleSided) {
  Model model = square({});
  const Rgb front = color_at(draw(model), 0, 0);
  model.nodes[0].local.scale.x *= -1;
  EXPECT_TRUE(is_near(color_at(draw(model), 0, 0), front)) << "a mirrored node stays right side out";
  model.nodes[0].local.rotation = quat(0, 0, 1, 0);
  EXPECT_TRUE(is_near(color_at(draw(model), 0, 0), black));
  model.materials[0].double_sided = true;
  EXPECT_TRUE(is_near(color_at(draw(model), 0, 0), front));
}

TEST_F(Materials, NormalMapLightsAsTheSameSlopeDoes) {
  for (const vec3 slope : {vec3(0.6F, 0, 0.8F), vec3(0, 0.6F, 0.8F), vec3(0, -0.6F, 0.8F)}) {
    Model sloped = square({});
    primitive_of(sloped).normals.assign(4, slope);
    const Rgb expected = color_at(draw(sloped), 0, 0), flat = color_at(draw(square({})), 0, 0);
    ASSERT_FALSE(is_near(expected, flat, 8));

    Model mapped = textured(square({}), TextureSlot::normal, 1, {glm::ivec4(slope * 127.5F + 128.F, 255)});
    EXPECT_TRUE(is_near(color_at(draw(mapped), 0, 0), expected));
    mapped.materials[0].normal_scale = 0;
    EXPECT_TRUE(is_near(color_at(draw(mapped), 0, 0), flat));
  }
}

TEST_F(Materials, AuthoredTangentsAndMirrorsTurnANormalMap) {
  const auto lit = [&](vec3 slope) {
    Model sloped = square({});
    primitive_of(sloped).normals.assign(4, slope);
    return color_at(draw(sloped), 0, 0);
  };
  const vec3 slope(0.48F, 0.6F, 0.64F);
  const Model mapped = textured(square({}), TextureSlot::normal, 1, {glm::ivec4(slope * 127.5F + 128.F, 255)});
  Model authored = mapped;
  primitive_of(authored).tangents.assign(4, {1, 0, 0, -1});
  EXPECT_TRUE(is_near(color_at(draw(authored), 0, 0), lit(slope * vec3(1, -1, 1))));

  Model mirrored = mapped;
  mirrored.nodes[0].local.scale.x *= -1;
  EXPECT_TRUE(is_near(color_at(draw(mirrored), 0, 0), lit(slope * vec3(-1, 1, 1))));
  mirrored.clips = {{.tracks = {{.node = 0, .times = {0}, .values = {vec4(0)}}}}};
  EXPECT_TRUE(is_near(color_at(draw(mirrored, front_view(), 0), 0, 0), lit(slope * vec3(-1, 1, 1))));
}

TEST_F(Materials, ASkinIsWoundByItsNodeAndNotByItsJoints) {
  Model model = square({});
  const Rgb front = color_at(draw(model), 0, 0);
  primitive_of(model).joints.assign(4, glm::u16vec4(0));
  primitive_of(model).weights.assign(4, {1, 0, 0, 0});
  model.nodes = {{.local = {.scale = {-1, 1, 1}}, .mesh = 0, .skin = 0}, {.local = {.scale = {-2, 2, 2}}}};
  model.skins = {{{1}, {mat4(1)}}};
  EXPECT_TRUE(is_near(color_at(draw(model), 0, 0), front));
  model.nodes[0].local = {};
  EXPECT_TRUE(is_near(color_at(draw(model), 0, 0), black));
  flip_triangles(primitive_of(model));
  EXPECT_TRUE(is_near(color_at(draw(model), 0, 0), front));
}

TEST_F(Materials, MetallicRoughnessMapReadsBlueAndGreen) {
  const auto ball = [](const Material& material) { return view::model_with(sphere_primitive(12), material); };
  const vec4 gold(1, 0.7F, 0.2F, 1);
  const auto polished = draw(ball({.base_color = gold, .metallic = 1, .roughness = 0.2F}));
  const Model mapped =
      textured(ball({.base_color = gold, .metallic = 1}), TextureSlot::metallic_roughness, 1, {{0, 51, 255, 255}});
  EXPECT_LT(share_differing(draw(mapped), polished), 0.005F);
  EXPECT_GT(share_differing(draw(ball({.base_color = gold, .roughness = 0.2F})), polished), 0.2F);
  EXPECT_GT(share_differing(draw(ball({.base_color = gold, .metallic = 1})), polished), 0.2F);
}

TEST_F(Materials, OcclusionDarkensByItsStrength) {
  Model model = textured(square({}), TextureSlot::occlusion, 2, {white, black});
  auto picture = draw(model);
  EXPECT_GT(color_at(picture, -0.5F, 0).g, color_at(picture, 0.5F, 0).g + 40);
  EXPECT_GT(color_at(picture, 0.5F, 0).g, 100) << "the sun still reaches it";
  model.materials[0].occlusion_strength = 0;
  picture = draw(model);
  EXPECT_TRUE(is_near(color_at(picture, -0.5F, 0), color_at(picture, 0.5F, 0)));
}

TEST_F(Materials, EmissiveMapAndStrength) {
  Model model = textured(square({.base_color = {0, 0, 0, 1}, .metallic = 1, .emissive = vec3(0.5F)}),
                         TextureSlot::emissive, 2, {green, black});
  EXPECT_TRUE(is_near(color_at(draw(model), -0.5F, 0), {0, half_light, 0}));
  EXPECT_TRUE(is_near(color_at(draw(model), 0.5F, 0), black));
  model.materials[0].emissive = vec3(8);
  const Rgb glowing = color_at(draw(model), -0.5F, 0);
  EXPECT_GT(glowing.g, 250);
  EXPECT_GT(glowing.r, 100) << "a strong glow whitens";
}

TEST_F(Materials, SunCastsShadowsThroughCutouts) {
  // A small square in front of a wall, half of it cut away. Its shadow falls one unit lower.
  Model model = textured(square({.alpha_mode = AlphaMode::mask}), TextureSlot::base_color, 2, {white, {0, 0, 0, 0}});
  model.nodes[0].local = {.translation = {0, 0.5F, 1}, .scale = {1.6F, 0.5F, 1}};
  model.materials.emplace_back();
  model.meshes.emplace_back(model.meshes[0]).primitives[0].material = 1;
  model.nodes.push_back({.local = {.scale = vec3(2)}, .mesh = 1});
  view::RenderScene scene = front_view();
  scene.to_sun = glm::normalize(vec3(0, 1, 1));
  const Rgb lit = color_at(draw(model, scene), -0.4F, -0.5F);
  scene.shadow_radius = 2;
  const auto picture = draw(model, scene);
  EXPECT_LT(color_at(picture, -0.4F, -0.5F).r, lit.r - 40);
  EXPECT_TRUE(is_near(color_at(picture, 0.4F, -0.5F), lit));
  EXPECT_TRUE(is_near(color_at(picture, -0.4F, 0.5F), lit)) << "no surface shadows itself";
}

}  // namespace
}  // namespace gg::test
