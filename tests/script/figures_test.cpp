// What a script does with characters' clips and abilities, and with the look of whatever has a model.
#include "fixture.hpp"

namespace gg::script {
namespace {

const std::string as_hero = "jugador.apariencia = { modelo: 'heroe' }; jugador.alTerminarClip(console.log);";

/// The name of the clip that moves the player's whole body.
std::string body_clip(const Played& game) {
  return game.player().asset->clip_names().at(game.player().clips.current.clip);
}

TEST(CharacterClips, OneOverridesTheAutomaticOnesUntilItEnds) {
  Played game(as_hero + "console.log(jugador.clips); jugador.reproducir('golpe', { repetir: false });");
  EXPECT_EQ(body_clip(game.run(29, forwards)), "golpe");
  EXPECT_EQ(game.player().animation, "golpe");
  EXPECT_EQ(body_clip(game.run(2, forwards)), "caminar");
  EXPECT_EQ(game.player().animation, "");
  EXPECT_THAT(game.log, ElementsAre(R"(0: ["quieto","caminar","golpe","morir"])", "30: golpe"));
}

TEST(CharacterClips, AHeldOneStaysUntilItIsStopped) {
  Played game(as_hero +
              "jugador.reproducir('morir', { mantener: true }); mundo.despues(3, () => jugador.pararAnimacion());");
  EXPECT_EQ(body_clip(game.run(170)), "morir");
  EXPECT_THAT(game.log, ElementsAre("60: morir"));
  EXPECT_EQ(body_clip(game.run(20)), "quieto");
}

TEST(CharacterClips, OneFromABoneLeavesTheRestWalking) {
  Played game(as_hero + "jugador.reproducir('golpe', { hueso: 'brazo', repetir: false });");
  EXPECT_EQ(body_clip(game.run(20, forwards)), "caminar");
  EXPECT_EQ(game.player().layer_bone, "brazo");
  EXPECT_EQ(game.player().layer.current.clip, 2);
  EXPECT_THAT(game.run(20).log, ElementsAre("30: golpe"));
  EXPECT_EQ(game.player().layer.current.clip, -1);
}

TEST(CharacterClips, AssigningANameLoopsItOnAnActor) {
  Played game(R"(const a = mundo.crearActor({ posicion: [3, 0, 0], apariencia: { modelo: 'heroe' } });
      a.animacion = 'golpe'; a.alTerminarClip(console.log);
      mundo.despues(2, () => { console.log(a.animacion); a.animacion = null; console.log(a.animacion); });)");
  EXPECT_THAT(game.run(130).log, ElementsAre("120: golpe", "120: null"));
}

TEST(Abilities, SpeedAndJumpAreInUnits) {
  Played game("jugador.ajustar({ rapidez: 2, salto: 3, visible: false });");
  EXPECT_NEAR(game.run(60, forwards).player().position.z, 2, 0.1F);
  EXPECT_FALSE(game.player().abilities.visible);
  float highest = 0;
  game.run(1, {.jump = true});
  for (int tick = 0; tick < 120; ++tick) highest = std::max(highest, game.run(1).player().position.y);
  EXPECT_NEAR(highest, 3, 0.1F);
  EXPECT_LT(Played("jugador.ajustar({ salto: 0 });").run(5).run(10, {.jump = true}).player().position.y, 0.03F);
}

TEST(Abilities, ItFacesWhereItIsToldOrWalks) {
  Played game("jugador.mirarHacia([-4, 9, 0]); console.log(jugador.frente.map(Math.round));");
  EXPECT_THAT(game.run(30).log, ElementsAre("0: [-1,0,0]"));
  EXPECT_THAT(game.player().front(), IsNear(vec3(-1, 0, 0), 1e-5F));
  EXPECT_THAT(game.run(30, forwards).player().front(), IsNear(vec3(0, 0, 1), 1e-5F));
}

TEST(Abilities, CharactersReportTouches) {
  Played game(R"(const a = mundo.crearActor({ id: 'a', posicion: [0, 0, 3] });
      a.alTocar((otro) => otro === jugador && console.log('met'));
      jugador.alDejarDeTocar((otro) => otro === a && console.log('left'));)");
  EXPECT_THAT(game.run(28, forwards).run(10, forwards).run(40, {{0, -1}}).log,
              ElementsAre(testing::EndsWith("met"), testing::EndsWith("left")));
}

TEST(Dressings, AttachmentsPartsAndTintsAreKeptUntilUndone) {
  Played game(as_hero + R"(
      const espada = jugador.acoplar('cubo', 'mano', { posicion: [0, 1, 0], rotacion: [0, 90, 0], escala: 2 });
      jugador.mostrarParte('capa', false); jugador.tenir('rojo'); jugador.apariencia = { modelo: 'heroe', escala: 1.5 };
      mundo.despues(1, () => { espada.quitar(); espada.quitar(); jugador.mostrarParte('capa', true); jugador.tenir(null); });)");
  const world::Dressing* dressing = game.run(1).shown().dressing(world::player_handle);
  ASSERT_THAT(dressing, testing::NotNull());
  ASSERT_EQ(dressing->attachments.size(), 1U);
  EXPECT_EQ(dressing->attachments[0].bone, "mano");
  EXPECT_EQ(dressing->attachments[0].local.scale, vec3(2));
  EXPECT_THAT(dressing->attachments[0].local.rotation * vec3(0, 0, 1), IsNear(vec3(1, 0, 0), 1e-5F));
  EXPECT_THAT(dressing->hidden_parts, ElementsAre("capa"));
  EXPECT_EQ(dressing->tint, game::parse_color("rojo"));
  EXPECT_EQ(game.player().appearance.scale, 1.5F);
  dressing = game.run(60).shown().dressing(world::player_handle);
  EXPECT_TRUE(dressing == nullptr ||
              (dressing->attachments.empty() && dressing->hidden_parts.empty() && !dressing->tint));
}

TEST(Dressings, GoWithTheirPiece) {
  Played game(R"(mundo.cadaCuadro(() => {
      const p = mundo.crearModelo('heroe');
      for (let i = 0; i < 16; i++) p.acoplar('cubo', null);
      interfaz.texto(p.id, 'x', { sobre: p }); mundo.crearLuz({ sobre: p }); p.destruir(); });)");
  game.run(300);
  EXPECT_THAT(game.shown().dressings, IsEmpty());
  EXPECT_THAT(game.shown().hud, IsEmpty());
  EXPECT_THAT(game.shown().lights, IsEmpty());
}

TEST(Figures, MistakesNameWhatExists) {
  expect_mistakes(
      as_hero,
      {{"jugador.reproducir('bailar')", "quieto, caminar, golpe, morir"},
       {"jugador.reproducir('golpe', { hueso: 'cola' })", "brazo"},
       {"jugador.acoplar('cubo', 'pie')", "mano"},
       {"jugador.acoplar('hacha', 'mano')", "cubo, cuna"},
       {"jugador.mostrarParte('yelmo', false)", "capa"},
       {"jugador.tenir('rogo')", "rojo"},
       {"jugador.ajustar({ rapides: 1 })", "rapidez"},
       {"mundo.pieza('suelo').acoplar('cubo', 'mano')", "no model"},
       {"for (;;) jugador.acoplar('cubo', 'mano')", "16"},
       {"for (;;) { const p = mundo.crearModelo('cubo'); for (let i = 0; i < 9; i++) p.acoplar('cubo', null); }",
        "1,024"}});
}

}  // namespace
}  // namespace gg::script
