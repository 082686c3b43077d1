#include <fmt/format.h>

#include "fixture.hpp"

namespace gg::script {
namespace {

/// The height at which a small ball, dropped at a point, first touches a piece; 0 where it reaches the floor.
float surface_of(std::string_view definition, float x, float z) {
  Played game(fmt::format(R"(
      mundo.crearPieza({{ posicion: [20, 1, 20], material: 'rojo', {} }});
      const probe = mundo.crearPieza({{ id: 'probe', forma: 'esfera', posicion: [20 + {}, 5, 20 + {}],
                                       tamano: [0.02, 0.02, 0.02], material: 'azul', solida: false }});
      const stop = mundo.cadaCuadro(() => {{ const p = probe.posicion; p[1] -= 0.01; probe.posicion = p; }});
      probe.alTocar(stop);)",
                          definition, x, z));
  return game.run(520).piece("probe").position.y - 0.05F;
}

TEST(Pieces, CollideAsTheirShapeStretchedToTheirBox) {
  const struct {
    const char* definition;
    float x, z, height;
  } cases[] = {
      {"forma: 'caja', tamano: [4, 2, 6]", 1.9F, 2.9F, 2},
      {"forma: 'caja', tamano: [4, 2, 6], rotacion: [0, 90, 0]", 1.9F, 2.9F, 0},
      {"forma: 'lamina', tamano: [4, 2, 0]", 1, 0, 2},
      {"forma: 'esfera', tamano: [2, 2, 2]", 0.6F, 0, 1.8F},
      {"forma: 'esfera', tamano: [10, 2, 4]", 3, 0, 1.8F},
      {"forma: 'esfera', tamano: [10, 2, 4]", 0, 2.2F, 0},
      {"forma: 'cilindro', tamano: [4, 2, 4]", 1.3F, 1.3F, 2},
      {"forma: 'cilindro', tamano: [4, 2, 4]", 1.6F, 1.6F, 0},
      {"forma: 'cilindro', tamano: [8, 2, 2]", 3.8F, 0, 2},
      {"forma: 'cilindro', tamano: [8, 2, 2]", 3.5F, 0.8F, 0},
      {"forma: 'rampa', tamano: [2, 2, 8]", 0, 2, 1.5F},
      {"forma: 'modelo', modelo: 'cubo', tamano: [4, 2, 6]", 1.9F, 2.9F, 2},
      {"forma: 'modelo', modelo: 'robot', tamano: [0.2, 2, 1]", 0.3F, 0, 1.9F},
      {"forma: 'modelo', modelo: 'robot', tamano: [6, 2, 6]", 1.2F, 0, 0},
      {"forma: 'modelo', modelo: 'cuna', tamano: [8, 2, 2]", -2, 0, 0.5F},
      {"forma: 'modelo', modelo: 'hoja', tamano: [4, 0, 4]", 1.5F, 1.5F, 1},
      {"forma: 'modelo', modelo: 'humo', tamano: [4, 2, 4]", 0, 0, 0},
  };
  for (const auto& [definition, x, z, height] : cases)
    EXPECT_NEAR(surface_of(definition, x, z), height, 0.04) << definition;
}

TEST(Pieces, FallAndComeToRest) {
  for (const char* shape : {"'caja'", "'esfera'", "'cilindro'", "'rampa'", "'modelo', modelo: 'cubo'",
                            "'modelo', modelo: 'robot'", "'modelo', modelo: 'cuna'"}) {
    Played game(
        fmt::format("mundo.crearPieza({{ id: 'p', forma: {}, posicion: [5, 3, 0], tamano: [2, 1, 2], "
                    "material: 'rojo', fisica: true }})",
                    shape));
    EXPECT_THAT(game.run(900).piece("p").position, IsNear(vec3(5, 0.5F, 0), 0.1F)) << shape;
    EXPECT_EQ(game.piece("p").velocity, vec3(0)) << shape;
  }
}

TEST(Pieces, LandStraightBelowWhereTheyWereDropped) {
  for (const char* shape : {"caja", "cilindro"}) {
    for (const int height : {3, 7, 10}) {
      Played game(fmt::format(R"(mundo.crearPieza({{ id: 'p', forma: '{}', posicion: [5, {}, 0], tamano: [1, 2, 1],
                                                    material: 'rojo', fisica: true }});)",
                              shape, height));
      EXPECT_THAT(game.run(180).piece("p").position, IsNear(vec3(5, 1, 0), 0.015F)) << shape << " from " << height;
    }
  }
}

