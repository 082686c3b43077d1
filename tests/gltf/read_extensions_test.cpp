#include "builder.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/profile/engines.hpp"
#include "support/environment.hpp"

namespace gg::gltf {
namespace {

class ReadExtensions : public testing::Test {
 protected:
  /// Accessor 0 has positions, and 1 the times 0 and 2.
  ReadExtensions() {
    file.triangle();
    file.floats({0, 2}, 1);
  }

  struct Pointer {
    std::string path;
    int output;
    std::string interpolation = "LINEAR";
  };

  /// The members of a file with one clip, after a comma.
  static std::string clip_of(const std::vector<Pointer>& pointers) {
    std::vector<std::string> samplers, channels;
    for (const Pointer& pointer : pointers) {
      channels.push_back(fmt::format(
          R"({{"sampler":{},"target":{{"path":"pointer","extensions":{{"KHR_animation_pointer":{{"pointer":"{}"}}}}}}}})",
          samplers.size(), pointer.path));
      samplers.push_back(
          fmt::format(R"({{"input":1,"output":{},"interpolation":"{}"}})", pointer.output, pointer.interpolation));
    }
    return fmt::format(R"(,"animations":[{{"samplers":[{}],"channels":[{}]}}])", fmt::join(samplers, ","),
                       fmt::join(channels, ","));
  }

  Model read(const std::string& members) {
    return file.read(R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)" + members);
  }

  static float width_at(const Model& model, float seconds) {
    Box box;
    for (const vec3& point : posed_positions(model, world_pose(model, &model.clips.at(0), seconds))) box.add(point);
    return box.size().x;
  }

