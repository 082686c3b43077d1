// The interface, the camera, lights and music, as a script and a scene set them.
#include "fixture.hpp"

namespace gg::script {
namespace {

using Kind = world::HudItem::Kind;

TEST(Interface, AnItemChangesInPlaceAndKeepsItsOptions) {
  Played game(R"(
      interfaz.texto('t', '<b>%s ♥', { ancla: 'abajo-derecha', margen: [8, 4], tamano: 30, color: 'rojo' });
      interfaz.barra('b', 7, { sobre: jugador, tamano: [80, 6] });
      interfaz.imagen('i', 'cartel', { ancla: 'centro' });
      mundo.despues(1, () => { interfaz.texto('t', 12); interfaz.quitar('i'); interfaz.quitar('nada'); });)");
  const std::vector<world::HudItem>& hud = game.shown().hud;
  ASSERT_EQ(hud.size(), 3U);
  EXPECT_EQ(hud[0].text, "<b>%s ♥");
  EXPECT_EQ(std::tuple(hud[1].kind, hud[1].value, hud[1].over, hud[1].size),
            std::tuple(Kind::bar, 1.F, world::player_handle, vec2(80, 6)));
  EXPECT_EQ(std::tuple(hud[2].kind, hud[2].text, hud[2].anchor), std::tuple(Kind::image, "cartel", vec2(0.5F)));
  game.run(60);
  ASSERT_EQ(hud.size(), 2U);
  EXPECT_EQ(std::tuple(hud[0].text, hud[0].anchor, hud[0].margin, hud[0].size.x, hud[0].color),
            std::tuple("12", vec2(1), vec2(8, 4), 30.F, game::parse_color("rojo")));
}

TEST(Camera, TakesTheScenesViewThenTheScripts) {
  Played game(R"(console.log(camara.distancia, camara.elevacion, camara.campo);
      mundo.despues(1, () => { camara.distancia = 3; camara.elevacion = -5; camara.campo = 80; camara.girarA(90);
                               camara.fijar({ posicion: [1, 2, 3], mirarA: [0, 1, 0] }); });
      mundo.despues(2, () => camara.seguir(mundo.pieza('suelo')));)",
              on_floor("", R"("camara": { "distancia": 9, "elevacion": 35 })"));
  EXPECT_THAT(game.run(60).log, ElementsAre("0: 9 35 55"));
  const world::CameraWish& wish = game.shown().camera;
  EXPECT_EQ(vec4(wish.view.distance, wish.view.pitch, wish.view.field_of_view, wish.view.heading), vec4(3, -5, 80, 90));
  EXPECT_EQ(wish.fixed.value_or(world::CameraWish::Fixed{}).position, vec3(1, 2, 3));
  game.run(60);
  EXPECT_FALSE(wish.fixed);
  EXPECT_EQ(wish.follows, game.piece("suelo").handle);
}

TEST(Lights, ComeFromTheSceneAndTheScript) {
  Played game(R"(const luz = mundo.crearLuz({ posicion: [1, 2, 3], color: 'azul', intensidad: 4, alcance: 6 });
      luz.intensidad += 1; luz.posicion = [0, 2, 0]; mundo.despues(1, () => luz.quitar());)",
              on_floor("", R"("luces": [{ "posicion": [2, 3, 0], "color": "naranja", "intensidad": 8, "alcance": 9 }],
                  "luz": { "sol": { "direccion": [1, -2, 1], "color": "blanco", "intensidad": 0.2 }, "ambiente": "#223344" },
                  "niebla": { "color": "#101018", "desde": 10, "hasta": 40 })"));
  const std::vector<world::Light>& lights = game.shown().lights;
  ASSERT_EQ(lights.size(), 2U);
  EXPECT_EQ(std::tuple(lights[1].position, lights[1].intensity, lights[1].range), std::tuple(vec3(0, 2, 0), 5.F, 6.F));
  game.run(60);
  ASSERT_EQ(lights.size(), 1U);
  EXPECT_EQ(lights[0].range, 9);
  const game::Scene& scene = game.world().scene();
  EXPECT_EQ(std::tuple(scene.sun.intensity, scene.ambient, scene.fog.value_or(game::Fog{}).end),
            std::tuple(0.2F, game::parse_color("#223344"), 40.F));
}

TEST(Sounds, MusicIsKeptAndASoundMayHaveAPlace) {
  Played game(R"(sonido.musica('campana', { volumen: 0.5, mezcla: 2 }); sonido.muestra('campana', { en: [1, 2, 3] });
                 mundo.despues(1, () => sonido.musica(null));)");
  EXPECT_EQ(game.shown().music, (world::Music{"campana", 0.5F, 2}));
  EXPECT_EQ(game.sounds.at(0).place, vec3(1, 2, 3));
  EXPECT_EQ(game.run(60).shown().music.id, "");
}

TEST(Presentation, MistakesAndLimitsAreNamed) {
  expect_mistakes("", {{"interfaz.texto('t', 'x', { ancla: 'norte' })", "arriba-izquierda"},
                       {"interfaz.imagen('i', 'mapa')", "cartel, ladrillo"},
                       {"interfaz.barra('b', NaN)", "number"},
                       {"for (let i = 0; ; i++) interfaz.texto('t' + i, 'x')", "256"},
                       {"interfaz.menu('m', Array(33).fill('x'), () => {})", "32"},
                       {"for (;;) mundo.crearLuz({})", "200"},
                       {"mundo.crearLuz({ alcanse: 3 })", "alcance"},
                       {"camara.campo = 180", "150"},
                       {"sonido.musica('vals')", "campana"}});
  EXPECT_THAT(problems_of(on_floor("", R"("niebla": { "color": "gris", "desde": 9, "hasta": 3 })")),
              HasSubstr("hasta"));
  EXPECT_THAT(problems_of(on_floor("", R"("luz": { "sol": { "direccion": [0, 0, 0] } })")), HasSubstr("direccion"));
}

}  // namespace
}  // namespace gg::script
