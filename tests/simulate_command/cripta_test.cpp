#include <gmock/gmock.h>

#include "simulated.hpp"

namespace gg {
namespace {

const Path cripta = test::source_path("examples/cripta");
const Path winning = cripta / "pruebas/ganar.json";

TEST(Cripta, IsWonWithTheSameHashOnAnyThreadsFromFolderOrPackage) {
  const test::Scratch scratch;
  ASSERT_EQ(test::greengames({"empaquetar", cripta, "--salida", scratch / "cripta.ggx"}).status, 0);
  for (const auto& [game, threads] : {std::pair(cripta, "1"), {cripta, "4"}, {scratch / "cripta.ggx", "2"}}) {
    const Simulated run({game, "--entradas", winning, "--hilos", threads});
    EXPECT_EQ(run["diagnostics"].size(), 0) << run.outcome.out;
    EXPECT_EQ(run["expectationsMet"].integer(), 12);
    EXPECT_EQ(run["hash"].string(), "7644d7b5af3a1eb4");
    EXPECT_EQ(run["scene"].string(), "tumba");
    EXPECT_EQ(run["hud"]["titulo"]["text"].string(), "★ You win ★");
    EXPECT_EQ(run["hud"]["vida"]["value"].number(), 1);
    EXPECT_EQ(run["hud"]["menu"]["choices"].size(), 1);
  }
  EXPECT_EQ(Simulated({cripta, "--entradas", winning, "--cuadros", "800"})["hud"]["llave"]["texture"].string(),
            "icono-llave");
}

TEST(Cripta, IsLostAndStartsAgain) {
  const Simulated run({cripta, "--entradas", cripta / "pruebas/perder.json"});
  EXPECT_EQ(run.outcome.status, 0) << run.outcome.out;
  EXPECT_EQ(run["expectationsMet"].integer(), 2);
}

TEST(Cripta, IsWonWithItsAssetsMadeAndImportedAnew) {
  const test::Scratch scratch;
  const Path game = scratch / "cripta";
  std::filesystem::copy(cripta, game, std::filesystem::copy_options::recursive);
  for (const char* made : {"modelos", "sonidos", "texturas", "vestuarios", "creditos.json"})
    std::filesystem::remove_all(game / made);
  const test::Outcome imported =
      test::run({test::source_path("examples/cripta_assets/import"), game, test::built_program("")});
  ASSERT_EQ(imported.status, 0) << imported.out << imported.err;
  const Simulated run({game, "--entradas", winning});
  EXPECT_EQ(run["diagnostics"].size(), 0) << run.outcome.out;
}

TEST(Cripta, TheContractsCheckTellsWhatIsOurs) {
  const test::Outcome ours = test::greengames({"validar", cripta, "--contrato"});
  EXPECT_EQ(ours.status, 1);
  for (const char* addition :
       {"acciones", "escenas", "niebla", "origen", "compuesta", "interfaz", "acoplar", "rayo", "wardrobe"}) {
    EXPECT_THAT(ours.out, testing::HasSubstr(addition));
  }
  EXPECT_EQ(test::greengames({"validar", test::source_path("examples/isla"), "--contrato"}).status, 0);
}

}  // namespace
}  // namespace gg
