#include "builder.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/profile/engines.hpp"
#include "support/environment.hpp"

namespace gg::gltf {
namespace {

class ReadWhole : public testing::Test {
 protected:
  /// Accessor 0 has positions, 1 normals, and 2 and 3 UVs.
  ReadWhole() {
    file.options.profile = profile::gltf;
    file.triangle();
    file.floats({0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    file.floats({0, 0, 1, 0, 0, 1}, 2);
    file.floats({5, 5, 6, 5, 5, 6}, 2);
  }

  Model with_materials(const std::string& materials, const std::string& more_of_primitive = "",
                       const std::string& more = "") {
    return file.read_primitive(
        R"("attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"TEXCOORD_1":3},"material":0)" + more_of_primitive,
        R"(,"textures":[{"source":0}],"images":[)" + image + R"(],"materials":[)" + materials + ']' + more);
  }

  Builder file;
  std::string image = R"({"uri":"a.png"})";
};

TEST_F(ReadWhole, TangentsStayAsAuthoredUnderATextureTransform) {
  file.options.profile = profile::contract;
  file.floats({0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}, 4);
  const Model model = file.read_primitive(
      R"("attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"TANGENT":4},"material":0)",
      R"(,"textures":[{"source":0}],"images":[{"uri":"a.png"}],"materials":[{"normalTexture":{"index":0,)"
      R"("extensions":{"KHR_texture_transform":{"rotation":1,"scale":[-1,1]}}}}])");
  EXPECT_EQ(only_primitive(model).tangents, std::vector(3, vec4(0, 1, 0, -1)));
}

TEST_F(ReadWhole, MorphTargetsKeepTheirNamesWeightsAndKeys) {
  file.floats({0, 2}, 1);
  file.floats({0, 0.5F, 1, 0.25F}, 1);
  const Model model = file.read(
      R"("nodes":[{"mesh":0},{"mesh":0,"weights":[0,1]},{"mesh":0,"weights":[0.5,0]}],"meshes":[{"weights":[0.5,0],)"
      R"("extras":{"targetNames":["smile","blink"], "lod": 2},"primitives":[{"attributes":{"POSITION":0,"NORMAL":1},)"
      R"("targets":[{"POSITION":1,"TANGENT":-1},{"NORMAL":0}]}]}],"animations":[{"name":"Talk","samplers":)"
      R"([{"input":4,"output":5}],"channels":[{"sampler":0,"target":{"node":1,"path":"weights"}}]}])");
  ASSERT_EQ(model.meshes.size(), 2U);
  EXPECT_EQ(model.meshes[0].morph_targets, (std::vector<MorphTarget>{{"smile", 0.5F}, {"blink", 0}}));
  EXPECT_EQ(model.meshes[1].morph_targets, (std::vector<MorphTarget>{{"smile", 0}, {"blink", 1}}));
  EXPECT_EQ(model.meshes[0].extras, R"({"lod":2})");
  EXPECT_EQ(only_primitive(model).positions[1], vec3(1, 0, 0));
  EXPECT_EQ(only_primitive(model).morphs[0], Morph{std::vector(3, vec3(0, 0, 1))});
  EXPECT_EQ(only_primitive(model).morphs[1].normals.at(2), vec3(0, 1, 0));
  const MorphTrack& track = model.clips.at(0).morph_tracks.at(0);
  EXPECT_EQ(track.node, 1);
  EXPECT_EQ(track.weights, (std::vector<float>{0, 0.5F, 1, 0.25F}));
  EXPECT_EQ(test::text_of(file.log), "");
}

TEST_F(ReadWhole, UvSetsKeepTheirNumbers) {
  const Model model = with_materials(
      R"({"occlusionTexture":{"index":0,"texCoord":1},"emissiveTexture":{"index":0},"pbrMetallicRoughness":)"
      R"({"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"scale":[2,2]}}}}})");
  const auto second_uv = [&](TextureSlot slot, int set) {
    EXPECT_EQ(model.materials[0].texture(slot).uv_set, set);
    return only_primitive(model).uvs.at(set)[1];
  };
  EXPECT_EQ(second_uv(TextureSlot::base_color, 0), vec2(2, 0));
  EXPECT_EQ(second_uv(TextureSlot::occlusion, 1), vec2(6, 5));
  EXPECT_EQ(second_uv(TextureSlot::emissive, 2), vec2(1, 0));
  EXPECT_EQ(only_primitive(with_materials("{}")).uvs.at(1)[0], vec2(5, 5));
}

