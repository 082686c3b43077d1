// Checking against profiles other than the contract.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "edits.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/profile/engines.hpp"
#include "greengames/profile/file.hpp"
#include "greengames/text/base64.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

using testing::HasSubstr;

profile::Profile own(std::string_view json) { return profile::parse(bytes_of(json), "own.json"); }

Sample& use(Sample& sample, std::string_view extension) {
  return sample.set("/extensionsUsed/-", fmt::format("\"{}\"", extension));
}

/// The rich sample with what only other engines take. Accessor 17 is a sparse morph target, and 18 its keys.
Sample whole_sample() {
  Sample sample = rich_sample();
  const std::size_t indices = sample.add_view(bytes_of(std::vector<std::uint8_t>{1, 3})),
                    offsets = sample.add_view(bytes_of(std::vector<float>{0, 0, 1, 0, 0, 2})),
                    keys = sample.add_view(bytes_of(std::vector<float>{0, 0, 1, 1}));
  sample.set("/accessors/-",
             fmt::format(R"({{"componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 2],
    "sparse": {{"count": 2, "indices": {{"bufferView": {}, "componentType": 5121}}, "values": {{"bufferView": {}}}}}}})",
                         indices, offsets));
  sample.set("/accessors/-",
             fmt::format(R"({{"bufferView": {}, "componentType": 5126, "count": 4, "type": "SCALAR"}})", keys));
  sample.set("/meshes/0/primitives/0/targets", R"([{"POSITION": 17}, {"NORMAL": 17}])")
      .set("/meshes/0/weights", "[0, 1]");
  sample.set("/animations/0/samplers/-", R"({"input": 9, "output": 18})").set("/animations/0/name", "\"Walk (2)\"");
  sample.set("/animations/0/channels/-", R"({"sampler": 2, "target": {"node": 2, "path": "weights"}})");
  sample.set("/meshes/1/primitives/-", R"({"mode": 3, "attributes": {"POSITION": 0}, "extras": {"uri": 1}})");
  sample.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1, "zfar": 9}}])");
  sample.set("/extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {"innerConeAngle": 0.1}}]},
    "KHR_materials_variants": {"variants": [{"name": "wet"}]}})");
  sample.set("/nodes/1/camera", "0").set("/nodes/1/extensions", R"({"KHR_lights_punctual": {"light": 0}})");
  sample.set("/meshes/0/primitives/0/extensions",
             R"({"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}})");
  sample.set("/materials/0/extensions/KHR_materials_clearcoat", R"({"clearcoatFactor": 1, "clearcoatNormalTexture":
    {"index": 0, "scale": 2, "extensions": {"KHR_texture_transform": {"offset": [1, 0], "texCoord": 0}}}})");
  for (const char* name :
       {"KHR_lights_punctual", "KHR_materials_variants", "KHR_materials_clearcoat", "KHR_texture_transform"})
    use(sample, name);
  return sample;
}

TEST(Profiles, AWholeProfileTakesWhatOtherEnginesUse) {
  EXPECT_EQ(text_of(problems_of(whole_sample().glb(), profile::web)), "");
  EXPECT_THAT(errors_of(whole_sample().glb()), HasSubstr("GB703 GB704 GB706 GB711"));
}

TEST(Profiles, AndChecksAllOfIt) {
  const std::vector<std::array<const char*, 3>> faults{
      {"/accessors/17/max/2", "3", "GB714"},
      {"/accessors/17/sparse/count", "5", "GB713"},
      {"/accessors/17/sparse/indices/bufferView", "0", "GB713 GB714"},
      {"/accessors/17/count", "3", "GB713 GB714"},
      {"/accessors/18/count", "2", "GB713"},
      {"/meshes/0/weights", "[0]", "GB713"},
      {"/nodes/3/weights", "[0]", "GB713"},
      {"/meshes/0/primitives/0/targets/1", R"({"TEXCOORD_1": 3})", "GB713"},
      {"/meshes/1/primitives/1/targets", R"([{"POSITION": 17}])", "GB713"},
      {"/meshes/1/primitives/1/mode", "7", "GB713"},
      {"/animations/0/channels/2/target/node", "1", "GB713"},
      {"/cameras/0/perspective/zfar", "0.1", "GB713"},
      {"/cameras/0/type", "\"orthographic\"", "GB713"},
      {"/nodes/1/camera", "1", "GB713"},
      {"/nodes/1/extensions/KHR_lights_punctual/light", "1", "GB713"},
      {"/extensions/KHR_lights_punctual/lights/0/spot/innerConeAngle", "1", "GB713"},
      {"/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings/-", R"({"material": 0, "variants": [0]})",
       "GB713"},
      {"/materials/0/extensions/KHR_materials_clearcoat/clearcoatFactor", "2", "GB713"},
      {"/materials/0/extensions/KHR_materials_clearcoat/clearcoatNormalTexture/extensions/KHR_texture_transform/"
       "texCoord",
       "1", "GB713"},
      {"/nodes/0/extensions", R"({"KHR_materials_clearcoat": {}})", "GB713"},
      {"/nodes/0/extensions", R"({"ACME_undeclared": {}})", "GB713"},
  };
  for (const auto& [pointer, value, codes] : faults)
    EXPECT_EQ(errors_of(whole_sample().set(pointer, value).glb(), profile::web), codes) << pointer;
}

