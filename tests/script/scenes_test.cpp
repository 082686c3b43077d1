// Changing scenes, starting again, rays, and kit pieces.
#include "fixture.hpp"
#include "greengames/gltf/write.hpp"
#include "support/models.hpp"

namespace gg::script {
namespace {

const Texts with_cellar{manifest_with(R"("escenas": ["sotano"])"),
                        {"escenas/sotano.json",
                         on_floor(R"({ "id": "barril", "forma": "modelo", "modelo": "cubo", "origen": [5, 0.5, 5] })",
                                  R"("cielo": "negro", "avatar": { "posicion": [7, 0, 7] })")}};

TEST(Scenes, LoadingOneReplacesTheWorldAndKeepsTheScript) {
  Played game(R"(let n = 0;
      const viejo = mundo.crearModelo('cubo', { id: 'viejo', posicion: [9, 1, 0] });
      const actor = mundo.crearActor({ posicion: [3, 0, 0] }); mundo.crearLuz({}); interfaz.texto('t', 'x');
      mundo.despues(0.5, () => { mundo.cargarEscena('sotano'); console.log(mundo.escena); });
      mundo.cadaCuadro(() => n++);
      mundo.alCargarEscena((id) => console.log(id, mundo.escena, viejo.destruida, actor.destruida, jugador.destruida, mundo.piezas().map((p) => p.id)));
      mundo.despues(1, () => console.log(n >= 59));)",
              on_floor(), with_cellar);
  EXPECT_THAT(game.run(60).log,
              ElementsAre("30: principal", R"(30: sotano sotano true true false ["suelo","barril"])", "60: true"));
  EXPECT_THAT(game.player().position, IsNear(vec3(7, 0, 7), 0.03F));
  EXPECT_EQ(game.world().characters().size(), 1U);
  EXPECT_EQ(game.shown().sky, game::parse_color("negro"));
  EXPECT_THAT(game.shown().lights, IsEmpty());
  EXPECT_THAT(game.shown().hud, testing::SizeIs(1));
}

TEST(Scenes, RestartingRunsTheScriptAnew) {
  Played game(R"(globalThis.veces = (globalThis.veces ?? 0) + 1; console.log(mundo.escena, veces, jugador.propia);
      jugador.propia = 1; interfaz.texto('t' + mundo.cuadro, 'x');
      mundo.despues(0.5, () => mundo.cargarEscena('sotano')); mundo.despues(1, () => mundo.reiniciar());)",
              on_floor(), with_cellar);
  EXPECT_THAT(game.run(70).log, ElementsAre("0: principal 1 undefined", "60: principal 1 undefined"));
  EXPECT_THAT(game.player().position, IsNear(vec3(0), 0.03F));
  EXPECT_THAT(game.shown().hud, testing::SizeIs(1));
}

TEST(Scenes, AWrongOrMissingOneIsNamed) {
  expect_mistakes("", {{"mundo.cargarEscena('torre')", "principal, sotano"}}, with_cellar);
  EXPECT_THAT(problems_of(on_floor(), {manifest_with(R"("escenas": ["torre"])")}), HasSubstr("escenas/torre.json"));
  EXPECT_THAT(
      problems_of(on_floor(), {manifest_with(R"("escenas": ["torre"])"), {"escenas/torre.json", "{\n\"piezas\": 3 }"}}),
      HasSubstr("escenas/torre.json:2:"));
}

TEST(Scenes, GravityCanChange) {
  Played game(R"(const p = mundo.crearModelo('cubo', { id: 'p', posicion: [5, 0.5, 0], fisica: true });
                 mundo.despues(3, () => mundo.ajustar({ gravedad: -2 }));)");
  EXPECT_LT(game.run(180).piece("p").position.y, 0.6F);
  EXPECT_NEAR(game.run(60).piece("p").position.y, 1.5F, 0.2F) << "a sleeping body wakes";
}

TEST(Rays, MeetTheFirstSolidThing) {
  Played game(
      R"(
      const show = (hit) => console.log(hit && [hit.objeto?.id ?? null, ...[...hit.punto, ...hit.normal, hit.distancia].map((v) => +v.toFixed(1))]);
      mundo.crearModelo('cubo', { posicion: [0, 1, 2], solida: false });
      const muro = mundo.crearModelo('cubo', { id: 'muro', posicion: [0, 1, 5] });
      show(mundo.rayo([0, 1, 0], [0, 0, 9], 20));
      show(mundo.rayo([0, 1, 0], [0, 0, 1], 4));
      show(mundo.rayo([0, 1, 9], [0, 0, -1], 20, { ignorar: [muro] }));
      show(mundo.rayo([10.5, 9, 0.5], [0, -1, 0], 20));
      muro.posicion = [0, 1, 7];
      show(mundo.rayo([0, 1, 0], [0, 0, 1], 20));)",
      on_floor("", R"("terreno": { "bloques": [{ "desde": [10, 0, 0], "hasta": [10, 1, 0], "color": "verde" }] })"));
  EXPECT_THAT(game.log,
              ElementsAre(R"(0: ["muro",0,1,4.5,0,0,-1,4.5])", "0: null", HasSubstr(R"(["jugador",0,1,0.4,0,0,1,8.6])"),
                          "0: [null,10.5,2,0.5,0,1,0,7]", R"(0: ["muro",0,1,6.5,0,0,-1,6.5])"));
  expect_mistakes("", {{"mundo.rayo([0, 0, 0], [0, 0, 0], 1)", "direction"}});
}

TEST(KitPieces, AreWhereTheirOriginIsPut) {
  Model corner = test::model_of(test::box_primitive({4, 3, 1}));
  corner.nodes[0].local.translation = {2, 1.5F, 0.5F};
  const Texts kit{{"modelos/muro.glb", std::string(as_text(gltf::write(corner).bytes))}};
  Played game(
      "mundo.crearModelo('muro', { id: 'b', origen: [8, 0, 4], escala: 2 });",
      on_floor(R"({ "id": "a", "forma": "modelo", "modelo": "muro", "origen": [8, 0, 4], "rotacion": [0, 90, 0] })"),
      kit);
  EXPECT_THAT(game.piece("a").position, IsNear(vec3(8.5F, 1.5F, 2), 1e-5F));
  EXPECT_EQ(game.piece("a").size, vec3(4, 3, 1));
  EXPECT_EQ(std::pair(game.piece("b").position, game.piece("b").size), std::pair(vec3(12, 3, 5), vec3(8, 6, 2)));
  EXPECT_THAT(
      problems_of(on_floor(R"({ "forma": "modelo", "modelo": "cubo", "origen": [0, 0, 0], "posicion": [0, 0, 0] })")),
      testing::AllOf(HasSubstr("origen"), HasSubstr("posicion")));
}

}  // namespace
}  // namespace gg::script
