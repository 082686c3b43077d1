#include "support/host.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "fbx_writer/sketch.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/sources/helper_protocol.hpp"
#include "greengames/sources/read.hpp"
#include "greengames/sources/sound.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::sources {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FromMemory : public testing::Test {
 protected:
  FromMemory() { files.add("kit/Textures/Skin.png", png); }

  Source read(const Path& name, ByteView content) {
    files.add(name, content);
    return read_model(name, {}, log, host);
  }

  const Bytes png = media::encode_png({3, 1});
  MemoryFiles files;
  Host host{.file_source = &files};
  Diagnostics log;
};

constexpr std::string_view triangle = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
constexpr std::string_view textured_x =
    "xof 0303txt 0032\nMesh { 3; 0;0;1;, 1;0;1;, 0;2;1;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0;; "
    "Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { \"skin.png\"; } } } }\n";

TEST_F(FromMemory, AnObjComesWithItsMaterialsAndEachFileIsHashed) {
  const std::string mtl = "newmtl m\nmap_Kd C:\\art\\skin.png\n";
  files.add("kit/models/a.mtl", bytes_of(mtl));
  const Source source = read("kit/models/a.obj", bytes_of(triangle));
  EXPECT_EQ(source.model.images.at(0).bytes, png);
  EXPECT_THAT(source.files, ElementsAre("kit/models/a.obj", "/kit/models/a.mtl", "/kit/Textures/Skin.png"));
  EXPECT_THAT(source.contents, ElementsAre(FileContent{triangle.size(), hash_bytes(bytes_of(triangle))},
                                           content_of(bytes_of(mtl)), content_of(png)));
}

TEST_F(FromMemory, AGltfComesWithItsDataAndTexture) {
  const std::array<float, 9> points{0, 0, 0, 1, 0, 0, 0, 7, 0};
  files.add("kit/a.bin", bytes_of(points));
  const std::string gltf = R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
      "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":"a.bin"}],
      "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
      "textures":[{"source":0}],"images":[{"uri":"Textures/Skin.png"}]})";
  const Source source = read("kit/a.gltf", bytes_of(gltf));
  EXPECT_EQ(source.model.meshes.at(0).primitives.at(0).positions.at(2), vec3(0, 7, 0));
  EXPECT_EQ(source.model.images.at(0).bytes, png);
  EXPECT_EQ(source.contents.at(1), content_of(bytes_of(points)));
}

TEST_F(FromMemory, AnFbxComesWithItsTexture) {
  test::Sketch sketch;
  const test::Id node = sketch.node("shape");
  sketch.triangle(node);
  sketch.texture(sketch.material(node, "look", {}), "DiffuseColor", "skin.png");
  EXPECT_EQ(read("kit/a.fbx", sketch.bytes()).model.images.at(0).bytes, png);
}

TEST_F(FromMemory, OtherFormatsNeedAHelperWhichOpensNoFile) {
  EXPECT_EQ(test::refusal_of([&] { return read("kit/a.x", bytes_of(textured_x)); }).code, "GB804");
  host.helpers = test::host().helpers;
  EXPECT_EQ(read("kit/a.x", bytes_of(textured_x)).model.images.at(0).bytes, png);
}

TEST_F(FromMemory, ReadingReportsProgressAndCanBeCancelled) {
  std::string reported;
  host.on_progress = [&](const Progress& progress) { reported = progress.file; };
  host.is_cancelled = [&] { return !reported.empty(); };
  EXPECT_THROW(read("a.obj", bytes_of(triangle)), Cancelled);
  EXPECT_EQ(reported, "a.obj");
}

/// Runs a job in this process, and lets a test spoil its answer.
struct InProcess : Helpers {
  std::function<HelperResult(const HelperRequest&, ByteView)> job;
  HelperAnswer::End end = HelperAnswer::End::answered;
  std::size_t most_bytes = SIZE_MAX;
  mutable std::size_t whole_bytes = 0;

  [[nodiscard]] HelperAnswer ask(Helper /*helper*/, ByteView request, const Host& /*host*/) const override {
    Bytes bytes = answer_request(request, job);
    whole_bytes = bytes.size();
    bytes.resize(std::min(bytes.size(), most_bytes));
    return {end, bytes};
  }

  [[nodiscard]] HelperResult result() const {
    return ask_helper(Helper::assimp, {"a.x"}, Bytes{1, 2}, {.helpers = this});
  }
  [[nodiscard]] Diagnostic refusal() const {
    return test::refusal_of([&] { return result(); });
  }
};

TEST(HelperProtocol, CarriesAModelAndRefusesEveryTruncation) {
  const Model model = test::bending_tube(2, 1, 1, 0.1F);
  InProcess helper;
  helper.job = [&](const HelperRequest& request, ByteView content) {
    EXPECT_EQ(request.file, "a.x");
    EXPECT_THAT(content, ElementsAre(1, 2));
    return HelperResult{model};
  };
  const Model copy = helper.result().model;
  EXPECT_EQ(copy.meshes[0].primitives, model.meshes[0].primitives);
  EXPECT_EQ(world_pose(copy, &copy.clips[0], 0.05F), world_pose(model, &model.clips[0], 0.05F));
  for (helper.most_bytes = 0; helper.most_bytes < helper.whole_bytes; helper.most_bytes += 13)
    EXPECT_EQ(helper.refusal().code, "GB845");
}

TEST(HelperProtocol, CarriesARefusalWithItsRemediesAndExplainsAnEarlyEnd) {
  InProcess helper;
  helper.job = [](const HelperRequest&, ByteView) -> HelperResult {
    throw Refusal(Code::cannot_shrink, {"a.x", 3}, "too big", "allow more", {Remedy::bytes});
  };
  EXPECT_EQ(helper.refusal().place.line, 3);
  EXPECT_THAT(helper.refusal().remedies, ElementsAre(Remedy::bytes));
  helper.end = HelperAnswer::End::crashed;
  EXPECT_THAT(helper.refusal().message, HasSubstr("crashed"));
  helper.end = HelperAnswer::End::too_slow;
  EXPECT_THAT(helper.refusal().message, HasSubstr("far longer"));
}

TEST(FitSound, KeepsWhatFitsAndEncodesTheRest) {
  media::Sound tone{2, 44'100, std::vector<float>(2 * 44'100)};
  for (std::size_t i = 0; i < tone.samples.size(); ++i) tone.samples[i] = std::sin(static_cast<float>(i) / 40) / 2;
  const Bytes wav = media::encode_wav(tone);
  const FittedSound kept = fit_sound(wav, "a.wav", wav.size());
  EXPECT_EQ(kept.bytes, wav);
  EXPECT_FALSE(kept.encoded);

  const FittedSound small = fit_sound(wav, "a.wav", 4600, test::host());
  EXPECT_LE(small.bytes.size(), 4600U);
  EXPECT_EQ(std::tuple(small.encoded, small.format, small.kilobits, small.rate, small.channels),
            std::tuple(true, media::SoundFormat::mp3, 32, 24'000, 1));
  EXPECT_EQ(test::refusal_of([&] { return fit_sound(wav, "a.wav", 4600); }).code, "GB804");
  EXPECT_EQ(test::refusal_of([&] { return fit_sound(wav, "a.wav", 10, test::host()); }).code, Code::cannot_shrink);
}

}  // namespace
}  // namespace gg::sources
