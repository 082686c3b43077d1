#include <gmock/gmock.h>

#include "simulated.hpp"

namespace gg {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const Path example = test::source_path("examples/isla");
const Path route = example / "pruebas/ruta.json";
const Path playthrough = example / "pruebas/partida.json";

/// A copy of the example, with more script.
Path example_with(test::Scratch& scratch, const std::string& script) {
  std::filesystem::copy(example, scratch / "isla", std::filesystem::copy_options::recursive);
  scratch.write("isla/scripts/principal.js", script + test::read_text(example / "scripts/principal.js"));
  return scratch / "isla";
}

TEST(Example, ItsPlaythroughWinsAsRecorded) {
  const Simulated run({example, "--comprobar", playthrough});
  EXPECT_EQ(run.outcome.status, 0);
  EXPECT_EQ(run["diagnostics"].size(), 0) << run.outcome.out;
  EXPECT_THAT(run.column("sounds", "id"), AllOf(testing::SizeIs(5), testing::Each("\"campana\"")));
  EXPECT_THAT(run.column("messages", "text"), testing::IsSupersetOf({HasSubstr("Hello"), HasSubstr("You win")}));
  EXPECT_FALSE(run["pieces"]["moneda-1"].exists());
}

TEST(Example, TheGuardWavesWhenTouchedThenRests) {
  for (const auto& [ticks, clip] : {std::pair("60", "quieto"), {"100", "saludar"}, {"400", "quieto"}}) {
    EXPECT_EQ(Simulated({example, "--entradas", route, "--cuadros", ticks})["pieces"]["guardia"]["clip"].string(),
              clip);
  }
}

TEST(Example, HoldsTheRobotAsItIsGenerated) {
  EXPECT_TRUE(read_file(example / "modelos/robot.glb") == read_file(test::source_path("examples/robot/robot.glb")));
}

TEST(Simulate, RecordsFromAFolderWhatAPackageReplays) {
  const test::Scratch scratch;
  ASSERT_EQ(test::greengames({"empaquetar", example, "--salida", scratch / "isla.ggx"}).status, 0);
  const Simulated recorded({example, "--entradas", route, "--semilla", "99", "--grabar", scratch / "partida.json"});
  const Simulated replayed({scratch / "isla.ggx", "--check", scratch / "partida.json", "--hilos", "1"});
  EXPECT_EQ(replayed.outcome.status, 0);
  EXPECT_EQ(replayed["seed"].integer(), 99);
  EXPECT_EQ(replayed.outcome.out, recorded.outcome.out);
}

TEST(Simulate, NamesTheFirstTickThatDiffers) {
  test::Scratch scratch;
  const Path changed = example_with(scratch, "mundo.despues(2, () => { mundo.pieza('poste').visible = false; });");
  const Simulated run({changed, "--comprobar", playthrough});
  EXPECT_EQ(run.outcome.status, 1);
  EXPECT_EQ(run["firstDifferentTick"].integer(), 120);
  EXPECT_THAT(run.outcome.out, AllOf(HasSubstr("GB882"), HasSubstr("tick 120")));
}

TEST(Simulate, AnOlderRecordingSaysThatTheRulesChangedAndHowToRecordItAgain) {
  test::Scratch scratch;
  const Path game = test::source_path("tests/released/0.1.0/patio.ggx");
  const Path old =
      scratch.write("old.json", test::read_text(test::source_path("tests/released/0.1.0/patio.partida.json")));
  const Simulated run({game, "--comprobar", old});
  EXPECT_EQ(run.outcome.status, 1);
  EXPECT_THAT(run.outcome.out, AllOf(HasSubstr("rules changed"), HasSubstr("--grabar " + old.string())));
  EXPECT_EQ(Simulated({game, "--entradas", old, "--grabar", old}).outcome.status, 0);
  EXPECT_THAT(test::read_text(old), HasSubstr(R"("reglas": 2)"));
  EXPECT_EQ(Simulated({game, "--comprobar", old}).outcome.status, 0);
}

TEST(Simulate, AFalseExpectationFailsWithItsLineAndValue) {
  test::Scratch scratch;
  const Path inputs = scratch.write("ruta.json", R"({ "entradas": [], "esperar": [
      { "cuadro": 700, "que": "jugador.enSuelo" },
      { "cuadro": 30, "que": "jugador.posicion[2] > 5" } ] })");
  const Simulated run({example, "--entradas", inputs});
  EXPECT_EQ(run.outcome.status, 1);
  EXPECT_EQ(run["expectationsMet"].integer(), 1);
  EXPECT_THAT(run.column("diagnostics", "line"), testing::ElementsAre("3"));
  EXPECT_THAT(run.outcome.out, HasSubstr("jugador.posicion[2] is 0"));
}

