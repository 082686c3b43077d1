#include <gmock/gmock.h>

#include "greengames/gltf/write.hpp"
#include "greengames/text/json.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

using testing::HasSubstr;
using testing::Not;
namespace fs = std::filesystem;

struct GameCommands : testing::Test {
  void SetUp() override { ASSERT_EQ(greengames({"nuevo", game}).status, 0); }

  Path add_model() {
    return scratch.write("mi juego/modelos/tube.glb", as_text(gltf::write(bending_tube(3, 2)).bytes));
  }

  static JsonDocument json(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    return {greengames(arguments).out, "stdout", Code{}};
  }

  Scratch scratch;
  Path game = scratch / "mi juego";
  Path package = scratch / "mi juego.ggx";
};

TEST_F(GameCommands, ANewGameIsValidAndIsNotOverwritten) {
  EXPECT_EQ(greengames({"validate", game}).out, game.string() + ": valid\n");
  EXPECT_TRUE(fs::exists(game / "greengames.d.ts"));
  const Outcome again = greengames({"nuevo", game});
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.out, HasSubstr("GB787"));
}

TEST_F(GameCommands, PackingUnpackingAndPackingAgainGivesTheSameBytes) {
  add_model();
  scratch.write("mi juego/notas.txt", "private");
  const JsonDocument packed = json({"empaquetar", game / ""});
  EXPECT_EQ(packed.root()["path"].string(), package.string());
  EXPECT_EQ(packed.root()["bytes"].integer(), fs::file_size(package));
  EXPECT_EQ(packed.source_of(packed.root()["skipped"]), R"(["notas.txt"])");
  EXPECT_EQ(greengames({"validar", package}).status, 0);

  ASSERT_EQ(greengames({"desempaquetar", package, "--salida", scratch / "copy"}).status, 0);
  ASSERT_EQ(greengames({"pack", scratch / "copy", "--output", scratch / "out/b.ggx", "--hilos", "1"}).status, 0);
  EXPECT_EQ(read_file(scratch / "out/b.ggx"), read_file(package));
  EXPECT_EQ(greengames({"desempaquetar", package, "--salida", game}).status, 1);
}

TEST_F(GameCommands, AnInvalidGameReportsEverythingAndIsNotPacked) {
  scratch.write("mi juego/scripts/principal.js", "\nlet = = 1;");
  scratch.write("mi juego/modelos/a.glb", "text");
  scratch.write("mi juego/escenas/principal.json", R"({"piezas": [], "cieloo": 1})");
  for (const char* command : {"validar", "empaquetar"}) {
    const Outcome outcome = greengames({command, game});
    EXPECT_EQ(outcome.status, 1);
    for (const char* words : {"modelos/a.glb: error GB700", "warning GB742", "error GB761", "scripts/principal.js:2"}) {
      EXPECT_THAT(outcome.out, HasSubstr(words));
    }
  }
  EXPECT_FALSE(fs::exists(package));
}

TEST_F(GameCommands, PackingCannotOverwriteAnotherKindOfFile) {
  EXPECT_EQ(greengames({"empaquetar", game, "--salida", game / "juego.json"}).status, 2);
  EXPECT_EQ(greengames({"validar", game}).status, 0);
}

TEST_F(GameCommands, SeveralPathsEachGetAVerdict) {
  const Outcome outcome = greengames({"validar", scratch / "absent", add_model(), scratch.path(), game});
  EXPECT_EQ(outcome.status, 1);
  for (const char* words :
       {"absent: error GB800", "tube.glb: valid\n", "error GB780", "mi juego/modelos/tube.glb: warning GB742"}) {
    EXPECT_THAT(outcome.out, HasSubstr(words));
  }
}

TEST_F(GameCommands, InfoDescribesModelsAndGames) {
  const JsonDocument model = json({"info", add_model()});
  EXPECT_EQ(model.root()["nodes"].size(), 4);
  EXPECT_EQ(model.source_of(model.root()["clips"]),
            R"([{"name":"clip-0","seconds":1,"start":0,"id":"clip-0","framesPerSecond":30},)"
            R"({"name":"clip-1","seconds":1,"start":0,"id":"clip-1","framesPerSecond":30}])");
  const JsonDocument whole = json({"info", game});
  EXPECT_EQ(whole.root()["id"].string(), "mi-juego");
  EXPECT_THAT(whole.source_of(whole.root()["limits"]), HasSubstr(R"({"name":"models","used":1,"limit":64})"));
  EXPECT_THAT(greengames({"info", game}).out, HasSubstr("clips: clip-0, clip-1"));
}

TEST_F(GameCommands, InfoShowsWhatIsOverALimitWithoutFailing) {
  const Outcome outcome =
      greengames({"info", scratch.write("big.GLB", as_text(gltf::write(bending_tube(65, 0)).bytes))});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("bones in a skeleton  (over the limit)"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("nodes  (over")));
}

TEST_F(GameCommands, ValidatingAndPackingAgreeOnEnormousNumbers) {
  const auto statuses = [&](const Model& model) {
    scratch.write("mi juego/modelos/tube.glb", as_text(gltf::write(model).bytes));
    return std::pair(greengames({"validar", game}).status, greengames({"empaquetar", game}).status);
  };
  const Model tube = bending_tube(8, 0);
  Model far = tube, nested = tube, bound = tube, large = tube;
  far.nodes[0].local.translation.x = 1e30F;
  for (Node& node : nested.nodes) node.local.scale = vec3(1e8F);
  bound.skins[0].inverse_binds[0][3].x = 1e30F;
  large.nodes[0].local.scale = vec3(1e10F);
  for (const Model& model : {far, nested, bound}) EXPECT_EQ(statuses(model), std::pair(1, 1));
  EXPECT_EQ(statuses(large), std::pair(0, 0));
}

}  // namespace
}  // namespace gg::test
