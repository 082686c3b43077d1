#include "desktop.hpp"

namespace gg::test {
namespace {

/// The window fills the display, so these are places on the screen.
constexpr std::pair target_field(800, 20), web_row(800, 88), height_field(800, 46), triangles_field(800, 72),
    collision_field(800, 202), capsule_row(800, 270), author_field(800, 294), licence_field(800, 320),
    first_layer(160, 176), its_first_value(160, 224), import_button(740, 572);

class Workshop : public Desktop {
 protected:
  Background open(const Path& file) {
    return launch({"taller", file, "--juego", game, "--tamano", "900x600", "--sin-sombras"});
  }

  void click(std::pair<int, int> place) const {
    xdotool({"mousemove", std::to_string(place.first), std::to_string(place.second), "click", "1"});
    // The interface takes one change of a key each frame, so these give a list time to open however slow frames are.
    xdotool({"key", "shift", "shift"});
  }

  /// Expects the game to hold what `importar` makes of `file` with `options`.
  void expect_as_imported(const Path& file, const std::vector<std::string>& options, const std::vector<Path>& files) {
    std::vector<std::string> arguments{"importar", file, "--juego", folder / "expected"};
    arguments.append_range(options);
    ASSERT_EQ(greengames(arguments).status, 0);
    for (const Path& path : files) EXPECT_TRUE(read_file(game / path) == read_file(folder / "expected" / path)) << path;
  }

  Path game = folder / "juego";
};

TEST_F(Workshop, ImportsWhatWasClickedAndTypedJustAsImportarDoes) {
  const Path model = write_model("Tubo Azul.glb");
  Background workshop = open(model);
  ASSERT_TRUE(workshop.says("opened"));
  click(height_field);
  xdotool({"type", "1,5"});
  click(collision_field);
  click(capsule_row);
  click(author_field);
  xdotool({"type", "greengames"});
  click(licence_field);
  xdotool({"type", "propia"});
  EXPECT_FALSE(std::filesystem::exists(game));
  click(import_button);
  ASSERT_TRUE(workshop.says("imported"));
  xdotool({"key", "ctrl+q"});
  EXPECT_TRUE(workshop.finish().out.contains("modelos/tubo-azul.glb"));
  expect_as_imported(model, {"--alto", "1.5", "--colision", "capsula", "--autor", "greengames", "--licencia", "propia"},
                     {"modelos/tubo-azul.glb", "modelos/tubo-azul.json", "creditos.json"});
  EXPECT_EQ(greengames({"validar", game}).status, 0);
}

TEST_F(Workshop, SavesForAProfileJustAsConvertirDoesAndReplacesOnlyItsOwnFile) {
  const Path model = write_model("tubo.glb"), saved = folder.write("tubo-web.glb", "someone's work");
  Background workshop = open(model);
  ASSERT_TRUE(workshop.says("opened"));
  click(target_field);
  click(web_row);
  click(triangles_field);
  xdotool({"type", "xy"});
  click(import_button);
  ASSERT_TRUE(workshop.says("--triangulos is \"xy\""));
  click(triangles_field);
  xdotool({"key", "End", "BackSpace", "BackSpace", "shift"});
  xdotool({"type", "40"});
  click(import_button);
  ASSERT_TRUE(workshop.says("there is a file of that name already"));
  EXPECT_EQ(as_text(read_file(saved)), "someone's work");

  std::filesystem::remove(saved);
  xdotool({"key", "ctrl+s"});
  ASSERT_TRUE(workshop.says("saved"));
  ASSERT_EQ(
      greengames({"convertir", model, "-o", folder / "expected.glb", "--perfil", "web", "--triangulos", "40"}).status,
      0);
  EXPECT_TRUE(read_file(saved) == read_file(folder / "expected.glb"));
  EXPECT_FALSE(std::filesystem::exists(game));
}

TEST_F(Workshop, DescriptionReloadsOnSaveAndItsPickedOutfitImports) {
  write_model("tubo.glb");
  const Path description = folder.write("traje.fo3d", "Model tubo.glb\nRotq 90\n");
  Background workshop = open(description);
  ASSERT_TRUE(workshop.says("traje.fo3d:2"));
  folder.write("traje.fo3d", "Model tubo.glb\nLayer 1 Value 2 Root RotZ 90\n");
  ASSERT_TRUE(workshop.says("opened"));
  click(first_layer);
  click(its_first_value);
  click(import_button);
  ASSERT_TRUE(workshop.says("imported"));
  expect_as_imported(description, {"--capas", "1=2"}, {"modelos/traje.glb"});
}

TEST_F(Workshop, OpensADescriptionWithAFaultyLinkAndFollowsItsIncludes) {
  write_model("tubo.glb");
  folder.write("TEMPLATE_capas.fo3d", "Layer 1 Value 2 Attach falta.glb\n");
  const Path description = folder.write("traje.fo3d", "Model tubo.glb\nInclude TEMPLATE_capas.fo3d\n");
  Background workshop = open(description);
  ASSERT_TRUE(workshop.says("opened"));
  folder.write("TEMPLATE_capas.fo3d", "\n\nLayr 1\n");
  EXPECT_TRUE(workshop.says("TEMPLATE_capas.fo3d:3"));
}

}  // namespace
}  // namespace gg::test