TEST(Simulate, AScriptErrorKeepsTheLogAndFails) {
  test::Scratch scratch;
  const Path game = example_with(scratch, "console.log('a\\x1b', 1);\nmundo.despues(1, () => mundo.modelo('x'));");
  const Simulated run({game, "--cuadros", "90"});
  EXPECT_EQ(run.outcome.status, 1);
  EXPECT_EQ(run["ticks"].integer(), 60);
  EXPECT_THAT(run.column("diagnostics", "line"), testing::ElementsAre("2"));
  EXPECT_THAT(run.column("log", "tick"), testing::ElementsAre("0"));
  EXPECT_THAT(test::greengames({"simular", game}).err, HasSubstr("[0] a\\x1"));
}

TEST(Simulate, AFloodOfTextIsCutShort) {
  test::Scratch scratch;
  const Simulated run(
      {example_with(scratch, "const text = 'x'.repeat(60000); mundo.cadaCuadro(() => console.log(text));")});
  EXPECT_EQ(run.outcome.status, 0);
  EXPECT_THAT(run.column("diagnostics", "code"), testing::ElementsAre("\"GB777\""));
  EXPECT_LT(run["log"].size(), 600);
}

TEST(Simulate, DoesNotShortenTheRecordingThatItPlays) {
  test::Scratch scratch;
  const Path copy = scratch.write("partida.json", test::read_text(playthrough));
  EXPECT_THAT(Simulated({example, "--entradas", copy, "--grabar", copy, "--cuadros", "5"}).outcome.out,
              HasSubstr("GB885"));
  EXPECT_EQ(test::read_text(copy), test::read_text(playthrough));
  EXPECT_EQ(Simulated({example, "--entradas", copy, "--grabar", copy}).outcome.status, 0);
}

TEST(Simulate, RecordsOverNothingButARecording) {
  test::Scratch scratch;
  const Path game = example_with(scratch, "console.log(1);");
  for (const Path& file : {game / "scripts/principal.js", game / "escenas/principal.json", game / "juego.json",
                           scratch.write("ruta.json", test::read_text(route)), scratch.write("empty.json", "{}")}) {
    const std::string before = test::read_text(file);
    const Simulated run({game, "--entradas", scratch / "ruta.json", "--grabar", file});
    EXPECT_THAT(run.column("diagnostics", "code"), testing::ElementsAre("\"GB906\"")) << file;
    EXPECT_EQ(test::read_text(file), before);
  }
  for (const Path& file : {scratch.write("old.json", test::read_text(playthrough)), scratch.write("blank", "")}) {
    EXPECT_EQ(Simulated({game, "--cuadros", "5", "--grabar", file}).outcome.status, 0);
    EXPECT_EQ(Simulated({game, "--comprobar", file})["ticks"].integer(), 5);
  }
}

TEST(Simulate, RefusesWhatItCannotPlayOrCheck) {
  test::Scratch scratch;
  EXPECT_THAT(Simulated({example, "--comprobar", route}).outcome.out, HasSubstr("GB880"));
  EXPECT_EQ(Simulated({example, "--cuadros", "-1"}).outcome.status, 2);
  const Path broken = example_with(scratch, "let = = 1;");
  EXPECT_THAT(Simulated({broken}).outcome.out, HasSubstr("GB770"));
  EXPECT_THAT(test::greengames({"validar", broken}).out, HasSubstr("scripts/principal.js:1:"));
}

TEST(Simulate, PlaysANewGame) {
  const test::Scratch scratch;
  ASSERT_EQ(test::greengames({"nuevo", scratch / "juego"}).status, 0);
  EXPECT_EQ(test::read_text(scratch / "juego/greengames.d.ts"),
            test::read_text(test::source_path("src/greengames/script_check/greengames.d.ts")));
  const Simulated run({scratch / "juego", "--cuadros", "120"});
  EXPECT_EQ(run["ticks"].integer(), 120);
  EXPECT_EQ(run["player"]["position"].size(), 3);
}

}  // namespace
}  // namespace gg
