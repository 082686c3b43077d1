// Floors are smooth, solids are solid, and triggers miss nothing.
#include <fmt/format.h>

#include <random>
#include <set>

#include "fixture.hpp"

namespace gg::script {
namespace {

constexpr const char* far_player = R"({ "avatar": { "posicion": [0, 0, -900] }, "piezas": [] })";

TEST(Solidity, BodiesCrossATiledFloorAsTheyDoASlab) {
  for (const char* shape : {"caja", "esfera", "cilindro"}) {
    const auto slide = [&](int tiles) {
      Played game(fmt::format(R"(const n = {}, lado = 40 / n;
          for (let i = 0; i < n; i++) for (const z of n > 1 ? [-1, 1] : [0]) {{
            mundo.crearPieza({{ forma: 'caja', posicion: [(i + 0.5) * lado, -0.5, z], tamano: [lado, 1, n > 1 ? 2 : 4], material: 'gris' }});
          }}
          const p = mundo.crearPieza({{ id: 'p', forma: '{}', posicion: [1, 0.4, 0.1], tamano: [0.8, 0.8, 0.8], material: 'rojo', fisica: true }});
          mundo.cadaCuadro(() => {{ if (mundo.cuadro > 20) p.velocidad = [8, p.velocidad[1], p.velocidad[2]]; }});)",
                              tiles, shape),
                  far_player);
      float highest = 0;
      for (int tick = 0; tick < 200; ++tick) highest = std::max(highest, game.run(1).piece("p").position.y);
      return vec3(game.piece("p").position.x, highest, 0);
    };
    EXPECT_THAT(slide(40), IsNear(slide(1), 0.03F)) << shape;
  }
}

TEST(Solidity, NothingPushesThePlayerThroughAWallOrTheFloor) {
  const std::string wall =
      R"({ "id": "muro", "forma": "caja", "posicion": [2, 5, 0], "tamano": [0.3, 10, 30], "material": "gris" },)";
  for (const char* press :
       {R"("posicion": [-3, 1, 0], "tamano": [2, 2, 4], "movimiento": { "hasta": [0.8, 1, 0], "duracion": 1 })",
        R"("posicion": [0, 4, 0], "tamano": [3, 1, 3], "movimiento": { "hasta": [0, 0.5, 0], "duracion": 1 })"}) {
    Played game(
        "", on_floor(fmt::format(R"({} {{ "id": "prensa", "forma": "caja", "material": "rojo", {} }})", wall, press)));
    for (int tick = 0; tick < 300; ++tick) {
      const vec3 feet = game.run(1).player().position;
      ASSERT_TRUE(feet.x < 2 && feet.y > -0.1F) << press << ", tick " << tick << ": " << feet.x << ", " << feet.y;
    }
  }
}

TEST(Solidity, ABodyOnThePlayersHeadDoesNotHoldThem) {
  for (const float side : {0.5F, 1.F, 2.5F}) {
    Played game(fmt::format("mundo.crearModelo('cubo', {{ posicion: [0, 4, 0], escala: {}, fisica: true }});", side));
    EXPECT_GT(game.run(90).run(60, forwards).player().position.z, 3) << side;
  }
}

TEST(Solidity, ActorsMadeAtOnePointAreNotLeftOnOneAxis) {
  Played game("for (let i = 0; i < 12; i++) mundo.crearActor({ posicion: [5, 0, 0] });");
  std::set<std::pair<float, float>> places;
  for (const world::Character& who : game.run(30).world().characters()) places.emplace(who.position.x, who.position.z);
  EXPECT_EQ(places.size(), 13U);
}

TEST(Solidity, AnyFastBodyOrCharacterTouchesAThinTriggerOnce) {
  std::mt19937 random(3);
  for (int round = 0; round < 20; ++round) {
    const auto speed = 20 + random() % 300, start = 3 + random() % 5;
    const char* runner = round % 2 == 0 ? "mundo.crearPieza({ forma: 'esfera', posicion: [0, 0, 0], tamano: [0.2, 0.2, "
                                          "0.2], material: 'rojo', fisica: true })"
                                        : "mundo.crearActor({ posicion: [0, 0, 0] })";
    Played game(fmt::format(R"(mundo.ajustar({{ gravedad: 0 }});
        const meta = mundo.crearPieza({{ forma: 'caja', posicion: [0, 0, 0], tamano: [9, 9, 0.02], material: 'rojo', solida: false }});
        meta.alTocar(() => console.log('in')); meta.alDejarDeTocar(() => console.log('out'));
        const p = {}; p.posicion = [0, 0, -{}]; p.velocidad = [0, 0, {}];)",
                            runner, start, speed),
                far_player);
    EXPECT_THAT(game.run(60).log, ElementsAre(testing::EndsWith("in"), testing::EndsWith("out")))
        << speed << ", " << runner;
  }
}

TEST(HealthyScripts, MaySpinAPieceForEver) {
  Played game(
      "const p = mundo.crearModelo('cubo', { id: 'p', posicion: [5, 1, 0] }); p.rotacion = [0, 3.6e9 + 90, 0];");
  EXPECT_THAT(game.run(1).piece("p").orientation * vec3(0, 0, 1), IsNear(vec3(1, 0, 0), 1e-5F));
}

TEST(HealthyScripts, MayMakeGarbageInCyclesAndOfEverySize) {
  Played game(R"(let kept = [];
      mundo.cadaCuadro(() => {
        const ring = { data: new Uint8Array(1e6 + mundo.cuadro * 4096) }; ring.self = ring;
        kept = [...kept.slice(-8), 'x'.repeat(1000 * mundo.cuadro).split('', 3000)];
      });)");
  EXPECT_EQ(game.run(300).world().tick(), 300);
}

}  // namespace
}  // namespace gg::script
