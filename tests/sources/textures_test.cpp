#include <fmt/format.h>
#include <gmock/gmock.h>

#include "greengames/media/image/image.hpp"
#include "greengames/sources/read.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::sources {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Textures : public testing::Test {
 protected:
  /// Each image is told apart by its width.
  Path image(const Path& path, int width = 1) { return scratch.write(path, as_text(media::encode_png({width, 1}))); }

  /// Reads art/models/a.gltf, a triangle with that texture and data file.
  Source read(const std::string& texture, const std::string& buffer = "a.bin") {
    scratch.write("art/models/a.bin", as_text(bytes_of(std::array<float, 9>{0, 0, 0, 1, 0, 0, 0, 1, 0})));
    const Path file = scratch.write(
        "art/models/a.gltf",
        R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
      "nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
      "bufferViews":[{"buffer":0,"byteLength":36}],"textures":[{"source":0}],
      "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],)" +
            fmt::format(R"("buffers":[{{"byteLength":36,"uri":{:?}}}],"images":[{{"uri":{:?}}}]}})", buffer, texture));
    log = {};
    return read_model(file, {}, log, test::host());
  }

  /// The width of the image that is used, or 0.
  int found(const std::string& texture) {
    const Model model = read(texture).model;
    return model.images.empty() ? 0 : media::probe_image(model.images[0].bytes)->width;
  }

  test::Scratch scratch;
  Diagnostics log;
};

TEST_F(Textures, AreFoundAsArtistsShipThem) {
  image("art/models/maps/skin.png", 1);
  image("art/models/one/two/Árbol Grande.PNG", 2);
  image("art/Textures/cloth.png", 3);
  image("art/other/wood.png", 4);
  EXPECT_EQ(found("maps\\skin.png"), 1);
  EXPECT_EQ(found("../other/wood.png"), 4);
  EXPECT_THAT(test::text_of(log), Not(HasSubstr("used")));
  EXPECT_EQ(found("C:\\Users\\ana\\skin.png"), 1);
  EXPECT_THAT(test::text_of(log), HasSubstr("used maps/skin.png"));
  EXPECT_EQ(found("/home/ana/árbol grande.png"), 2);
  EXPECT_EQ(found("cloth.psd"), 3);
  EXPECT_THAT(read("cloth.tga").files, ElementsAre(scratch / "art/models/a.gltf", scratch / "art/models/a.bin",
                                                   scratch / "art/Textures/cloth.png"));
}

TEST_F(Textures, PreferTheSameFolderNameAndExtension) {
  image("art/models/body/diffuse.png", 1);
  image("art/models/head/diffuse.jpg", 2);
  image("art/models/head/diffuse.png", 3);
  EXPECT_EQ(found("D:/work/Head/diffuse.png"), 3);
  EXPECT_EQ(found("D:/work/body/diffuse.jpg"), 1);
}

TEST_F(Textures, AreNotTakenFromOutsideTheSearchArea) {
  const Path outside = image("private/photo.png");
  image("art/models/one/two/three/deep.png");
  image("art/other/wood.png");
  std::filesystem::create_symlink(outside, scratch / "art/models/link.png");
  std::filesystem::create_directory_symlink(outside.parent_path(), scratch / "art/models/linked");
  for (const std::string& name : {outside.string(),
                                  {"../../private/photo.png"},
                                  {"one/../../../private/photo.png"},
                                  {"link.png"},
                                  {"linked/photo.png"},
                                  {"deep.png"},
                                  {"wood.png"}}) {
    EXPECT_EQ(found(name), 0) << name;
    EXPECT_THAT(test::codes_of(log), ElementsAre("GB847"));
    EXPECT_THAT(test::text_of(log), HasSubstr((scratch / "art/textures").string()));
  }
}

TEST_F(Textures, MayBeTiff) {
  Bytes tiff{'I', 'I', '*', 0, 10, 0, 0, 0, 40, 90, 6, 0};  // Two grey pixels, then six tags.
  for (const auto& [tag, value] : {std::pair{256, 2}, {257, 1}, {258, 8}, {262, 1}, {273, 8}, {279, 2}})
    append_value(tiff, std::array{tag | 3 << 16, 1, value});
  append_value(tiff, 0);
  scratch.write("art/models/wood.TIF", as_text(tiff));
  const Source source = read("wood.psd");
  EXPECT_EQ(media::decode_image(source.model.images.at(0).bytes, "").rgba, (Bytes{40, 40, 40, 255, 90, 90, 90, 255}));
  EXPECT_EQ(source.contents.back(), content_of(tiff));
  scratch.write("art/models/wood.TIF", as_text(tiff).substr(0, 30));
  EXPECT_EQ(found("wood.psd"), 0);
  EXPECT_THAT(test::text_of(log), HasSubstr("wood.TIF: the TIFF image cannot be decoded"));
}

TEST_F(Textures, MustDecode) {
  scratch.write("art/models/notes.png", "my password");
  scratch.write("art/models/cut.png", as_text(media::encode_png({9, 9})).substr(0, 50));
  for (const char* name : {"notes.png", "cut.png", "a.bin"}) {
    EXPECT_EQ(found(name), 0);
    EXPECT_THAT(test::codes_of(log), ElementsAre("GB848"));
  }
  image("art/models/cut.bmp", 5);
  EXPECT_EQ(found("cut.png"), 5);
}

TEST_F(Textures, DataFilesObeyTheSameArea) {
  image("art/models/a.png");
  const Path outside = scratch.write("private/secret.bin", std::string(36, 'x'));
  std::filesystem::create_symlink(outside, scratch / "art/models/link.bin");
  for (const std::string& name : {outside.string(), {"../../private/secret.bin"}, {"link.bin"}}) {
    EXPECT_EQ(test::refusal_of([&] { return read("a.png", name); }).code, "GB846") << name;
  }
  EXPECT_EQ(read("a.png", "C:\\export\\A.BIN").model.meshes.size(), 1U);
}

}  // namespace
}  // namespace gg::sources