TEST(Profiles, EachLimitHoldsAtItsValueAndAtZero) {
  const Bytes glb = whole_sample().glb();
  Diagnostics ignored;
  const profile::Amounts used = contract::usage_of(contract::check_glb(glb, "", ignored, profile::web));
  EXPECT_EQ(used.values,
            (std::array<std::uint64_t, profile::limit_count>{glb.size(), 3, 4, 3, 2, 3, 4, 1, 2, 2, 2, 2}));
  for (const auto& [limit, name, code] : profile::all_limits()) {
    for (const std::uint64_t most : {used[limit], used[limit] - 1, std::uint64_t{0}}) {
      profile::Profile tight = profile::web;
      tight.most[limit] = most;
      EXPECT_EQ(errors_of(glb, tight), most == used[limit] ? "" : name_of(code)) << most << ' ' << name;
    }
  }
}

TEST(Profiles, AnUnlistedExtensionMayBeUsedButNotRequired) {
  Sample sample = rich_sample();
  use(sample, "ACME_fog").set("/nodes/0/extensions", R"({"ACME_fog": {"density": 1}})");
  const std::string ours =
      R"("KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_mesh_quantization", "EXT_texture_webp")";
  EXPECT_EQ(errors_of(sample.glb(), profile::web), "");
  EXPECT_EQ(errors_of(sample.glb(), profile::gltf), "GB703");
  EXPECT_EQ(errors_of(sample.glb(), own(R"({"extensiones": [)" + ours + "]}")), "GB703");
  sample.set("/extensionsRequired/-", "\"ACME_fog\"");
  EXPECT_EQ(errors_of(sample.glb(), profile::web), "GB703");
  EXPECT_EQ(errors_of(sample.glb(), own(R"({"extensiones": ["ACME_fog", )" + ours + "]}")), "");
}

