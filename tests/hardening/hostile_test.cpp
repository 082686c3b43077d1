#include <fmt/format.h>
#include <libdeflate.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <memory>

#include "greengames/media/image/image.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Small files that claim to be huge, or that point outside their folder.
class Hostile : public testing::Test {
 protected:
  /// The report of a command, which must stay within 256 MB. Its processor time is recorded, not judged.
  Outcome run_lean(Words words) {
    words.insert(words.begin(), test::built_program("greengames"));
    const Scratch streams;
    int waited = 0;
    rusage usage{};
    wait4(spawn(words, streams.path()), &waited, 0, &usage);
    EXPECT_LT(usage.ru_maxrss, 256'000);
    RecordProperty("kilobytes", static_cast<int>(usage.ru_maxrss));
    RecordProperty("milliseconds", static_cast<int>((usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
                                                    (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000));
    return {exit_status(waited), read_text(streams / "out")};
  }

  void expect_refusal(const Words& words, std::string_view cause) {
    const Outcome outcome = run_lean(words);
    EXPECT_EQ(outcome.status, 1) << outcome.out;
    EXPECT_TRUE(outcome.out.contains(cause)) << outcome.out;
  }

  void expect_import_refusal(const Path& name, std::string_view content, std::string_view cause) {
    expect_refusal({"importar", scratch.write(name, content), "--juego", game}, cause);
    EXPECT_FALSE(fs::exists(game));
  }

  static std::string gltf(std::string_view members) {
    return fmt::format(R"({{"asset":{{"version":"2.0"}},{}}})", members);
  }

  Scratch scratch;
  Path game = scratch / "game";
};

TEST_F(Hostile, APackageThatInflatesWithoutEnd) {
  const std::string text =
      R"({"formato":1,"api":"1.2","archivos":{"juego.json":{"texto":")" + std::string(40'000'000, ' ');
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string package(text.size() / 100, '\0');
  package.resize(libdeflate_gzip_compress(compressor.get(), text.data(), text.size(), package.data(), package.size()));
  package.replace(package.size() - 4, 4, std::string("\x10\0\0\0", 4));  // It lies about its size, too.
  expect_refusal({"desempaquetar", scratch.write("a.ggx", package), "--salida", game}, "GB78");
  EXPECT_FALSE(fs::exists(game));
}

TEST_F(Hostile, AnImageHeaderOfSixtyThousandPixels) {
  Bytes png = media::encode_png(media::Bitmap(1, 1));
  for (const int at : {18, 22}) png[at] = 60'000 >> 8, png[at + 1] = 60'000 & 255;
  expect_import_refusal("a.png", as_text(png), "GB841");
}

TEST_F(Hostile, AnImageHeaderJustWithinTheLimit) {
  Bytes png = media::encode_png(media::Bitmap(1, 1));
  for (const int at : {18, 22}) png[at] = 16'000 >> 8, png[at + 1] = 16'000 & 255;
  expect_import_refusal("a.png", as_text(png), "GB840");
}

TEST_F(Hostile, ABillionVertices) {
  expect_import_refusal("a.gltf",
                        gltf(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)"
                             R"("accessors":[{"componentType":5126,"type":"VEC3","count":1000000000}])"),
                        "GB811");
  expect_import_refusal(
      "a.ply",
      "ply\nformat binary_little_endian 1.0\nelement vertex 1000000000\nproperty float x\nproperty float y\n"
      "property float z\nend_header\n0000",
      "shorter than its header");
}

TEST_F(Hostile, ACycleOfNodes) {
  expect_import_refusal("a.gltf", gltf(R"("scenes":[{"nodes":[0]}],"nodes":[{"children":[1]},{"children":[0]}])"),
                        "its own ancestor");
}

TEST_F(Hostile, DeepNesting) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  expect_import_refusal("a.gltf", gltf("\"nodes\":" + deep), "levels deep");
  greengames({"nuevo", game});
  scratch.write("game/escenas/principal.json", deep);
  expect_refusal({"validar", game}, "levels deep");
}

TEST_F(Hostile, IncludesThatMultiply) {
  for (int level = 0; level < 30; ++level) {
    scratch.write(fmt::format("TEMPLATE_{}.fo3d", level),
                  fmt::format("Include TEMPLATE_{0}.fo3d\nInclude TEMPLATE_{0}.fo3d\n", level + 1));
  }
  scratch.write("TEMPLATE_30.fo3d", "Scale 1");
  expect_refusal({"fo3d", "comprobar", scratch.write("a.fo3d", "Include TEMPLATE_0.fo3d"), "--solo-sintaxis"},
                 "error FO");
}

TEST_F(Hostile, ALinkOutOfTheGame) {
  greengames({"nuevo", game});
  fs::create_symlink(scratch.write("secret.js", ""), game / "scripts/other.js");
  expect_refusal({"empaquetar", game, "--salida", scratch / "a.ggx"}, "GB784");
  EXPECT_FALSE(fs::exists(scratch / "a.ggx"));
}

TEST_F(Hostile, AModelCannotEmbedFilesFromOutsideItsSearchArea) {
  const Path photo = scratch.write("private/photo.png", as_text(media::encode_png(media::Bitmap(2, 2))));
  const Path model = scratch.write("downloads/kit/models/a.obj",
                                   "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  fs::create_symlink(photo, model.parent_path() / "link.png");
  for (const std::string& reference :
       {photo.string(), std::string("../../../private/photo.png"), std::string("link.png")}) {
    scratch.write("downloads/kit/models/a.mtl", "newmtl m\nmap_Kd " + reference);
    EXPECT_TRUE(run_lean({"importar", model, "--juego", game, "--reemplazar"}).out.contains("GB847")) << reference;
    EXPECT_FALSE(read_text(game / "modelos/a.glb").contains("image/"));
  }
  fs::remove_all(game);
  expect_import_refusal("downloads/kit/models/b.gltf", gltf(R"("buffers":[{"uri":"../../../private/photo.png"}])"),
                        "GB846");
}

}  // namespace
}  // namespace gg::test
