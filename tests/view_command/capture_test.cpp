#include "desktop.hpp"
#include "greengames/media/image/image.hpp"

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
