#include <gmock/gmock.h>

#include <cmath>

#include "edits.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

using testing::HasSubstr;

TEST(Rules, TheSampleIsValidAndMeasured) {
  const Bytes glb = rich_sample().glb();
  Diagnostics problems;
  const contract::Stats stats = contract::check_glb(glb, "a.glb", problems);
  EXPECT_EQ(text_of(problems), "");
  EXPECT_THAT(contract::usage_of(stats).values, testing::ElementsAre(glb.size(), 3, 4, 2, 2, 3, 4, 1, 2, 2, 2, 0));
  EXPECT_EQ(stats.clips.at(1).name, "turn");
  EXPECT_EQ(stats.clips.at(1).seconds, 1.5F);
}

struct JsonCase {
  const char* pointer;
  const char* value;
  const char* codes;
  const char* words;
};

constexpr auto json_cases = std::to_array<JsonCase>({
    {"/asset/version", R"("2.1")", "GB700", "must be \"2.0\""},
    {"/asset/minVersion", R"("2.1")", "GB713", "up to 2.0"},
    {"/buffers/0/uri", R"("a.bin")", "GB702", "/buffers/0/uri"},
    {"/buffers/1", R"({"byteLength": 4})", "GB702", "2 buffers"},
    {"/extensionsUsed/-", R"("KHR_draco_mesh_compression")", "GB703", "KHR_draco_mesh_compression"},
    {"/nodes/0/extensions", R"({"KHR_lights_punctual": {}})", "GB703", "KHR_lights_punctual"},
    {"/nodes/0/extensions", R"({"KHR_materials_unlit": {}})", "GB713", "does not belong"},
    {"/extensionsUsed/0", "", "GB713", "not listed in extensionsUsed"},
    {"/extensionsRequired", "", "GB713", "cannot be optional"},
    {"/cameras", "[{}]", "GB704", "cameras"},
    {"/meshes/0/primitives/0/targets", R"([{"POSITION": 0}])", "GB704", "morph"},
    {"/animations/0/channels/0/target/path", R"("weights")", "GB704", "morph"},
    {"/accessors/0/sparse", "{}", "GB704", "sparse"},
    {"/asset/odd", R"([{"extras": 1}])", "GB704", "/asset/odd/0/extras"},
    {"/meshes/0/primitives/0/mode", "5", "GB706", "mode 5"},
    {"/images/0/mimeType", R"("image/jpeg")", "GB708", "holds image/png"},
    {"/bufferViews/14/byteLength", "8", "GB708", "not a readable"},
    {"/bufferViews/14/byteLength", "36", "GB708", "not a readable"},
    {"/bufferViews/15/byteLength", "170", "GB708", "not a readable"},
    {"/bufferViews/14/byteLength", "50", "", "warning GB708"},
    {"/animations/0/name", R"("Walk")", "GB711", "\"Walk\""},
    {"/animations/0/name", "", "GB711", "no name"},
    {"/animations/0/name", R"("turn")", "GB711", "already named"},
    {"/nodes/0/mesh", "2", "GB713", "/nodes/0/mesh: refers to entry 2"},
    {"/nodes/1/children", "[0]", "GB713", "its own ancestor"},
    {"/nodes/2/children", "[1]", "GB713", "already a child"},
    {"/nodes/1/rotation/3", "0.7", "GB713", "has length"},
    {"/nodes/3/matrix/0", "1", "GB713", "not made of"},
    {"/nodes/3/scale", "[1, 1, 1]", "GB713", "cannot be combined"},
    {"/nodes/3/skin", "0", "GB713", "no JOINTS_0"},
    {"/scenes/0/nodes", "[2]", "GB713", "not its joints"},
    {"/scenes/0/nodes/-", "1", "GB713", "not a root"},
    {"/skins/0/joints/1", "3", "GB713", "no common root"},
    {"/skins/1", R"({"joints": [0, 3, 1]})", "", "warning GB713: /skins/1: its joints have no common root"},
    {"/skins/0/skeleton", "1", "GB713", "at or above"},
    {"/accessors/8/count", "1", "GB713", "1 matrices for 2 joints"},
    {"/accessors/0/min", "", "GB713", "needs min and max"},
    {"/accessors/1/count", "3", "GB713", "has 3 vertices"},
    {"/accessors/3/count", "1e15", "GB713", "past its view"},
    {"/accessors/3/type", R"("SCALAR")", "GB713", "must hold VEC2"},
    {"/accessors/15/byteOffset", "9", "GB713", "multiple of 4"},
    {"/bufferViews/0/byteLength", "100000", "GB713", "past its buffer"},
    {"/bufferViews/0/target", "34963", "GB713", "but it is for indices"},
    {"/bufferViews/9/byteStride", "4", "GB713", "only vertices"},
    {"/materials/0/normalTexture/texCoord", "1", "GB713", "TEXCOORD_1"},
    {"/materials/0/emissiveFactor/0", "1.5", "GB713", "most allowed is 1"},
    {"/textures/0/source", "2", "GB713", "belongs in EXT_texture_webp"},
    {"/meshes/0/primitives/0/attributes/WEIGHTS_0", "", "GB713", "0 WEIGHTS"},
    {"/meshes/0/primitives/0/attributes/TEXCOORD_2", "3", "GB713", "without gaps"},
    {"/animations/0/samplers/0/interpolation", R"("CUBICSPLINE")", "GB713", "its 2 keys need 6"},
    {"/animations/0/channels/0/target/node", "3", "GB713", "has a matrix"},
    {"/animations/1/channels/-", R"({"sampler": 0, "target": {"node": 0, "path": "rotation"}})", "GB713",
     "two of them"},
    {"/scene", R"(0, "scene": 0)", "GB713", "twice"},
    {"/accessors/0/max/1", "0.2", "GB714", "/accessors/0/max/1"},
    {"/scenes/0/nodes", "[0]", "GB715", "no triangle"},
    {"/materials/0/alphaMode", R"("MASC")", "", "warning GB713"},
    {"/materials/0/dobleSided", "true", "", "warning GB713"},
});