TEST(Pieces, AStackOfSixStandsAndSleepsOnAnyFloor) {
  for (const int side : {3, 200, 20'000}) {
    Played game(fmt::format(R"(mundo.pieza('suelo').tamano = [{0}, 1, {0}];
        jugador.posicion = [0, 0, -1.2];
        for (let i = 0; i < 6; i++) {{
          mundo.crearModelo('cubo', {{ id: 'p' + i, posicion: [i % 2 / 10, 0.5 + i * 1.01, 0], fisica: true }});
        }})",
                            side));
    EXPECT_THAT(game.run(600).piece("p5").position, IsNear(vec3(0.1F, 5.5F, 0), 0.1F)) << side;
    EXPECT_EQ(game.piece("p5").velocity, vec3(0)) << side;
  }
}

TEST(Pieces, AFlatModelFallsFlat) {
  Played game("mundo.crearModelo('hoja', { id: 'p', posicion: [5, 3, 0], fisica: true })");
  EXPECT_THAT(game.run(120).piece("p").position, IsNear(vec3(5, 0, 0), 0.03F));
}

TEST(Pieces, WhatIsNotSolidBlocksNothing) {
  Played game(R"(mundo.crearModelo('cubo', { posicion: [0, 0.5, 2], solida: false }).alTocar((o) => console.log(o.id));
                 mundo.crearModelo('humo', { posicion: [0, 0.5, 4] }).alTocar((o) => console.log('humo'));)");
  EXPECT_THAT(game.run(72, forwards).player().position, IsNear(vec3(0, 0, 6), 1e-3F));
  EXPECT_THAT(game.log, ElementsAre("13: jugador"));
}

TEST(Pieces, AFastBodyDoesNotSkipAThinWall) {
  Played game(R"(mundo.crearModelo('cubo', { posicion: [10, 2, 0], tamano: [0.1, 4, 4] });
                 mundo.crearModelo('cubo', { id: 'p', posicion: [2, 2, 0], escala: 0.2, fisica: true }).velocidad = [1e6, 0, 0];)");
  EXPECT_LT(game.run(10).piece("p").position.x, 10);
}

TEST(Pieces, ASleepingBodyFallsWhenItsSupportGoes) {
  for (const char* change : {"destruir()", "solida = false", "posicion = [9, 1, 9]", "tamano = [0.01, 0.01, 0.01]"}) {
    Played game(fmt::format(R"(const table = mundo.crearModelo('cubo', {{ posicion: [5, 2, 0] }});
                               mundo.crearModelo('cubo', {{ id: 'p', posicion: [5.3, 3, 0], fisica: true }});
                               mundo.despues(2, () => {{ table.{}; }});)",
                            change));
    EXPECT_NEAR(game.run(110).piece("p").position.y, 3, 0.02) << change;
    EXPECT_LT(game.run(100).piece("p").position.y, 1) << change;
  }
}

TEST(Pieces, MotionsFollowTheClockAndCarryBodies) {
  Played game(
      R"(mundo.crearModelo('cubo', { id: 'a', posicion: [5, 2, 0], movimiento: { hasta: [7, 2, 0], duracion: 2 } });
                 mundo.crearModelo('cubo', { id: 'b', posicion: [0, 9, 0], rotacion: [0, 10, 0], movimiento: { giro: [0, 100, 0] } });
                 mundo.crearModelo('cubo', { id: 'c', posicion: [5, 2.75, 0], escala: 0.5, fisica: true });)");
  EXPECT_EQ(game.run(120).piece("a").position, vec3(7, 2, 0));
  EXPECT_THAT(game.piece("c").position, IsNear(vec3(7, 2.75F, 0), 0.1F));
  EXPECT_EQ(game.run(60).piece("a").position, vec3(6, 2, 0));
  EXPECT_EQ(game.run(60).piece("b").rotation, vec3(0, 50, 0));
}

TEST(Touches, BeginAndEndOnceForSolidPiecesToo) {
  Played game(R"(const wall = mundo.crearModelo('cubo', { posicion: [0, 1, 2], escala: 2 });
                 wall.alTocar((other) => console.log('on', other === jugador));
                 wall.alDejarDeTocar((other) => console.log('off', other.id));)");
  EXPECT_THAT(game.run(60, forwards).run(60).run(9, {{0, -1}}).log, ElementsAre("7: on true", "121: off jugador"));
}

