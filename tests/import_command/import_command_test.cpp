#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <future>

#include "greengames/game/game.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/text/json.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

using Words = std::vector<std::string>;

class ImportCommand : public testing::Test {
 protected:
  /// `before` may name a program that runs greengames.
  test::Outcome import_robot(const Words& options, Words before = {}) {
    before.append_range(Words{test::built_program("greengames"), "importar", robot, "--juego", folder, "--autor", "Ana",
                              "--licencia", "propia"});
    before.append_range(options);
    return test::run(before);
  }

  game::Game valid_game() {
    Diagnostics problems;
    game::Game loaded = game::load(folder, {}, problems);
    EXPECT_FALSE(problems.has_errors() || std::ranges::contains(test::codes_of(problems), "GB742"))
        << test::text_of(problems);
    return loaded;
  }

  test::Scratch scratch;
  Path folder = scratch / "game";
  Path robot = test::source_path("examples/robot/robot.glb");
};

TEST_F(ImportCommand, ReportsAsJson) {
  const test::Outcome outcome = import_robot({"--json", "--height", "0.9", "--clips", "saludar = hola, quieto",
                                              "--quitar", "Backpack", "--colision", "capsula"});
  ASSERT_EQ(outcome.status, 0) << outcome.out;
  const JsonDocument report(outcome.out, "", Code{});
  const Json asset = *report.root()["assets"].items();
  const game::ModelAsset model = valid_game().models.at("robot");
  EXPECT_EQ(asset["path"].string(), "modelos/robot.glb");
  EXPECT_EQ(asset["kind"].string(), "model");
  EXPECT_EQ(asset["bytes"].integer(), model.stats.bytes);
  EXPECT_EQ(asset["triangles"].integer(), model.stats.triangles);
  EXPECT_NEAR((*asset["size"].items()).number().value(), model.box.size().x, 1e-6);
  EXPECT_EQ((*asset["clips"].items())["name"].string(), "hola");
  EXPECT_EQ((*asset["clips"].items())["source"].string(), "saludar");
  EXPECT_EQ(asset["droppedClips"].size(), 3U);
  EXPECT_NEAR(model.box.max.y, 0.9, 1e-3);
  EXPECT_EQ(model.collision.type, game::CollisionType::capsule);
}

TEST_F(ImportCommand, ReportsLimitsAndBytesAsText) {
  const std::string text = import_robot({}).out;
  for (const char* part : {"added modelos/robot.glb", "2,000,000", "bytes by kind", "saludar"})
    EXPECT_TRUE(text.contains(part)) << text;
}

TEST_F(ImportCommand, RefusesWrongUsageBeforeWriting) {
  for (const Words& options : {Words{"--alto", "1", "--escala", "2"},
                               {"--alto", "0"},
                               {"--id", "../x"},
                               {"--clips", "quieto=A B"},
                               {"--triangulos", "20001"},
                               {"--capas", "1=1"},
                               {"--vista", "a.jpg"}}) {
    EXPECT_EQ(import_robot(options).status, 2) << options[0];
  }
  EXPECT_FALSE(std::filesystem::exists(folder));
}

TEST_F(ImportCommand, DrawsTheSourceBesideTheResult) {
  const test::Outcome outcome = import_robot({"--vista", scratch / "pair.png"});
  ASSERT_EQ(outcome.status, 0);
  if (outcome.out.contains("GB865") && outcome.out.contains("OpenGL")) GTEST_SKIP() << "needs OpenGL";
  const media::ImageInfo picture = media::probe_image(read_file(scratch / "pair.png")).value();
  EXPECT_GT(picture.width, picture.height);
}

TEST_F(ImportCommand, ThePictureDoesNotOverwriteAModelsTexture) {
  const Bytes png = media::encode_png({2, 2});
  const Path texture = scratch.write("skin.png", as_text(png));
  scratch.write("a.mtl", "newmtl m\nmap_Kd skin.png\n");
  robot = scratch.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_TRUE(import_robot({"--vista", texture}).out.contains("would replace a file that was read"));
  EXPECT_EQ(read_file(texture), png);
}

TEST_F(ImportCommand, NoCommandWritesOverWhatItReadOrAPartOfAGame) {
  const Bytes png = media::encode_png({2, 2});
  const Path skin = scratch.write("skin.png", as_text(png)), package = scratch / "a.ggx";
  scratch.write("a.mtl", "newmtl m\nmap_Kd skin.png\n");
  const Path model =
      scratch.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  const Path limits = scratch.write("profile.glb", "{}"), wall = folder / "texturas/skin.png";
  test::greengames({"importar", skin, "--juego", folder});
  test::greengames({"empaquetar", folder, "--salida", package});
  scratch.write(folder / "scripts/empty.js", "");
  for (const Words& command : {Words{"captura", model, "--salida", skin},
                               {"captura", model, "--salida", wall},
                               {"importar", model, "--juego", folder, "--vista", wall},
                               {"convertir", model, "--perfil", limits, "-o", limits},
                               {"empaquetar", package},
                               {"simular", folder, "--cuadros", "1", "--grabar", folder / "scripts/empty.js"},
                               {"simular", folder, "--cuadros", "1", "--grabar", folder / "creditos.json"}}) {
    const test::Outcome outcome = test::greengames(command);
    EXPECT_TRUE(outcome.out.contains("GB807") || outcome.out.contains("GB900")) << command[0] << outcome.out;
  }
  EXPECT_EQ(read_file(skin), png);
  EXPECT_EQ(read_file(wall), png);
}