TEST(Rules, EachBreachInTheJsonHasItsCodeAndCause) {
  for (const auto& [pointer, value, codes, words] : json_cases) {
    const Bytes glb = rich_sample().set(pointer, value).glb();
    EXPECT_EQ(errors_of(glb), codes) << pointer;
    EXPECT_THAT(text_of(problems_of(glb)), HasSubstr(words)) << pointer;
  }
}

TEST(Rules, EachBreachInTheDataIsFound) {
  const auto expect = [](std::size_t view, std::size_t index, auto value, const char* words) {
    const Bytes glb = rich_sample().poke(view, index, value).glb();
    EXPECT_EQ(errors_of(glb), "GB714") << words;
    EXPECT_THAT(text_of(problems_of(glb)), HasSubstr(words));
  };
  expect(views::uvs, 3, NAN, "element 1 holds nan");
  expect(views::positions, 0, -1.F, "the data's is -1");
  expect(views::normals, 5, 1.01F, "direction 1 has length");
  expect(views::tangents, 3, 0.F, "sign");
  expect(views::colors, 0, 1.5F, "from 0 to 1");
  expect(views::joints, 2, std::uint8_t{2}, "uses joint 2");
  expect(views::joints, 1, std::uint8_t{0}, "twice");
  expect(views::weights, 0, 0.7499F, "add up to");
  expect(views::weights, 1, -0.25F, "negative");
  expect(views::indices, 5, std::uint16_t{4}, "index 5 is 4");
  expect(views::binds, 15, 2.F, "last row");
  expect(views::times, 0, -1.F, "negative");
  expect(views::times, 0, 1.5F, "not later");
  expect(views::rotations, 0, std::int16_t{9000}, "rotation 0");
  expect(views::spline, 7, 0.9F, "rotation 1");
  EXPECT_EQ(errors_of(rich_sample().poke(views::spline, 0, 5.F).glb()), "") << "a tangent has any length";
}

TEST(Rules, EveryTruncationAndHeaderChangeIsRefused) {
  const Bytes glb = rich_sample().glb();
  for (std::size_t size = 0; size < glb.size(); ++size) {
    EXPECT_EQ(errors_of(Bytes(glb.begin(), glb.begin() + size)).substr(0, 5), "GB700") << size;
  }
  for (std::size_t at = 0; at < 21; ++at) {
    Bytes changed = glb;
    changed[at] ^= 1;
    EXPECT_EQ(errors_of(changed).substr(0, 5), "GB700") << at;
  }
}

TEST(Rules, AllProblemsComeInOneRunWithRepeatsFolded) {
  Sample sample = rich_sample();
  sample.grow("/nodes", 300, R"({"extras": {}})").set("/animations/0/name", R"("A")").poke(views::uvs, 0, NAN);
  const Diagnostics problems = problems_of(sample.glb());
  EXPECT_THAT(codes_of(problems), testing::ElementsAre("GB704", "GB705", "GB711", "GB714"));
  EXPECT_THAT(text_of(problems), HasSubstr("/nodes/4/extras: extras are not allowed (and 295 more like it: /nodes/5/"));
  EXPECT_THAT(text_of(problems), HasSubstr("300 nodes; the limit is 256"));
}

TEST(Rules, OverlappingAccessorsCannotMultiplyTheWork) {
  Sample sample = rich_sample();
  const std::string view = std::to_string(sample.add_view(Bytes(1'000'000)));
  sample.grow("/accessors", 10'000,
              R"({"componentType": 5121, "count": 1000000, "type": "SCALAR", "bufferView": )" + view + "}");
  EXPECT_THAT(text_of(problems_of(sample.glb())), HasSubstr("numbers to be read"));
}

TEST(Rules, AHugeListIsRefusedBeforeItTakesMemory) {
  EXPECT_THAT(text_of(problems_of(rich_sample().grow("/accessors", 100'001, "0").glb())), HasSubstr("100001 entries"));
}

TEST(Rules, AnyEditGivesOnlyCodesOfTheContractWithAFix) {
  for (const Edited& edited : single_edits(rich_sample(), 500, 3)) {
    const Diagnostics problems = problems_of(edited.glb);
    for (const Diagnostic& problem : problems.items()) {
      EXPECT_TRUE(name_of(problem.code) >= "GB700" && name_of(problem.code) <= "GB715" && !problem.fix.empty())
          << edited.change;
    }
  }
}

}  // namespace
}  // namespace gg::test
