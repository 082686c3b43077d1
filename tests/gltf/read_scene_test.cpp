#include "builder.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/base64.hpp"
#include "support/environment.hpp"

namespace gg::gltf {
namespace {

const std::string one_mesh = R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)";

class ReadScene : public testing::Test {
 protected:
  ReadScene() { file.triangle(); }

  Model with_material(const std::string& material, const std::string& images = R"({"uri":"my%20map.png"})") {
    file.floats({0, 0, 1, 0, 0, 1}, 2);
    return file.read_primitive(
        R"("attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0)",
        R"(,"textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33648,"magFilter":9728}],"images":[)" + images +
            R"(],"materials":[)" + material + ']');
  }

  Builder file;
};

TEST_F(ReadScene, DrawsOnlyWhatTheDefaultSceneShows) {
  const Model model = file.read(
      one_mesh +
      R"("scene":1,"scenes":[{"nodes":[0]},{"nodes":[2,3]}],"cameras":[{}],"extensionsUsed":["ACME_fog"],)"
      R"("nodes":[{"mesh":0},{"name":"child","mesh":0,"extras":1},{"children":[1],"matrix":[-2,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1]},)"
      R"({"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}}])");
  EXPECT_EQ(count_triangles(model), 1U);
  EXPECT_EQ(rest_box(model).min.x, 3);
  for (const char* note : {"2 meshes hidden", "1 camera", "extras", "ACME_fog"})
    EXPECT_TRUE(test::text_of(file.log).contains(note)) << note;
}

TEST_F(ReadScene, InstancesBecomeNodes) {
  file.floats({0, 0, 0, 0, 0, 7}, 3);
  const Model model = file.read(
      one_mesh +
      R"("nodes":[{"mesh":0,"scale":[1,1,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}])");
  EXPECT_EQ(count_triangles(model), 2U);
  EXPECT_EQ(rest_box(model).max.z, 14);
}

TEST_F(ReadScene, ReadsEachInterpolationAndDropsMorphClips) {
  file.floats({0, 2}, 1);
  file.floats({0, 0, 0, 4, 0, 0}, 3);
  file.floats({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0}, 3);
  const auto clip = [](const char* interpolation, int output, const char* path = "translation") {
    return fmt::format(R"({{"name":"{0}","samplers":[{{"input":1,"output":{1},"interpolation":"{0}"}}],)"
                       R"("channels":[{{"sampler":0,"target":{{"node":0,"path":"{2}"}}}}]}})",
                       interpolation, output, path);
  };
  const Model model =
      file.read(fmt::format(R"({}"nodes":[{{"mesh":0}}],"animations":[{},{},{},{}])", one_mesh, clip("LINEAR", 2),
                            clip("STEP", 2), clip("CUBICSPLINE", 3), clip("LINEAR", 1, "weights")));
  ASSERT_EQ(model.clips.size(), 3U);
  EXPECT_EQ(sample(model.clips[0].tracks[0], 0.5F).x, 1);
  EXPECT_EQ(sample(model.clips[1].tracks[0], 0.5F).x, 0);
  EXPECT_EQ(sample(model.clips[2].tracks[0], 0.5F).x, 0.625F);
  EXPECT_EQ(model.clips[2].seconds, 2);
}

TEST_F(ReadScene, BakesEachTextureTransformIntoItsOwnUvs) {
  const Model model = with_material(
      R"({"normalTexture":{"index":0},"pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":)"
      R"({"KHR_texture_transform":{"offset":[0,1],"rotation":1.57079633,"scale":[0.5,0.25]}}}}})");
  const Texture color = model.materials[0].texture(TextureSlot::base_color);
  const auto& uvs = only_primitive(model).uvs;
  EXPECT_LT(glm::distance(uvs[color.uv_set][1], vec2(0, 0.5F)), 1e-6F);
  EXPECT_LT(glm::distance(uvs[color.uv_set][2], vec2(0.25F, 1)), 1e-6F);
  EXPECT_EQ(uvs[model.materials[0].texture(TextureSlot::normal).uv_set][1], vec2(1, 0));
  EXPECT_EQ(color, (Texture{0, 0, Wrap::mirror, Wrap::repeat, true}));
  EXPECT_EQ(model.images[0].path, "my map.png");
}

