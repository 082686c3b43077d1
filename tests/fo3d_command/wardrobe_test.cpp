#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "greengames/gltf/write.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/text/json.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

class WardrobeCommand : public testing::Test {
 protected:
  WardrobeCommand() {
    for (const char* name : {"robot", "wardrobe"}) std::filesystem::copy(source_path("examples") / name, folder / name);
  }

  /// All that a command prints.
  static std::string said(const Words& words, int status = 0) {
    const Outcome outcome = greengames(words);
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
    return outcome.out + outcome.err;
  }

  std::string import(const std::string& wardrobe, int status = 0, const Words& more = {}) {
    Words words{"importar", description, "--juego", game, "--autor", "A", "--licencia", "MIT", "--reemplazar"};
    if (!wardrobe.empty()) words.insert(words.end(), {"--vestuario", wardrobe});
    words.append_range(more);
    return said(words, status);
  }

  void add_to_description(const std::string& text) {
    folder.write("wardrobe/robot.fo3d", read_text(description) + text);
  }

  /// Hats with a texture of noise each, which no atlas can hold and no encoder can shrink.
  void add_noisy_hats(int count, int side) {
    std::mt19937 random(3);
    std::string text = "Layer Layer::Hat\n";
    for (int hat = 0; hat < count; ++hat) {
      media::Bitmap noise(side, side);
      for (std::size_t i = 0; i < noise.rgba.size(); ++i) noise.rgba[i] = i % 4 == 3 ? 255 : random();
      folder.write(fmt::format("wardrobe/{}.png", hat), as_text(encode_png(noise)));
      text += fmt::format("Value {} Attach hat.glb Link head Texture 0 {}.png\n", hat + 2, hat);
    }
    add_to_description(text);
  }

  void write_scene(const std::string& avatar) {
    folder.write("game/escenas/principal.json", fmt::format(R"({{ "piezas": [], "avatar": {{ {} }} }})", avatar));
  }

  [[nodiscard]] Words files() const {
    Words names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(game)) {
      if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(game));
    }
    std::ranges::sort(names);
    return names;
  }

  Scratch folder;
  const Path description = folder / "wardrobe/robot.fo3d", game = folder / "game";
  const Words bare{"creditos.json", "escenas/principal.json", "importaciones.json", "juego.json"};
};

TEST_F(WardrobeCommand, ComesAndGoesWithItsCharacter) {
  import("Hat, Tool = Mallet");
  const auto with = [&](const Words& more) {
    Words all = bare;
    all.append_range(more);
    return all;
  };
  const Words whole = with({"modelos/robot-vestuario-1.glb", "modelos/robot.glb", "vestuarios/robot.json"});
  EXPECT_EQ(files(), whole);
  EXPECT_THAT(said({"validar", game}), testing::Not(HasSubstr("warning")));
  EXPECT_THAT(import("Hat, Tool = Mallet"), HasSubstr("unchanged"));
  EXPECT_THAT(said({"quitar", game, "robot-vestuario-1"}, 1), HasSubstr("holds parts of the wardrobe"));
  EXPECT_THAT(
      said({"importar", folder / "robot/robot.glb", "--id", "robot-vestuario-1", "--juego", game, "--reemplazar"}, 1),
      HasSubstr("holds parts of the wardrobe"));

  std::filesystem::remove(game / "modelos/robot-vestuario-1.glb");
  EXPECT_THAT(said({"validar", game}, 1), HasSubstr("GB747"));
  said({"reimportar", game});
  said({"validar", game});
  std::filesystem::remove_all(game / "originales");

  add_to_description("Layer Layer::Hat Value 7 Attach mallet.glb Link head\n");
  said({"reimportar", game});
  EXPECT_THAT(read_text(game / "vestuarios/robot.json"), HasSubstr(R"("valores": { "HardHat": 1, "7": 7 })"));
  EXPECT_EQ(files(), whole);

  import("");
  EXPECT_EQ(files(), with({"modelos/robot.glb"}));
  EXPECT_THAT(said({"validar", game}), testing::Not(HasSubstr("warning")));
  import("Skin");
  said({"quitar", game, "robot"});
  EXPECT_EQ(files(), bare);
  EXPECT_THAT(read_text(game / "creditos.json"), testing::Not(HasSubstr("robot")));
}

TEST_F(WardrobeCommand, LosesNoFileThatItDidNotWrite) {
  said({"importar", folder / "wardrobe/hat.glb", "--id", "robot-vestuario-1", "--juego", game});
  EXPECT_THAT(import("Hat", 1), HasSubstr("which the game already has"));
  said({"quitar", game, "robot-vestuario-1"});
  import("Hat");
  const std::string edited = read_text(game / "vestuarios/robot.json") + ' ';
  folder.write("game/vestuarios/robot.json", edited);
  EXPECT_THAT(import("Tool"), HasSubstr("GB746"));
  EXPECT_EQ(read_text(game / "originales/robot.json"), edited);
}

