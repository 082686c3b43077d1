#include <fmt/format.h>

#include "fixture.hpp"

namespace gg::script {
namespace {

using world::Gait;

std::string piece(std::string_view shape, std::string_view place, std::string_view size, std::string_view more = "") {
  return fmt::format(R"({{ "id": "p", "forma": "{}", "posicion": [{}], "tamano": [{}], "material": "rojo"{}{} }})",
                     shape, place, size, more.empty() ? "" : ",", more);
}

TEST(Characters, StandStillAndWalkAtOneSpeed) {
  Played game("console.log(jugador.enSuelo)");
  EXPECT_THAT(game.run(60).player().position, IsNear(vec3(0), 1e-4F));
  EXPECT_THAT(game.log, ElementsAre("0: true"));
  EXPECT_THAT(game.run(60, forwards).player().position, IsNear(vec3(0, 0, 5), 1e-3F));
  EXPECT_EQ(game.player().gait, Gait::walk);
  EXPECT_NEAR(glm::distance(game.run(60, {{1, 1}}).player().position, vec3(0, 0, 5)), 5, 1e-3F);
  EXPECT_NEAR(game.player().facing, 0.7854F, 1e-3F);
}

TEST(Characters, WalkLevelOnAHugeFloor) {
  for (const char* side : {"2000", "20000", "1e6"}) {
    Played game(
        fmt::format("mundo.pieza('suelo').tamano = [{0}, 1, {0}];"
                    "mundo.cadaCuadro(() => jugador.enSuelo || console.log(jugador.posicion))",
                    side));
    EXPECT_THAT(game.run(300, {{0.6F, 0.8F}}).player().position, IsNear(vec3(15, 0, 20), 0.02F)) << side;
    EXPECT_THAT(game.log, IsEmpty()) << side;
  }
}

TEST(Characters, JumpFallAndLand) {
  Played game("let last; mundo.cadaCuadro(() => { if (jugador.estado !== last) console.log(last = jugador.estado); })");
  EXPECT_NEAR(game.run(1, {.jump = true}).run(21, {.jump = true}).player().position.y, 1.35, 0.02);
  EXPECT_THAT(game.run(60).log, ElementsAre("1: quieto", "2: saltar", "24: caer", "46: quieto"));
  EXPECT_NEAR(game.player().position.y, 0, 1e-3F);
}

TEST(Characters, ACeilingEndsAJump) {
  Played game("", on_floor(piece("caja", "0, 2.6, 0", "4, 1, 4")));
  EXPECT_TRUE(game.run(1, {.jump = true}).run(17).player().grounded);
}

TEST(Characters, AWallDoesNotShortenAJump) {
  Played game("", on_floor(piece("caja", "0, 3, 0.95", "4, 6, 1")));
  EXPECT_NEAR(game.run(5, forwards).run(1, {{0, 1}, true}).run(21, forwards).player().position.y, 1.35, 0.02);
}

TEST(Characters, ClimbAndDescendARampWithoutLeavingIt) {
  Played game(
      "mundo.cadaCuadro(() => jugador.enSuelo || console.log(jugador.posicion))",
      on_floor(
          piece("rampa", "0, 1.5, 4", "4, 3, 4") +
          R"(, { "id": "alto", "forma": "caja", "posicion": [0, 1.5, 11], "tamano": [4, 3, 10], "material": "gris" })"));
  const vec3 halfway = game.run(55, forwards).player().position;
  EXPECT_GT(halfway.y, 0.5);
  EXPECT_THAT(game.run(60).player().position, IsNear(halfway, 1e-3F));
  EXPECT_NEAR(game.run(90, forwards).player().position.y, 3, 0.01);
  EXPECT_NEAR(game.run(150, {{0, -1}}).player().position.y, 0, 0.01);
  EXPECT_THAT(game.log, IsEmpty());
}

TEST(Characters, CannotClimbASteepRamp) {
  EXPECT_LT(Played("", on_floor(piece("rampa", "0, 2, 3", "4, 4, 2"))).run(120, forwards).player().position.y, 0.2);
}

TEST(Characters, ClimbOnlySmallSteps) {
  for (const auto& [height, climbs] : {std::pair(0.1, true), {0.25, true}, {0.4, true}, {0.6, false}, {1.0, false}}) {
    Played game("", on_floor(piece("caja", fmt::format("0, {}, 12", height / 2), fmt::format("4, {}, 20", height))));
    EXPECT_NEAR(game.run(90, forwards).player().position.y, climbs ? height : 0, 0.01) << height;
  }
}

TEST(Characters, WalkAcrossTerrainAndJumpOntoACube) {
  Played game("", R"({ "piezas": [], "terreno": { "bloques": [
      { "desde": [-1, -1, -1], "hasta": [0, -1, 1], "color": "verde" }, { "desde": [-1, -1, 2], "hasta": [0, -1, 5], "color": "rojo" },
      { "desde": [-1, 0, 6], "hasta": [0, 0, 20], "color": "gris" } ] } })");
  EXPECT_THAT(game.run(48, forwards).player().position, IsNear(vec3(0, 0, 4), 0.01F));
  EXPECT_THAT(game.run(60, forwards).player().position, IsNear(vec3(0, 0, 5.58F), 0.01F));
  EXPECT_NEAR(game.run(1, {{0, 1}, true}).run(60, forwards).player().position.y, 1, 0.01);
}