TEST_F(ImportCommand, ConvertsToAProfileThatValidarChecks) {
  const Path small = scratch.write("small.json", R"({"triangulos": 1000})"), output = scratch / "out/robot.glb";
  EXPECT_TRUE(test::greengames({"validar", robot, "--perfil", small}).out.contains("GB712"));
  const test::Outcome outcome =
      test::greengames({"convert", robot, "-o", output, "--profile", small, "--clips", "saludar=Say Hi", "--json"});
  const JsonDocument report(outcome.out, "", Code{});
  const Json asset = *report.root()["assets"].items();
  EXPECT_EQ(asset["bytes"].integer(), read_file(output).size());
  EXPECT_EQ((*asset["clips"].items())["name"].string(), "Say Hi");
  EXPECT_EQ(test::greengames({"validar", output, "--perfil", small}).status, 0);
  EXPECT_TRUE(
      test::greengames({"convertir", robot, "-o", output, "--perfil", "wbe"}).out.contains("did you mean \"web\"?"));
  EXPECT_EQ(test::greengames({"convertir", robot, "-o", scratch / "robot.gltf"}).status, 2);
}

TEST_F(ImportCommand, AnArgumentInWindows1252IsUnderstood) {
  EXPECT_TRUE(import_robot({"--titulo",
                            "\x93"
                            "Ca\xf1\xf3n\x94"})
                  .out.contains("GB809"));
  EXPECT_EQ(valid_game().credits.at(0).title, "“Cañón”");
}

TEST_F(ImportCommand, WatchingRedoesEachChangeUntilItIsStopped) {
  const auto save = [&](const char* height) {
    return scratch.write("a.obj", std::string("v 0 0 0\nv 1 0 0\nv 0 ") + height + " 0\nf 1 2 3\n");
  };
  const auto wait_for = [&](const char* text) {
    for (int tries = 0;
         tries < 3000 && !(std::filesystem::exists(scratch / "out") && test::read_text(scratch / "out").contains(text));
         ++tries)
      usleep(10'000);
  };
  robot = save("1");
  import_robot({"--escala", "2"});
  const int process =
      test::spawn({test::built_program("greengames"), "reimportar", folder, "--vigilar"}, scratch.path());
  wait_for("up to date");
  save("3");
  wait_for("because a.obj changed");
  kill(process, SIGINT);
  int waited = 0;
  waitpid(process, &waited, 0);
  EXPECT_EQ(test::exit_status(waited), 0);
  EXPECT_NEAR(valid_game().models.at("a").box.size().y, 6, 1e-2);
}

TEST_F(ImportCommand, ANewGameMayGoAmongHiddenFiles) {
  scratch.write(folder / ".git/HEAD", "main");
  scratch.write(folder / "Thumbs.db", "");
  EXPECT_EQ(test::greengames({"nuevo", folder}).status, 0);
  EXPECT_EQ(test::read_text(folder / ".git/HEAD"), "main");
}

TEST_F(ImportCommand, SlowLibrariesStayOutOfItsStart) {
  const std::string libraries = test::run({"ldd", test::built_program("greengames")}).out;
  EXPECT_TRUE(libraries.contains("libc.so"));
  for (const char* name : {"libsndfile", "libsoxr", "libassimp"}) EXPECT_FALSE(libraries.contains(name)) << name;
}

TEST_F(ImportCommand, EightAtOnceLoseNoCredit) {
  std::vector<std::future<test::Outcome>> runs(8);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    runs[i] = std::async(std::launch::async, [&, i] {
      return import_robot({"--id", std::to_string(i), "--hilos", std::to_string(i + 1)});
    });
  }
  for (auto& run : runs) EXPECT_EQ(run.get().status, 0);
  const game::Game loaded = valid_game();
  EXPECT_EQ(loaded.models.size(), 8U);
  for (const auto& [id, model] : loaded.models)
    EXPECT_EQ(loaded.files.at(model.path), loaded.files.at("modelos/0.glb"));
}

TEST_F(ImportCommand, AKillLeavesAValidGame) {
  ASSERT_EQ(import_robot({"--colision", "envolvente"}).status, 0);
  for (int step = 1; step <= 30; ++step) {
    const Words killer{"timeout", "--signal=KILL", std::to_string(step * 0.0007)};
    import_robot({"--reemplazar", "--colision", "envolvente", "--escala", step % 2 == 0 ? "2" : "0.5", "--id",
                  step % 3 == 0 ? std::to_string(step) : "robot"},
                 killer);
    valid_game();
  }
}

TEST_F(ImportCommand, AFullDiskChangesNothing) {
  const Words quota{"prlimit", "--fsize=20000"};
  EXPECT_TRUE(import_robot({}, quota).out.contains("GB802"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
  ASSERT_EQ(import_robot({}).status, 0);
  const game::Files before = valid_game().files;
  EXPECT_TRUE(import_robot({"--reemplazar", "--escala", "2", "--colision", "capsula"}, quota).out.contains("GB802"));
  EXPECT_EQ(valid_game().files, before);
}

}  // namespace
}  // namespace gg