TEST_F(WardrobeCommand, AnUnknownLayerOrValueNamesThoseThatExist) {
  EXPECT_THAT(import("Hats", 1), HasSubstr("it has Skin, Hat, Tool, Jacket"));
  EXPECT_THAT(import("Tool=Mallet+Saw", 1), HasSubstr(R"(no value "Saw"; it has Mallet)"));
  EXPECT_FALSE(std::filesystem::exists(game));
  import("Hat,Tool");
  for (const auto& [avatar, message] :
       {std::pair(R"("modelo": "robot", "capas": { "Jacket": "Parka" })", "it has Hat, Tool"),
        {R"("modelo": "robot", "capas": { "Hat": "Cap" })", "it has HardHat"},
        {R"("modelo": "robot", "capas": [1])", "must be an object"},
        {R"("modelo": "robot-vestuario-1", "capas": {})", "has no wardrobe"},
        {R"("capas": { "Hat": 1 })", "needs a modelo"}}) {
    write_scene(avatar);
    EXPECT_THAT(said({"validar", game}, 1), testing::AllOf(HasSubstr("GB748"), HasSubstr(message)));
  }
  write_scene("");
  folder.write("game/scripts/principal.js", "\njugador.apariencia = { modelo: 'robot', capas: { Hat: 'Hardhat' } };");
  EXPECT_THAT(said({"simular", game, "--cuadros", "1"}, 1),
              testing::AllOf(HasSubstr("principal.js:2"), HasSubstr("it has HardHat")));
}

TEST_F(WardrobeCommand, AWholeLayerLeavesOutAFaultyValueThatWouldFailByName) {
  add_to_description("Layer Layer::Hat Value 2 Attach gone.glb Link head\n");
  // It spoils HardHat only for those who hold it, and nobody does.
  folder.write("wardrobe/pole.fo3d", "Model mallet.glb Layer Layer::Hat Value Hat::HardHat Root Texture 0 gone.png");
  add_to_description("Layer Layer::Tool Value 2 Attach pole.fo3d Link hand_r\n");
  EXPECT_THAT(import("Hat=HardHat+2", 1), HasSubstr("gone.glb"));
  EXPECT_THAT(import("Hat"), HasSubstr("FO503"));
  EXPECT_THAT(read_text(game / "vestuarios/robot.json"), HasSubstr(R"("valores": { "HardHat": 1 })"));
}

TEST_F(WardrobeCommand, ScenesAndScriptsDressCharactersAndLeaveTheHashAlone) {
  import("Hat,Tool", 0, {"--capas", "Tool=Mallet"});
  const auto play = [&](const std::string& script) {
    folder.write("game/scripts/principal.js",
                 "const actor = mundo.crearActor({ posicion: [3, 0, 0], apariencia: jugador.apariencia });\n" + script);
    said({"empaquetar", game, "--salida", folder / "game.ggx"});
    return JsonDocument(greengames({"simular", folder / "game.ggx", "--cuadros", "30", "--json"}).out, "", Code{});
  };
  write_scene(R"("modelo": "robot")");
  const JsonDocument plain = play("mundo.despues(0.1, () => {});");
  write_scene(R"("modelo": "robot", "capas": { "1": 1 })");
  const JsonDocument dressed = play(R"(mundo.despues(0.1, () => {
      jugador.apariencia = { ...jugador.apariencia, capas: { Tool: null } };
      console.log(JSON.stringify([actor.apariencia.capas, jugador.apariencia.capas]));
    });)");
  ASSERT_TRUE(plain.root()["hash"].string());
  EXPECT_EQ(dressed.root()["hash"].string(), plain.root()["hash"].string());
  EXPECT_EQ((*dressed.root()["log"].items().begin())["text"].string(),
            R"([{"Hat":"HardHat","Tool":"Mallet"},{"Hat":null,"Tool":null}])");
}

TEST_F(WardrobeCommand, ATableIsCheckedAndItsVersionToo) {
  import("Hat");
  const std::string table = read_text(game / "vestuarios/robot.json");
  const auto verdict = [&](std::string_view from, std::string_view to, int status) {
    std::string text = table;
    folder.write("game/vestuarios/robot.json", text.replace(text.find(from), from.size(), to));
    return said({"validar", game}, status);
  };
  verdict("{", "\xEF\xBB\xBF{\r\n", 0);
  EXPECT_THAT(verdict(R"("formato": 1)", R"("formato": 2)", 1), HasSubstr("GB781"));
  EXPECT_THAT(verdict("#1", "#99", 1), HasSubstr("none of its models has the part"));
  EXPECT_THAT(verdict(R"(["HardHat"])", R"(["Cap"])", 1), HasSubstr("GB747"));
}

TEST_F(WardrobeCommand, TooLargeAWardrobeIsRefusedWithWhatWeighsMost) {
  folder.write("wardrobe/ball.glb", as_text(gltf::write(model_of(sphere_primitive(20))).bytes));
  std::string text = "Layer Layer::Tool\n";
  for (int ball = 2; ball < 70; ++ball)
    text += fmt::format("Value {0} Attach ball.glb Link hand_r Scale 0.{0}\n", ball);
  add_to_description(text);
  EXPECT_THAT(
      import("Hat,Tool", 1, {"--triangulos", "3000"}),
      testing::AllOf(HasSubstr("FO504"), HasSubstr("a game holds 64"), HasSubstr("what weighs most is layer Tool")));
  EXPECT_FALSE(std::filesystem::exists(game));

  import("Tool=Mallet");
  for (int model = 0; model < 62; ++model)
    std::filesystem::copy(game / "modelos/robot.glb", game / fmt::format("modelos/copy-{}.glb", model));
  const Words before = files();
  EXPECT_THAT(import("Tool=2+3+4", 1, {"--triangulos", "3000"}), HasSubstr("what weighs most is layer Tool"));
  EXPECT_EQ(files(), before);
}

TEST_F(WardrobeCommand, FittingThePackageKeepsEveryPart) {
  add_noisy_hats(3, 1024);
  EXPECT_THAT(import("Hat"), HasSubstr("no longer packs"));
  said({"empaquetar", game, "--ajustar", "--salida", folder / "game.ggx"});
  said({"validar", folder / "game.ggx"});
}

}  // namespace
}  // namespace gg::test