TEST(Touches, LastWhileABodySleepsAndEndWhenItIsDestroyed) {
  Played game(R"(const box = mundo.crearModelo('cubo', { id: 'p', posicion: [5, 1, 0], fisica: true });
                 const floor = mundo.pieza('suelo');
                 box.alTocar((other) => console.log('box on', other.id));
                 floor.alTocar((other) => console.log('floor on', other.id));
                 floor.alDejarDeTocar((other) => console.log('floor off', other.id, other.destruida));
                 mundo.despues(3, () => box.destruir());)");
  EXPECT_THAT(game.run(200).log,
              ElementsAre("1: floor on jugador", "13: floor on p", "13: box on suelo", "180: floor off p true"));
}

TEST(Touches, NeedOneSideToHaveTravelled) {
  Played game(
      R"(const coin = mundo.crearModelo('cubo', { posicion: [5, 0.2, 0], solida: false, movimiento: { giro: [0, 90, 0] } });
                 const shot = mundo.crearModelo('cubo', { id: 'shot', posicion: [9, 9, 9], solida: false });
                 coin.alTocar((other) => console.log(other.id));
                 mundo.despues(1, () => { shot.posicion = coin.posicion; });)");
  EXPECT_THAT(game.run(90).log, ElementsAre("60: shot"));
}

TEST(Touches, SurviveCallbacksThatDestroyBothSides) {
  Played game(R"(const actor = mundo.crearActor({ id: 'a', posicion: [5, 0, 0] });
                 for (const id of ['p', 'q']) {
                   const trap = mundo.crearModelo('cubo', { id, posicion: [5, 1, 0], solida: false });
                   trap.alTocar((other) => { console.log(id, other.id); other.destruir(); trap.destruir(); });
                   trap.alTocar(() => console.log('too late'));
                 })");
  EXPECT_THAT(game.run(5).log, ElementsAre("1: p a", "1: q a"));
  EXPECT_EQ(game.world().characters().size(), 1);
}

TEST(Pieces, TooManyOverlapsEndTheMatch) {
  const std::string ball =
      "mundo.crearPieza({ forma: 'esfera', posicion: [5, 5, 5], tamano: [1, 1, 1], material: 'rojo', fisica: true })";
  for (const std::string& crowd : {"600; i++) " + ball, "19000; i++) " + ball,
                                   std::string("1000; i++) mundo.crearActor({ posicion: [5, 0, 5] })")}) {
    EXPECT_THAT(Played("for (let i = 0; i < " + crowd).failure(), HasSubstr("GB883")) << crowd;
  }
}

TEST(Pieces, StayFiniteAtTheExtremesThatScriptsMayUse) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Played game(R"(
        const pick = (...list) => list[Math.floor(Math.random() * list.length)];
        const three = (...list) => [pick(...list), pick(...list), pick(...list)];
        const place = () => three(0, 0, 1, 3, -1e6, 1e6), size = () => three(1e-30, 0.01, 1, 1, 50, 1e6);
        mundo.cadaCuadro(() => {
          const shape = pick({ forma: pick('caja', 'esfera', 'cilindro', 'rampa') }, { forma: 'modelo', modelo: pick('robot', 'cuna', 'hoja') });
          const p = mundo.piezas().length < 12 ? mundo.crearPieza({ ...shape, posicion: place(), tamano: size(), material: 'rojo' })
                                               : pick(...mundo.piezas());
          p.alTocar(() => {});
          pick(() => { p.movimiento = null; p.fisica = true; p.velocidad = place(); }, () => { p.tamano = size(); },
               () => { p.fisica = false; p.movimiento = pick({ giro: place() }, { hasta: place(), duracion: pick(1e-30, 1) }); },
               () => { p.rotacion = place(); }, () => p.destruir(), () => { jugador.velocidad = place(); },
               () => { jugador.posicion = place(); })();
        });)",
                on_floor(), {}, seed);
    game.run(150, forwards);
    for (const world::Piece& piece : game.world().pieces()) {
      EXPECT_TRUE(std::isfinite(glm::length(piece.position + piece.rotation + piece.velocity))) << seed;
    }
    EXPECT_TRUE(std::isfinite(glm::length(game.player().position + game.player().velocity))) << seed;
  }
}

}  // namespace
}  // namespace gg::script