TEST_F(ReadWhole, VariantsShareTheirPrimitivesUvSets) {
  const Model model = with_materials(
      R"({"emissiveTexture":{"index":0}},{"emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[3,0]}}}})",
      R"(,"extensions":{"KHR_materials_variants":{"mappings":[{"material":1,"variants":[1]}]}})",
      R"(,"extensions":{"KHR_materials_variants":{"variants":[{"name":"day"},{"name":"night"}]}})");
  EXPECT_EQ(model.variants, (std::vector<std::string>{"day", "night"}));
  EXPECT_EQ(only_primitive(model).variant_materials, (std::vector{none, 1}));
  EXPECT_EQ(only_primitive(model).uvs.at(model.materials[0].texture(TextureSlot::emissive).uv_set)[1], vec2(1, 0));
  EXPECT_EQ(only_primitive(model).uvs.at(model.materials[1].texture(TextureSlot::emissive).uv_set)[1], vec2(4, 0));
}

TEST_F(ReadWhole, MaterialExtensionsAreKeptWhereAllowed) {
  const std::string coated =
      R"({"pbrMetallicRoughness":{"metallicFactor":0},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1},)"
      R"("KHR_materials_clearcoat":{"clearcoatFactor": 0.5,"clearcoatNormalTexture":{"index":0,"texCoord":1,"scale":2}}}})";
  const Material kept = with_materials(coated).materials[0];
  EXPECT_EQ(kept.alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(kept.extensions.at(1),
            (MaterialExtension{
                "KHR_materials_clearcoat", R"({"clearcoatFactor":0.5})", {{"clearcoatNormalTexture", {0, 1}, 2}}}));
  file.options.profile.extensions[static_cast<std::size_t>(profile::Extension::transmission)] = false;
  const Material closest = with_materials(coated).materials[0];
  EXPECT_EQ(closest.alpha_mode, AlphaMode::blend);
  EXPECT_EQ(closest.extensions.size(), 1U);
}

TEST_F(ReadWhole, FactorsOfEveryExtensionAreMended) {
  for (const std::string_view name :
       std::span(profile::extension_names).subspan(std::to_underlying(profile::Extension::anisotropy))) {
    const Model model = with_materials(fmt::format(
        R"({{"extensions":{{"{}":{{"ior":0,"sheenColorFactor":[2,0.1,-1],"sheenRoughnessFactor":"high"}}}}}})", name));
    EXPECT_EQ(model.materials[0].extensions.at(0).factors, name.ends_with("sheen") ? R"({"sheenColorFactor":[1,0.1,0]})"
                                                           : name.ends_with("ior") ? R"({"ior":0})"
                                                                                   : "{}");
  }
}

TEST_F(ReadWhole, SpecularColourIsKeptOnlyWhereMetalnessCannotGiveIt) {
  const auto converted = [&](const std::string& inputs) {
    return with_materials(R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":{)" + inputs + "}}}");
  };
  EXPECT_TRUE(converted(R"("diffuseFactor":[0,0,0,1],"specularFactor":[1,0.8,0.3])").materials[0].extensions.empty());
  const Material tinted = converted(R"("diffuseFactor":[1,0,0,1],"specularFactor":[0,0.08,0.16])").materials[0];
  EXPECT_EQ(tinted.base_color, vec4(1, 0, 0, 1));
  EXPECT_EQ(tinted.metallic, 0);
  EXPECT_EQ(tinted.extensions.at(0).factors, R"({"specularColorFactor":[0,2,4]})");

  media::Bitmap green(1, 1);
  green.rgba = {0, 128, 0, 255};
  const Bytes png = media::encode_png(green);
  image = R"({"uri":"data:image/png;base64,)" + encode_base64(png) + "\"}";
  const Model mapped =
      converted(R"("diffuseFactor":[1,0,0,1],"glossinessFactor":0.75,"specularGlossinessTexture":{"index":0})");
  EXPECT_EQ(mapped.materials[0].roughness, 0.25F);
  EXPECT_EQ(mapped.images.at(mapped.materials[0].extensions.at(0).maps.at(0).texture.image).bytes, png);
}