  const std::string hidden = R"("extensions":{"KHR_node_visibility":{"visible":false}})";
  const std::string visible = "/nodes/0/extensions/KHR_node_visibility/visible";
  Builder file;
};

TEST_F(ReadExtensions, APointerAtATransformIsATrack) {
  const int keys = file.floats({0, 0, 0, 4, 0, 0}, 3);
  const Model model =
      read(R"("nodes":[{},{"mesh":0}])" + clip_of({{"/nodes/1/translation", keys}, {"/nodes/7/scale", keys}}));
  ASSERT_EQ(model.clips.at(0).tracks.size(), 1U);
  EXPECT_EQ(world_pose(model, model.clips.data(), 1)[1][3].x, 2);
}

TEST_F(ReadExtensions, PointersAtSingleWeightsJoin) {
  file.options.profile = profile::gltf;
  const int rising = file.floats({0, 1}, 1);
  const auto track_of = [&](const char* last_interpolation) {
    return file
        .read(R"("nodes":[{"mesh":0,"weights":[0,0.5,0]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},)"
              R"("targets":[{"POSITION":0},{"POSITION":0},{"POSITION":0}]}]}])" +
              clip_of({{"/nodes/0/weights/0", rising}, {"/nodes/0/weights/2", rising, last_interpolation}}))
        .clips.at(0)
        .morph_tracks.at(0);
  };
  EXPECT_EQ(track_of("LINEAR").weights, (std::vector<float>{0, 0.5F, 0, 1, 0.5F, 1}));
  const MorphTrack mixed = track_of("STEP");
  EXPECT_EQ(mixed.times, (std::vector<float>{0, std::nextafter(2.F, 0.F), 2}));
  EXPECT_NEAR(mixed.weights.at(3), 1, 1e-6F);
  EXPECT_EQ(mixed.weights.at(5), 0);
}

TEST_F(ReadExtensions, VisibilityKeysStepTheScale) {
  const int shown_later = file.accessor(std::vector<std::uint8_t>{0, 1}, 1, 5121);
  const std::string nodes = R"("nodes":[{"scale":[3,3,3],"children":[1],)" + hidden + R"(},{"mesh":0}])";
  const Model model = read(nodes + clip_of({{visible, shown_later, "STEP"}}));
  EXPECT_EQ(rest_box(model).size().x, 0);
  EXPECT_EQ(width_at(model, 1.9F), 0);
  EXPECT_EQ(width_at(model, 2), 3);

  const int growing = file.floats({1, 1, 1, 5, 5, 5}, 3);
  const Model scaled = read(nodes + clip_of({{visible, shown_later, "STEP"}, {"/nodes/0/scale", growing}}));
  EXPECT_EQ(width_at(scaled, 1.9F), 0);
  EXPECT_EQ(width_at(scaled, 2), 5);
}

TEST_F(ReadExtensions, HidingABoneLeavesItsSkinAlone) {
  const int hidden_later = file.accessor(std::vector<std::uint8_t>{1, 0}, 1, 5121);
  file.accessor(std::vector<std::uint8_t>(12, 0), 4, 5121);
  file.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
  const auto with_nodes = [&](const std::string& nodes) {
    return file.read(R"("meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":3,"WEIGHTS_0":4}}]}],)"
                     R"("skins":[{"joints":[0]}],"nodes":)" +
                     nodes + clip_of({{visible, hidden_later, "STEP"}}));
  };
  EXPECT_EQ(width_at(with_nodes(R"([{"children":[1]},{"mesh":0,"skin":0}])"), 2), 0);
  EXPECT_EQ(width_at(with_nodes(R"([{},{"mesh":0,"skin":0}])"), 2), 1);
  EXPECT_TRUE(test::text_of(file.log).contains("visibility keys of 1 node"));
}

TEST_F(ReadExtensions, OnlyTheFirstLevelOfDetailIsDrawn) {
  const std::string nodes =
      R"("nodes":[{"mesh":0,"extensions":{"MSFT_lod":{"ids":[1]}}},{"mesh":0,"children":[2]},{"mesh":0}])";
  EXPECT_EQ(count_triangles(read(nodes)), 1U);
  EXPECT_EQ(count_triangles(read(nodes + R"(,"scenes":[{"nodes":[0,1]}])")), 1U);
}

TEST_F(ReadExtensions, AVrm0AvatarTurnsToFaceForward) {
  const int keys = file.floats({0, 0, -1, 0, 0, -3}, 3);
  const Model model = read(
      R"("nodes":[{"translation":[0,0,-1],"children":[1]},{"mesh":0}],"extensions":{"VRM":{"meta":{"author":"Ana",)"
      R"("licenseName":"CC_BY"},"humanoid":{"humanBones":[{"bone":"hips","node":0},{"bone":"leftThumbProximal","node":1},)"
      R"({"bone":"jaw","node":-1}]}}})" +
      clip_of({{"/nodes/0/translation", keys}}));
  EXPECT_EQ(rest_box(model).min, vec3(-1, 0, 1));
  EXPECT_EQ(world_pose(model, model.clips.data(), 2)[1][3].z, 3);
  EXPECT_EQ(model.nodes[0].humanoid_bone, "hips");
  EXPECT_EQ(model.nodes[1].humanoid_bone, "leftThumbMetacarpal");
  EXPECT_TRUE(test::text_of(file.log).contains("author is Ana, and its licence is CC_BY"));
}

TEST_F(ReadExtensions, AVrm1AvatarStaysAsItIs) {
  const Model model = read(
      R"("nodes":[{"mesh":0}],"extensionsRequired":["VRMC_vrm"],"extensions":{"VRMC_vrm":{"meta":{"authors":["Ana","Luis"]},)"
      R"("humanoid":{"humanBones":{"leftThumbProximal":{"node":0}}}}})");
  EXPECT_EQ(rest_box(model).max.x, 1);
  EXPECT_EQ(model.nodes[0].humanoid_bone, "leftThumbProximal");
  EXPECT_TRUE(test::text_of(file.log).contains("author is Ana, Luis, and its licence is not stated"));
}

TEST_F(ReadExtensions, CartoonMaterialsAreNotMetalAndIgnoreVertexColours) {
  const Model model = file.read_primitive(
      R"("attributes":{"POSITION":0,"COLOR_0":0},"material":0)",
      R"(,"materials":[{}],"textures":[{"source":0}],"images":[{"uri":"a.png"}],"extensions":{"VRM":{"materialProperties":)"
      R"([{"shader":"VRM/MToon","floatProperties":{"_BlendMode":1,"_Cutoff":0.25,"_CullMode":0},)"
      R"("vectorProperties":{"_Color":[1,0.5,0,1]},"textureProperties":{"_MainTex":0}}]}})");
  const Material& material = model.materials.at(0);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_NEAR(material.base_color.g, 0.214F, 0.003F);
  EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
  EXPECT_EQ(material.alpha_cutoff, 0.25F);
  EXPECT_TRUE(material.double_sided);
  EXPECT_EQ(material.texture(TextureSlot::base_color).image, 0);
  EXPECT_TRUE(only_primitive(model).colors.empty());
}

TEST_F(ReadExtensions, TransmissionLeavesMetalOpaque) {
  media::Bitmap map(2, 1);
  map.rgba = {255, 0, 255, 255, 0, 0, 0, 255};  // On the left it transmits, and is metal.
  const auto glass = [&](const std::string& surface, const std::string& transmission = "") {
    return file.read_primitive(
        R"("attributes":{"POSITION":0},"material":0)",
        R"(,"textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,)" +
            encode_base64(media::encode_png(map)) + R"("}],"materials":[{"pbrMetallicRoughness":{)" + surface +
            R"(},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1)" + transmission + "}}}]");
  };
  const auto alphas = [](const Model& model) {
    EXPECT_EQ(model.materials[0].alpha_mode, AlphaMode::blend);
    const Image& color = model.images.at(model.materials[0].texture(TextureSlot::base_color).image);
    const media::Bitmap pixels = media::decode_image(color.bytes, "");
    return std::pair<int, int>(pixels.rgba.at(3), pixels.rgba.at(7));
  };
  const std::string metal_map = R"("metallicRoughnessTexture":{"index":0})",
                    clear_map = R"(,"transmissionTexture":{"index":0})";
  EXPECT_FLOAT_EQ(glass(R"("metallicFactor":0.5)").materials[0].base_color.a, 0.6F);
  EXPECT_EQ(glass("").materials[0].alpha_mode, AlphaMode::opaque);
  EXPECT_EQ(alphas(glass(metal_map)), std::pair(255, 51));
  EXPECT_EQ(alphas(glass(R"("metallicFactor":0)", clear_map)), std::pair(51, 255));
  EXPECT_EQ(glass(metal_map, clear_map).materials[0].alpha_mode, AlphaMode::opaque);
}

TEST_F(ReadExtensions, MapCoordinatesAreTakenOutInDoubles) {
  // A root that turns Z up into Y up, as such scans have, over two tiles 1.01 m apart.
  const std::string tiles =
      R"("nodes":[{"rotation":[-0.70710678,0,0,0.70710678],"children":[1,2]},{"mesh":0,"translation":[500000.01,4000000.02,0]},)"
      R"({"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,500001.02,4000000.02,0,1]}])";
  EXPECT_EQ(read(tiles).removed_offset, glm::dvec3(0));
  file.options.centre_far = true;
  for (const profile::Profile& wanted : {profile::contract, profile::gltf}) {
    file.options.profile = wanted;
    const Model model = read(tiles);
    EXPECT_LT(glm::distance(rest_box(model).max, vec3(1.005F, 0, 0.5F)), 1e-5F);
    EXPECT_LT(glm::distance(model.removed_offset, glm::dvec3(500001.015, 0, -4000000.52)), 1e-4);
  }
  EXPECT_EQ(read(R"("nodes":[{"mesh":0,"translation":[500000,0,0]}])").removed_offset, glm::dvec3(0));
}

TEST_F(ReadExtensions, FarVerticesAndKeysMoveToo) {
  file.options.centre_far = true;
  file.floats({500000, 0, 0, 500002, 0, 0, 500000, 2, 0}, 3);
  const int keys = file.floats({0, 0, 0, 4, 0, 0}, 3);
  const Model model = file.read_primitive(R"("attributes":{"POSITION":2})", clip_of({{"/nodes/0/translation", keys}}));
  EXPECT_EQ(only_primitive(model).positions[0], vec3(-1, -1, 0));
  EXPECT_EQ(model.clips.at(0).tracks.at(0).values[1], vec4(4, 0, 0, 0));
  EXPECT_EQ(model.removed_offset, glm::dvec3(500001, 1, 0));
}

}  // namespace
}  // namespace gg::gltf