TEST_F(ReadScene, SpecularFactorsBecomeMetalOrNot) {
  const Material gold =
      with_material(R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":)"
                    R"({"diffuseFactor":[0,0,0,1],"specularFactor":[1,0.8,0.3],"glossinessFactor":0.75}}})")
          .materials[0];
  EXPECT_NEAR(gold.metallic, 1, 1e-4F);
  EXPECT_LT(glm::distance(gold.base_color, vec4(1, 0.8F, 0.3F, 1)), 1e-4F);
  EXPECT_EQ(gold.roughness, 0.25F);
  const Material paint = with_material(R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":)"
                                       R"({"diffuseFactor":[0.5,0,0,1],"specularFactor":[0.04,0.04,0.04]}}})")
                             .materials[0];
  EXPECT_NEAR(paint.metallic, 0, 1e-3F);
  EXPECT_NEAR(paint.base_color.r, 0.5F, 1e-3F);
}

TEST_F(ReadScene, SpecularMapsAreConvertedByPixel) {
  media::Bitmap specular(2, 1);
  specular.rgba = {0, 0, 0, 0, 255, 255, 255, 255};
  const Model model = with_material(
      R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":{"specularGlossinessTexture":{"index":0}}}})",
      R"({"uri":"data:image/png;base64,)" + encode_base64(media::encode_png(specular)) + "\"}");
  const Image& surface = model.images.at(model.materials[0].texture(TextureSlot::metallic_roughness).image);
  EXPECT_EQ(media::decode_image(surface.bytes, "").rgba, (Bytes{255, 255, 0, 255, 255, 0, 255, 255}));
}

TEST_F(ReadScene, GlassBecomesTransparent) {
  const Material glass =
      with_material(
          R"({"pbrMetallicRoughness":{"metallicFactor":0},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}})")
          .materials[0];
  EXPECT_EQ(glass.alpha_mode, AlphaMode::blend);
  EXPECT_FLOAT_EQ(glass.base_color.a, 0.2F);
  EXPECT_LT(glass.base_color.r, 0.2F) << "clear glass scatters no light";
}

TEST_F(ReadScene, ACoatMakesPaintGlossyAndASheenPalesCloth) {
  const auto with = [&](const std::string& extension) {
    return with_material(
               R"({"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0.6,"baseColorFactor":[0,0,0.5,1]},"extensions":{)" +
               extension + "}}")
        .materials[0];
  };
  EXPECT_LT(with(R"("KHR_materials_clearcoat":{"clearcoatFactor":1})").roughness, 0.15F);
  EXPECT_FLOAT_EQ(with(R"("KHR_materials_clearcoat":{"clearcoatFactor":1,"clearcoatRoughnessFactor":0.9})").roughness,
                  0.6F);
  const Material velvet = with(R"("KHR_materials_sheen":{"sheenColorFactor":[1,0,0],"sheenRoughnessFactor":0.8})");
  EXPECT_LT(glm::distance(velvet.base_color, vec4(0.15F, 0, 0.5F, 1)), 0.01F);
  EXPECT_TRUE(velvet.extensions.empty());
}

TEST_F(ReadScene, LoadsExternalBuffersThroughTheCaller) {
  const std::string text =
      "\uFEFF{\"asset\":{\"version\":\"2.0\"},\r\n" + one_mesh +
      R"("nodes":[{"mesh":0}],"buffers":[{"uri":"a%C3%B1o 100%.bin"}],"bufferViews":[{"buffer":0,"byteLength":36}],)"
      R"("accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}]})";
  const auto load_buffer = [](const std::string& path) {
    EXPECT_EQ(path, "año 100%.bin");
    return Bytes(std::from_range, bytes_of(std::vector<float>{0, 0, 0, 6, 0, 0, 0, 1, 0}));
  };
  EXPECT_EQ(rest_box(read(bytes_of(text), {"a.gltf", load_buffer}, file.log)).max.x, 6);
  EXPECT_EQ(test::refusal_of([&] { return read(bytes_of(text), {"a.gltf"}, file.log); }).code, "GB812");
}

TEST_F(ReadScene, RefusesWhatItCannotReadRight) {
  const auto code_for = [&](const std::string& members) {
    return test::refusal_of([&] { return file.read(one_mesh + members); }).code;
  };
  EXPECT_EQ(code_for(R"("extensionsRequired":["KHR_texture_basisu"])"), "GB813");
  EXPECT_EQ(code_for(R"("extensionsRequired":["KHR_materials_sheen"])"), "");
  EXPECT_EQ(code_for(R"("nodes":[{"mesh":4}])"), "GB812");
  EXPECT_EQ(code_for(R"("nodes":[{"children":[2]},{"children":[2]},{}])"), "GB812");
  EXPECT_EQ(code_for(R"("scenes":[{"nodes":[0]}],"nodes":[{"children":[1]},{"children":[0]}])"), "GB810");
}

}  // namespace
}  // namespace gg::gltf
