#include "greengames/gltf/write.hpp"

#include <random>

#include "greengames/contract/check.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::gltf {
namespace {

Model written_and_read(const Model& model) {
  const Glb glb = write(model);
  test::keep_glb(glb.bytes);
  Diagnostics log;
  contract::check_glb(glb.bytes, "a.glb", log);
  EXPECT_EQ(test::text_of(log), "");
  EXPECT_EQ(glb.sizes.json + glb.sizes.geometry + glb.sizes.animation + glb.sizes.images, glb.bytes.size());
  return read(glb.bytes, {.file = "a.glb"}, log);
}

TEST(Write, LosesNothing) {
  for (std::uint32_t seed = 1; seed <= 8; ++seed) {
    const Model model = test::bending_tube(static_cast<int>(3 * seed), 2, seed);
    const Model copy = written_and_read(model);
    EXPECT_EQ(copy.skins, model.skins);
    EXPECT_EQ(test::farthest_vertex(model, copy, 1, 0.4F), 0);
    EXPECT_EQ(write(copy).bytes, write(written_and_read(copy)).bytes);
  }
}

TEST(Write, KeepsMaterialsAndNames) {
  Model model = test::model_of(test::box_primitive());
  model.nodes[0].name = "\"año\"\\\n";
  model.images.push_back({"map", media::encode_webp(media::Bitmap(2, 2), {})});
  Material material{"glow", {0.1F, 0.2F, 0.3F, 0.4F}, 0.5F, 0.6F, {4, 2, 0}, 0.7F,
                    0.8F,   AlphaMode::mask,          0.9F, true, true};
  material.textures.fill({0, 0, Wrap::clamp, Wrap::mirror, true});
  model.materials.push_back(material);
  model.meshes[0].primitives[0].material = 0;
  const Model copy = written_and_read(model);
  EXPECT_EQ(copy.materials, model.materials);
  EXPECT_EQ(copy.images[0].bytes, model.images[0].bytes);
  EXPECT_EQ(copy.nodes[0].name, model.nodes[0].name);
}

TEST(Write, KeepsTheLengthOfClipsThatEndInAHold) {
  Model model = test::bending_tube(2, 3);
  model.clips[0].seconds = 2.5F;
  model.clips[1].tracks.clear();
  model.clips[2] = {"pose"};
  const Model copy = written_and_read(model);
  EXPECT_EQ(copy.clips[0].seconds, 2.5F);
  EXPECT_EQ(copy.clips[1].seconds, 1);
  EXPECT_EQ(copy.clips[2].seconds, 0);
  EXPECT_EQ(test::farthest_vertex(model, copy, 0, 2), 0);
}

TEST(Write, GivesJointsACommonRoot) {
  Model model = test::bending_tube(2, 0);
  model.nodes[1].parent = none;
  EXPECT_EQ(count_written_nodes(model), 4U);
  EXPECT_EQ(written_and_read(model).nodes.size(), 4U);
}

TEST(Read, RefusesEveryTruncationAndSurvivesDamage) {
  const Bytes glb = write(test::bending_tube(2, 1)).bytes;
  Diagnostics log;
  for (std::size_t size = 0; size < glb.size(); ++size) {
    EXPECT_EQ(test::refusal_of([&] { return read(ByteView(glb).first(size), {}, log); }).code, "GB812") << size;
  }
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    Bytes damaged = glb;
    damaged[random() % damaged.size()] = static_cast<std::uint8_t>(round % 2 == 0 ? random() : '0' + random() % 10);
    const std::string code = name_of(test::refusal_of([&] { return rest_box(read(damaged, {}, log)); }).code);
    EXPECT_TRUE(code.empty() || code.starts_with("GB81")) << code;
  }
}

}  // namespace
}  // namespace gg::gltf
