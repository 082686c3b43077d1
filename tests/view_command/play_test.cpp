#include <algorithm>
#include <csignal>

#include "desktop.hpp"
#include "greengames/text/json.hpp"

namespace gg::test {
namespace {

using Play = Desktop;

/// How many of the disk driver's floating-point samples are within a hundredth of `level`.
std::size_t samples_at(const Path& raw, float level) {
  const Bytes bytes = read_file(raw);
  std::size_t count = 0;
  for (std::size_t at = 0; at + sizeof(float) <= bytes.size(); at += sizeof(float)) {
    count += std::abs(load<float>(&bytes[at]) - level) < 0.01F ? 1 : 0;
  }
  return count;
}

std::string hash_in(const std::string& report) {
  return std::string(JsonDocument(report, "report", Code{}).root()["hash"].string().value_or("none"));
}

TEST_F(Play, KeysCollectACoinWhichIsHeardAndTheRecordingReplays) {
  const Path game = write_game(), raw = folder / "sound.raw", recording = folder / "match.json";
  const std::vector<std::string> small{"jugar", game, "--tamano", "160x120", "--sin-sombras", "--json"};
  std::vector<std::string> arguments = small;
  arguments.insert(arguments.end(), {"--grabar", recording});
  Background player = launch(arguments, {"SDL_AUDIO_DRIVER=disk", "SDL_AUDIO_DISK_OUTPUT_FILE=" + raw.string()});
  ASSERT_TRUE(player.says("running"));
  EXPECT_EQ(samples_at(raw, 0.25F), 0U);
  xdotool({"keydown", "w"});
  ASSERT_TRUE(player.says("taken"));
  xdotool({"keyup", "w"});
  // A tenth of a second, in stereo, of a recording at half scale played at half volume.
  EXPECT_TRUE(eventually([&] { return samples_at(raw, 0.25F) > 8000; }));
  xdotool({"key", "ctrl+q"});
  const Outcome played = player.finish();
  ASSERT_EQ(played.status, 0) << played.out;

  arguments = small;
  const auto ticks = JsonDocument(played.out, "report", Code{}).root()["ticks"].integer().value_or(0);
  arguments.insert(arguments.end(), {"--entradas", recording, "--cuadros", std::to_string(ticks)});
  const Outcome replayed = launch(arguments).finish();
  EXPECT_TRUE(replayed.err.contains("taken"));
  EXPECT_EQ(hash_in(replayed.out), hash_in(played.out));
  EXPECT_FALSE(replayed.out.contains("GB905"));

  EXPECT_TRUE(launch({"jugar", game, "--entradas", recording, "--grabar", recording, "--cuadros", "1"})
                  .finish()
                  .out.contains("GB885"));

  folder.write("game/scripts/principal.js", "jugador.posicion = [9, 0, 0];");
  arguments.back() = "2";
  EXPECT_TRUE(launch(arguments).finish().out.contains("GB905"));
}

TEST_F(Play, WithoutAudioItStillPlaysAndReturnsFromTheCredits) {
  Background player =
      launch({"jugar", write_game(), "--tamano", "320x240", "--sin-sombras"}, {"SDL_AUDIO_DRIVER=absent"});
  ASSERT_TRUE(player.says("running"));
  xdotool({"key", "--delay", "100", "c", "c", "keydown", "Up"});
  ASSERT_TRUE(player.says("taken"));
  xdotool({"keyup", "Up", "key", "ctrl+q"});
  const Outcome outcome = player.finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(outcome.out.contains("warning GB904")) << outcome.out;
}

TEST_F(Play, AnInterruptedMatchIsStillRecorded) {
  const auto inherited = std::signal(SIGINT, SIG_DFL);  // A test that runs in the background ignores it.
  Background player =
      launch({"jugar", write_game(), "--tamano", "160x120", "--sin-sombras", "--grabar", folder / "match.json"});
  std::signal(SIGINT, inherited);
  ASSERT_TRUE(player.says("running"));
  player.interrupt();
  EXPECT_EQ(player.finish().status, 0);
  EXPECT_TRUE(std::filesystem::exists(folder / "match.json"));
}

TEST_F(Play, ScriptErrorEndsTheMatchWithItsLine) {
  const Path game = write_game();
  folder.write("game/scripts/principal.js", "\nmundo.despues(0.05, () => { throw new Error('roto'); });");
  const Outcome outcome = launch({"jugar", game, "--tamano", "160x120", "--sin-sombras", "--cuadros", "600"}).finish();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.out.contains("principal.js:2")) << outcome.out;
}

TEST_F(Play, ASavedScriptTakesOverAndItsFaultsOnlyPause) {
  const Path game = write_game();
  Background player = launch({"jugar", game, "--tamano", "320x240", "--sin-sombras"});
  ASSERT_TRUE(player.says("running"));
  xdotool({"keydown", "w"});
  ASSERT_TRUE(player.says("taken"));
  xdotool({"keyup", "w"});
  folder.write("game/scripts/principal.js", "\nlet = = 1;");
  ASSERT_TRUE(player.says("principal.js:2:"));
  folder.write("game/scripts/principal.js", "\n\nmundo.despues(0.1, () => mundo.modelo('x'));");
  ASSERT_TRUE(player.says("principal.js:3:"));
  xdotool({"sleep", "0.3", "key", "--delay", "100", "space", "space"});
  folder.write("game/scripts/principal.js",
               "mundo.cadaCuadro(() => jugador.posicion[2] > 2 && console.log('still there'));");
  ASSERT_TRUE(player.says("still there"));
  folder.write("game/scripts/principal.js", "console.log(mundo.piezas().map((p) => p.id));");
  folder.write(
      "game/escenas/principal.json",
      R"({ "piezas": [{ "id": "nueva", "forma": "caja", "posicion": [0, -1, 0], "tamano": [99, 1, 99], "material": "gris" }] })");
  ASSERT_TRUE(player.says("nueva"));
  xdotool({"key", "ctrl+q"});
  EXPECT_EQ(player.finish().status, 0);
}

TEST_F(Play, KeysAndClicksChooseInAMenuAndActAndAreRecorded) {
  const Path game = write_game(), recording = folder / "match.json";
  folder.write("game/juego.json",
               R"({ "formato": 1, "api": "1.2", "id": "a", "titulo": "A", "acciones": { "usar": ["C", "raton2"] } })");
  folder.write("game/scripts/principal.js", R"(let n = 0;
      interfaz.menu('m', ['uno', 'dos'], (i, texto) => { console.log('chose', texto); interfaz.quitar('m'); });
      entrada.alSoltar('usar', () => { jugador.saltar(); console.log('used', ++n); });
      mundo.despues(0.1, () => console.log('running'));)");
  Background player = launch({"jugar", game, "--tamano", "320x240", "--sin-sombras", "--grabar", recording});
  ASSERT_TRUE(player.says("running"));
  xdotool({"key", "Down", "Return"});
  ASSERT_TRUE(player.says("chose dos"));
  xdotool({"key", "c"});
  ASSERT_TRUE(player.says("used 1")) << "C would open the credits, were it not bound";
  xdotool({"click", "3"});
  ASSERT_TRUE(player.says("used 2"));
  xdotool({"key", "ctrl+q"});
  ASSERT_EQ(player.finish().status, 0);
  const Outcome replayed = greengames({"simular", game, "--comprobar", recording});
  EXPECT_TRUE(replayed.status == 0 && replayed.err.contains("used 2")) << replayed.out << replayed.err;
}

TEST_F(Play, RecordingNeverReplacesAnotherKindOfFile) {
  const Path game = write_game();
  const std::string before = read_text(game / "juego.json");
  EXPECT_TRUE(
      launch({"jugar", game, "--grabar", game / "juego.json", "--cuadros", "1"}).finish().out.contains("GB906"));
  EXPECT_EQ(read_text(game / "juego.json"), before);
}

TEST_F(Play, WithoutOpenGlOrADisplayItSaysWhatIsMissing) {
  const Path game = write_game();
  const Outcome no_gl = launch({"jugar", game, "--cuadros", "1"}, {"MESA_GL_VERSION_OVERRIDE=2.1"}).finish();
  EXPECT_EQ(no_gl.status, 1);
  EXPECT_TRUE(no_gl.out.contains("GB900") && no_gl.out.contains("apt install")) << no_gl.out;
  const Outcome no_display = launch({"jugar", game, "--cuadros", "1"}, {"DISPLAY="}).finish();
  EXPECT_EQ(no_display.status, 1);
  EXPECT_TRUE(no_display.out.contains("GB903")) << no_display.out;
}

}  // namespace
}  // namespace gg::test
