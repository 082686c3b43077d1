#include <cmath>

#include "desktop.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/text/json.hpp"

namespace gg::test {
namespace {

class Capture : public WithOpenGl {
 protected:
  Outcome run_with(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"captura", "--salida", output, "--tamano", "64x48"});
    return greengames(arguments);
  }

  media::Bitmap picture_of(const std::vector<std::string>& arguments) {
    const Outcome outcome = run_with(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    return media::decode_image(read_file(output), "picture");
  }

  Path output = folder / "new folder/Árbol.PNG";
};

TEST_F(Capture, ModelAtRestPosedAndAsASheet) {
  const Path model = write_model("tubo.glb");
  const media::Bitmap rest = picture_of({model, "--fondo", "#102030"});
  EXPECT_EQ(std::pair(rest.width, rest.height), std::pair(64, 48));
  EXPECT_EQ(Bytes(rest.at(0, 0), rest.at(1, 0)), (Bytes{0x10, 0x20, 0x30, 255}));
  EXPECT_NE(*rest.at(32, 24), 0x10);
  EXPECT_EQ(picture_of({model, "--fondo", "#102030", "--hilos", "1"}), rest);
  EXPECT_NE(picture_of({model, "--fondo", "#102030", "--clip", "clip-1", "--tiempo", "0.5"}), rest);
  EXPECT_EQ(picture_of({model, "--hoja", "--sin-sombras"}).height, 2 * 48 + 4);
}

TEST_F(Capture, SpritesComeWithATableOfFramesAndAnchors) {
  const std::vector<std::string> words{"captura",     source_path("examples/wardrobe/robot.fo3d"),
                                       "--sprites",   "--capas",
                                       "Hat=HardHat", "--anim",
                                       "Unarmed",     "Walk",
                                       "--salida",    folder / "walk.png"};
  ASSERT_EQ(greengames(words).status, 0);
  const media::Bitmap sheet = media::decode_image(read_file(folder / "walk.png"), "");
  const JsonDocument table(read_text(folder / "walk.json"), "", Code{});
  const Json root = table.root();
  EXPECT_EQ(root["animation"]["loops"].boolean(), true);
  const auto frames = root["framesPerDirection"].integer().value();
  EXPECT_EQ(frames, std::lround(root["animation"]["durationMs"].number().value() / 100));
  ASSERT_EQ(root["frames"].size(), 6 * frames);
  for (const Json frame : root["frames"].items()) {
    const auto number = [&](const char* key) { return static_cast<int>(frame[key].integer().value()); };
    const int anchor_x = static_cast<int>((*frame["anchor"].items().begin()).integer().value());
    EXPECT_EQ(number("width") * frames, sheet.width);
    EXPECT_EQ(sheet.at(number("x"), number("y"))[3], 0);
    EXPECT_EQ(sheet.at(number("x") + anchor_x, number("y") + number("height") / 3)[3], 255);
  }
  EXPECT_EQ(greengames(words).status, 0);
  folder.write("walk.json", "{ \"mine\": 1 }");
  EXPECT_EQ(greengames(words).status, 1);
  EXPECT_EQ(read_text(folder / "walk.json"), "{ \"mine\": 1 }");
}

TEST_F(Capture, ASampleSheetHasATileForEachValueEvenAFaultyOne) {
  write_model("tubo.glb");
  const Path file =
      folder.write("traje.fo3d", "Model tubo.glb\nLayer 4 Value 1 Root RotZ 90\nValue 2 Attach falta.glb\n");
  const media::Bitmap sheet = picture_of({file, "--muestrario", "4", "--fondo", "negro", "--sin-sombras"});
  ASSERT_EQ(std::pair(sheet.width, sheet.height), std::pair(2 * 64 + 4, 2 * 48 + 4));
  EXPECT_NE(Bytes(sheet.at(0, 40), sheet.at(64, 40)), Bytes(sheet.at(68, 40), sheet.at(131, 40) + 4));
  const Outcome unknown = run_with({file, "--muestrario", "5"});
  EXPECT_EQ(unknown.status, 1);
  EXPECT_TRUE((unknown.out + unknown.err).contains("it has 4")) << unknown.err;
  EXPECT_EQ(run_with({file, "--capas", "4=2"}).status, 1);
  EXPECT_EQ(run_with({file, "--capas", "4=1", "--motor"}).status, 0);
  EXPECT_EQ(run_with({file, "--motor", "--giro", "20"}).status, 2);
}

TEST_F(Capture, GameFollowsItsInputs) {
  const Path game = write_game();
  const media::Bitmap start = picture_of({game, "--seguir"});
  EXPECT_EQ(Bytes(start.at(0, 0), start.at(1, 0)), (Bytes{0x20, 0x40, 0x80, 255}));
  EXPECT_NE(picture_of({game}), start);
  folder.write("game/scripts/principal.js", "mundo.despues(1, () => mundo.pieza('moneda').destruir());");
  EXPECT_NE(picture_of({game, "--seguir", "--tiempo", "2"}), start);
}

TEST_F(Capture, DescriptionTakesLayersAndAnAnimation) {
  write_model("tubo.glb");
  const Path description =
      folder.write("tubo.fo3d", "Model tubo.glb\nAnim 1 1 ModelFile clip-0\nLayer 1 Value 2 Root RotZ 90\n");
  const media::Bitmap plain = picture_of({description});
  EXPECT_NE(picture_of({description, "--capas", "1=2"}), plain);
  EXPECT_NE(picture_of({description, "--anim", "Unarmed", "Idle", "--tiempo", "0.5"}), plain);
}

TEST_F(Capture, SeveralPathsStandSideBySide) {
  EXPECT_EQ(picture_of({write_model("a.glb"), write_game()}).width, 2 * 64 + 4);
}

TEST_F(Capture, MistakesAreNamedAndWriteNothing) {
  const Path model = write_model("tubo.glb");
  const Outcome clip = run_with({model, "--clip", "clip0"});
  EXPECT_EQ(clip.status, 1);
  EXPECT_TRUE(clip.out.contains("GB902") && clip.out.contains("clip-0, clip-1")) << clip.out;
  EXPECT_EQ(run_with({folder.write("rota.glb", "glTF")}).status, 1);
  EXPECT_EQ(run_with({model, "--capas", "1=2"}).status, 2);
  EXPECT_EQ(run_with({model, "--fondo", "azull"}).status, 2);
  EXPECT_EQ(greengames({"captura", model, "--salida", model}).status, 2);
  EXPECT_EQ(greengames({"captura", model, "--salida", output, "--tamano", "64x"}).status, 2);
  EXPECT_TRUE(greengames({"captura", model, model, "--salida", output, "--tamano", "8000"}).out.contains("GB901"));
  EXPECT_FALSE(std::filesystem::exists(output));
}

TEST_F(Capture, WithoutOpenGlItSaysWhatToInstall) {
  const Outcome outcome =
      run({"env", "__EGL_VENDOR_LIBRARY_FILENAMES=" + (folder / "none.json").string(),
           test::built_program("greengames"), "captura", write_model("tubo.glb"), "--salida", output});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.out.contains("GB900") && outcome.out.contains("libegl-mesa0")) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace gg::test