TEST(Characters, RideAPlatformInAnyDirection) {
  for (const char* end : {"12, 9.5, 0", "0, 21.5, 0", "0, 1.5, 0", "-6, 15.5, 6"}) {
    Played game("mundo.cadaCuadro(() => jugador.enSuelo || console.log(jugador.posicion))",
                on_floor(piece("caja", "0, 9.5, 0", "2, 1, 2",
                               fmt::format(R"("movimiento": {{ "hasta": [{}], "duracion": 2 }})", end)),
                         R"("avatar": { "posicion": [0, 10, 0] })"));
    for (int i = 0; i < 10; ++i) {
      game.run(37);
      EXPECT_THAT(game.player().position - game.piece("p").position, IsNear(vec3(0, 0.5F, 0), 0.01F)) << end;
    }
    EXPECT_THAT(game.log, IsEmpty()) << end;
  }
}

TEST(Characters, LandOnThePlatformThatTheyJumpFrom) {
  Played game(
      "", on_floor(piece("caja", "0, 9.5, 0", "2, 1, 2", R"("movimiento": { "hasta": [30, 9.5, 0], "duracion": 5 })"),
                   R"("avatar": { "posicion": [0, 10, 0] })"));
  game.run(10).run(1, {.jump = true}).run(80);
  EXPECT_THAT(game.player().position - game.piece("p").position, IsNear(vec3(0, 0.5F, 0), 0.02F));
}

TEST(Characters, RideATurntableAndAPieceThatAScriptMoves) {
  const char* start = R"("avatar": { "posicion": [2, 1, 0] })";
  Played turning("",
                 on_floor(piece("cilindro", "0, 0.5, 0", "6, 1, 6", R"("movimiento": { "giro": [0, 90, 0] })"), start));
  EXPECT_THAT(turning.run(60).player().position, IsNear(vec3(0, 1, -2), 0.02F));
  Played moved("mundo.cadaCuadro(() => { mundo.pieza('p').posicion = [0, 0.5, mundo.tiempo * 4]; })",
               on_floor(piece("caja", "0, 0.5, 0", "6, 1, 2"), start));
  EXPECT_THAT(moved.run(60).player().position, IsNear(vec3(2, 1, 4), 0.02F));
}

TEST(Characters, AreShovedByAMovingWall) {
  Played game("",
              on_floor(piece("caja", "0, 1, -2", "4, 2, 1", R"("movimiento": { "hasta": [0, 1, 6], "duracion": 2 })")));
  EXPECT_NEAR(game.run(120).player().position.z, 6.9, 0.1);
}

TEST(Characters, PushLightBodiesButNotHeavyOnes) {
  Played light("", on_floor(piece("caja", "0, 0.5, 2", "1, 1, 1", R"("fisica": true)")));
  EXPECT_GT(light.run(120, forwards).piece("p").position.z, 6);
  Played heavy("", on_floor(piece("caja", "0, 1.5, 3", "3, 3, 3", R"("fisica": true)")));
  EXPECT_NEAR(heavy.run(120, forwards).piece("p").position.z, 3, 0.05);
}

TEST(Characters, ActorsWalkToAPointAndBlockOneAnother) {
  Played game(
      "mundo.actor('a').caminarHacia([3, 9, 4]); mundo.actor('b').caminarHacia([0, 0, 5]);",
      on_floor("", R"("actores": [ { "id": "a", "posicion": [3, 0, 0] }, { "id": "b", "posicion": [0, 0, -3] } ])"));
  EXPECT_EQ(game.run(10).world().actor("a")->gait, Gait::walk);
  EXPECT_THAT(game.run(110).world().actor("a")->position, IsNear(vec3(3, 0, 4), 0.01F));
  EXPECT_EQ(game.world().actor("a")->gait, Gait::idle);
  EXPECT_NEAR(game.world().actor("b")->position.z, -0.82, 0.03);
}

TEST(Characters, AreThrownAndPlacedByScripts) {
  Played game("jugador.velocidad = [3, 10, 0]; mundo.despues(2, () => { jugador.posicion = [7, 5, 7]; });");
  EXPECT_THAT(game.run(30).player().position, IsNear(vec3(1.5F, 2.42F, 0), 0.02F));
  EXPECT_THAT(game.run(89).player().position, IsNear(vec3(3, 0, 0), 0.2F));
  EXPECT_THAT(game.run(100).player().position, IsNear(vec3(7, 0, 7), 1e-3F));
}

TEST(Characters, ThePlayerStartsAgainAfterALongFall) {
  Played game("", R"({ "piezas": [] })");
  EXPECT_LT(game.run(1100).player().position.y, -900);
  EXPECT_GT(game.run(100).player().position.y, -10);
}

TEST(Characters, WearTheClosestClip) {
  const auto clips_of = [](const std::string& model) {
    Played game("jugador.apariencia = { modelo: '" + model + "' }");
    std::vector<int> clips;
    for (const auto& [ticks, input] : {std::pair(1, world::Input{}), {1, forwards}, {1, {.jump = true}}, {30, {}}}) {
      clips.push_back(game.run(ticks, input).player().clips.current.clip);
    }
    return clips;
  };
  EXPECT_THAT(clips_of("robot"), ElementsAre(0, 1, 1, 0));
  EXPECT_THAT(clips_of("saltarin"), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(clips_of("cubo"), ElementsAre(-1, -1, -1, -1));
}

}  // namespace
}  // namespace gg::script