TEST_F(ReadWhole, FurtherInfluencesAreTheWeakest) {
  file.accessor(std::vector<std::uint8_t>{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3}, 4, 5121);
  file.floats({0.0625F, 0.125F, 0.125F, 0.1875F, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
  file.accessor(std::vector<std::uint8_t>(12, 4), 4, 5121);
  file.floats({0.5F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 4);
  const Model model = file.read(
      R"("nodes":[{},{},{},{},{},{"mesh":0,"skin":0}],"skins":[{"joints":[0,1,2,3,4]}],"meshes":[{"primitives":)"
      R"([{"attributes":{"POSITION":0,"JOINTS_0":4,"WEIGHTS_0":5,"JOINTS_1":6,"WEIGHTS_1":7}}]}])");
  EXPECT_EQ(only_primitive(model).joints[0], glm::u16vec4(4, 3, 1, 2));
  EXPECT_FLOAT_EQ(only_primitive(model).weights[0].x, 0.5F / 0.9375F);
  EXPECT_EQ(only_primitive(model).further_influences.at(0).weights[0], vec4(0.0625F, 0, 0, 0));
  EXPECT_EQ(only_primitive(model).further_influences.at(0).joints[0], glm::u16vec4(0));
}

TEST_F(ReadWhole, LinesPointsAndNamedAttributes) {
  const Model model = file.read(
      R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":2},)"
      R"({"attributes":{"POSITION":0},"mode":3},{"attributes":{"POSITION":0,"_WIND":3,"COLOR_0":1,"COLOR_1":0},"mode":0}]}])");
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_EQ(mesh.lines.at(0).indices, (std::vector<std::uint32_t>{0, 1, 1, 2, 2, 0}));
  EXPECT_EQ(mesh.lines.at(1).indices, (std::vector<std::uint32_t>{0, 1, 1, 2}));
  EXPECT_EQ(mesh.points.at(0).named_attributes,
            (std::vector<NamedAttribute>{{"COLOR_1", 3, {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}}},
                                         {"_WIND", 2, {{5, 5, 0, 0}, {6, 5, 0, 0}, {5, 6, 0, 0}}}}));
}

TEST_F(ReadWhole, CamerasLightsAndExtras) {
  const Model model = file.read(
      R"("extras":[1, 18446744073709551615],"scenes":[{"name":"Set","nodes":[0],"extras":"é\n"}],)"
      R"("nodes":[{"camera":1,"extras":{"hp": {"max": 3}},"extensions":{"KHR_lights_punctual":{"light":0}}}],)"
      R"("cameras":[{},{"type":"perspective","perspective":{"yfov":0.5,"znear":0.25}}],"extensions":)"
      R"({"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":20,"spot":{"outerConeAngle":0.5}}]}})");
  EXPECT_EQ(model.cameras.at(model.nodes[0].camera).field_of_view, 0.5F);
  EXPECT_EQ(model.cameras.at(0).far_plane, 0);
  EXPECT_EQ(model.lights.at(model.nodes[0].light).kind, LightKind::spot);
  EXPECT_EQ(model.lights.at(0).outer_angle, 0.5F);
  EXPECT_EQ(model.nodes[0].extras, R"({"hp":{"max":3}})");
  EXPECT_EQ(model.notices.extras, "[1,18446744073709551615]");
  EXPECT_EQ(model.notices.scene_extras, R"("é\n")");
  EXPECT_EQ(model.notices.scene_name, "Set");
}

TEST_F(ReadWhole, WhatCannotBeCarriedGetsOneWarning) {
  file.floats({0, 2}, 1);
  const Model model = file.read(
      R"("materials":[{}],"extensionsUsed":["ACME_fog","KHR_materials_sheen"],"scenes":[{"nodes":[0]},{}],"nodes":[{"mesh":0}],)"
      R"("meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"targets":[{"TEXCOORD_0":3}]}]}],)"
      R"("animations":[{"name":"Fade","samplers":[{"input":4,"output":4}],"channels":[{"sampler":0,"target":{"path":)"
      R"("pointer","extensions":{"KHR_animation_pointer":{"pointer":"/materials/0/alphaCutoff"}}}}]}])");
  EXPECT_EQ(model.clips.at(0).name, "Fade");
  ASSERT_EQ(file.log.items().size(), 1U);
  EXPECT_EQ(file.log.items()[0].code, Code::not_carried);
  EXPECT_EQ(file.log.items()[0].message,
            "not carried over: 1 animation channel on materials, cameras or lights; the extension ACME_fog; "
            "1 other scene; 1 unused material; the morphing of TEXCOORD_0");
}

}  // namespace
}  // namespace gg::gltf