TEST(Profiles, MeshoptDataIsDecodedAndChecked) {
  const auto with_normal = [](float z) {
    const std::vector<float> normals{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, z};
    Bytes packed(meshopt_encodeVertexBufferBound(4, 12));
    packed.resize(meshopt_encodeVertexBufferLevel(packed.data(), packed.size(), normals.data(), 4, 12, 2, 0));
    Sample sample = rich_sample();
    const std::size_t offset = sample.view_offset(sample.add_view(packed));
    sample.set("/buffers/-", R"({"byteLength": 48, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    sample.set("/bufferViews/1",
               fmt::format(R"({{"buffer": 1, "byteLength": 48, "extensions": {{"EXT_meshopt_compression":
      {{"buffer": 0, "byteOffset": {}, "byteLength": {}, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"}}}}}})",
                           offset, packed.size()));
    return use(sample, "EXT_meshopt_compression").set("/extensionsRequired/-", "\"EXT_meshopt_compression\"");
  };
  const std::string data = "/bufferViews/1/extensions/EXT_meshopt_compression";
  EXPECT_EQ(errors_of(with_normal(1).glb(), profile::web), "");
  EXPECT_EQ(errors_of(with_normal(2).glb(), profile::web), "GB714");
  EXPECT_EQ(errors_of(with_normal(1).set(data + "/byteLength", "20").glb(), profile::web), "GB714");
  EXPECT_EQ(errors_of(with_normal(1).set(data + "/count", "5").glb(), profile::web), "GB713");
  EXPECT_EQ(errors_of(with_normal(1).set("/bufferViews/1/extensions", "").glb(), profile::web), "GB713");
  Sample huge = with_normal(1).set(data + "/count", "100000000").set("/bufferViews/1/byteLength", "1200000000");
  EXPECT_THAT(text_of(problems_of(huge.glb(), profile::web)), HasSubstr("the compressed views claim more"));
}

TEST(Profiles, InstancesStripsAndDracoCountAsTriangles) {
  const auto triangles = [](const Sample& sample) {
    Diagnostics problems;
    const contract::Stats stats = contract::check_glb(sample.glb(), "", problems, profile::web);
    EXPECT_EQ(text_of(problems), "");
    return stats.triangles;
  };
  Sample instanced = rich_sample(), draco = rich_sample();
  use(instanced, "EXT_mesh_gpu_instancing")
      .set("/nodes/3/extensions", R"({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})");
  EXPECT_EQ(triangles(instanced), 2 + 4U);
  EXPECT_EQ(triangles(rich_sample().set("/meshes/0/primitives/0/mode", "5")), 4 + 1U);
  use(draco, "KHR_draco_mesh_compression").set("/accessors/7/bufferView", "").set("/accessors/7/count", "300");
  draco.set("/meshes/0/primitives/0/extensions",
            R"({"KHR_draco_mesh_compression": {"bufferView": 7, "attributes": {}}})");
  EXPECT_EQ(triangles(draco), 100 + 1U);
}

TEST(Profiles, ImagesAreMeasuredWhereverTheyAre) {
  const profile::Profile small = own(R"({"base": "web", "texturas": 512})");
  Bytes ktx(std::from_range, bytes_of(std::string_view("\xabKTX 20\xbb\r\n\x1a\n")));
  append(ktx, bytes_of(std::vector<std::uint32_t>{0, 1, 256, 1024, 0, 0}));
  Sample sample = rich_sample();
  sample.set("/images/-", fmt::format(R"({{"bufferView": {}, "mimeType": "image/ktx2"}})", sample.add_view(ktx)));
  use(sample, "KHR_texture_basisu").set("/textures/1/extensions", R"({"KHR_texture_basisu": {"source": 3}})");
  EXPECT_EQ(errors_of(sample.glb(), profile::web), "");
  EXPECT_THAT(text_of(problems_of(sample.glb(), small)), HasSubstr("256 x 1024 pixels; the limit is 512"));

  const std::string data = "data:image/png;base64," + encode_base64(media::encode_png({600, 1}));
  for (const auto& [uri, code] : {std::pair{data, "GB708"}, {"skin.png", "GB702"}}) {
    const Bytes glb = rich_sample().set("/images/0", fmt::format(R"({{"uri": "{}"}})", uri)).glb();
    EXPECT_EQ(errors_of(glb, profile::web), "");
    EXPECT_EQ(errors_of(glb, small), code);
  }
}

TEST(Profiles, TheFixSuitsTheProfile) {
  const Diagnostic fault = problems_of(rich_sample().glb(), own(R"({"base": "web", "triangulos": 1})")).items().at(0);
  EXPECT_EQ(fault.fix, "convert it with this profile, which simplifies it to fit");
  EXPECT_EQ(fault.remedies, std::vector{Remedy::convert});
}

TEST(Profiles, JointsFindTheirCommonRootInADeepTree) {
  constexpr int fork = 40, last = 300;
  Sample sample = rich_sample();
  std::string chain;
  for (int node = 4; node < last; ++node)
    chain += fmt::format(R"({{"children": [{}{}]}},)", node + 1, node == fork ? fmt::format(", {}", last + 1) : "");
  sample.set("/nodes/-", chain + "{}, {}").set("/scenes/0/nodes/-", "4");
  sample.set("/skins/0/joints", fmt::format("[{}, {}]", last, last + 1));
  for (const int skeleton : {4, fork, fork + 1, last + 1}) {
    EXPECT_EQ(errors_of(sample.set("/skins/0/skeleton", std::to_string(skeleton)).glb(), profile::web),
              skeleton <= fork ? "" : "GB713");
  }
}

TEST(Profiles, EveryFaultInAnEditedFileHasAFix) {
  std::size_t refused = 0;
  for (const Edited& edited : single_edits(whole_sample(), 600, 7)) {
    const Diagnostics problems = problems_of(edited.glb, profile::web);
    refused += problems.has_errors() ? 1 : 0;
    for (const Diagnostic& problem : problems.items())
      EXPECT_FALSE(problem.fix.empty() || problem.fix.contains("import")) << edited.change << describe(problem);
  }
  EXPECT_GT(refused, 200U);
}

}  // namespace
}  // namespace gg::test
