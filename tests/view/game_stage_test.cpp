#include "greengames/view/player/game_stage.hpp"

#include <fmt/format.h>

#include "games.hpp"
#include "greengames/view/player/shapes.hpp"
#include "pictures.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

constexpr float pixel = 2.F / small_picture.width;

class Games : public Drawing, public TestGame {
 protected:
  /// A scene on black, without gravity, whose player is out of sight.
  void start_with(const std::string& pieces, const std::string& script = "") {
    stage_.reset();
    start(R"("cielo": "#000000", "gravedad": 0, "avatar": { "posicion": [0, 50, 0] }, "piezas": [)" + pieces + "]",
          script);
  }

  media::Bitmap picture(float fraction = 1) {
    if (!stage_) stage_.emplace(game, studio->textures());
    stage_->arrange(scene, match->world(), fraction);
    return studio->shoot(scene, small_picture);
  }

  view::RenderScene scene = front_view();

 private:
  std::optional<view::GameStage> stage_;
};

std::string piece(const std::string& shape, const std::string& size, const std::string& more = "") {
  return fmt::format(
      R"({{ "id": "p", "forma": "{}", "posicion": [0, 0, 0], "tamano": [{}], "material": "#ffffff" {} }})", shape, size,
      more);
}

/// A white unit cube whose clip carries it by `offset` in a second, and with `returns` back in another.
Model moving_cube(const std::string& clip, vec3 offset, bool returns = false) {
  Model model = view::model_with(box_primitive(), {.unlit = true});
  Track track{.node = 0, .times = {0, 1}, .values = {vec4(0), vec4(offset, 0)}};
  if (returns) {
    track.times.push_back(2);
    track.values.emplace_back(0);
  }
  model.clips.push_back({.name = clip, .seconds = track.times.back(), .tracks = {track}});
  return model;
}

TEST_F(Games, EveryShapeFillsItsBox) {
  for (const auto& [shape, fills_corner] :
       {std::pair("caja", true), {"esfera", false}, {"cilindro", true}, {"rampa", true}}) {
    start_with(piece(shape, "1.6, 1, 0.5"));
    const auto drawn = picture();
    EXPECT_NEAR(drawn_box(drawn).size().x, 1.6F, 2 * pixel) << shape;
    EXPECT_NEAR(drawn_box(drawn).size().y, 1, 2 * pixel) << shape;
    EXPECT_EQ(color_at(drawn, 0.7F, 0.4F) != Rgb(0), fills_corner) << shape;
  }
  start_with(piece("rampa", "1, 1, 1", R"(, "rotacion": [0, 90, 0])"));
  EXPECT_NE(color_at(picture(), 0.4F, 0.3F), Rgb(0)) << "a ramp rises towards its +Z";
  EXPECT_EQ(color_at(picture(), -0.4F, 0.3F), Rgb(0));
}

TEST_F(Games, StretchedModelIsLitLikeOneMadeThatSize) {
  Model round = view::model_with(sphere_primitive(12), {}), oval = round;
  round.nodes[0].local.translation = {3, 4, 5};
  oval.nodes[0].local.scale = {0.9F, 0.3F, 0.5F};
  add_model("round", round);
  add_model("oval", oval);
  start_with(piece("modelo", "1.8, 0.6, 1", R"(, "modelo": "round")"));
  const auto stretched = picture();
  EXPECT_NEAR(drawn_box(stretched).size().x, 1.8F, 2 * pixel);
  start_with(piece("modelo", "1.8, 0.6, 1", R"(, "modelo": "oval")"));
  EXPECT_LT(share_differing(stretched, picture(), 4), 0.003F);
}

TEST_F(Games, FlatModelStretchesWithoutDividingByZero) {
  add_model("flat", view::model_with(view::shape_primitive(game::Shape::sheet), {}));
  start_with(piece("modelo", "1.5, 0.5, 1", R"(, "modelo": "flat")"));
  EXPECT_NEAR(drawn_box(picture()).size().x, 1.5F, 2 * pixel);
}

TEST_F(Games, OpacityFadesAModelAsOneSurfaceAndVisibleHidesIt) {
  Model nested = view::model_with(box_primitive(), {.unlit = true});
  nested.nodes.insert(nested.nodes.begin(), {.local = {.scale = vec3(0.5F)}, .mesh = 0});
  add_model("nested", nested);
  start_with(piece("modelo", "1, 1, 1", R"(, "modelo": "nested", "opacidad": 0.5)"),
             "mundo.despues(0.1, () => { mundo.pieza('p').visible = false; });");
  EXPECT_TRUE(is_near(color_at(picture(), 0.1F, 0), Rgb(188)));
  step(10);
  EXPECT_TRUE(drawn_box(picture()).empty());
}

TEST_F(Games, SheetsKeepTransparencyMirrorAndFaceTheCamera) {
  const glm::ivec4 red(255, 0, 0, 255), clear(0, 255, 0, 0);
  folder.write("texturas/cartel.png", as_text(png_of(4, {red, red, clear, clear})));
  const std::string sheet = R"({ "forma": "lamina", "textura": "cartel", "tamano": [2, 1, 0.2] )";
  start_with(sheet + "}");
  EXPECT_TRUE(is_near(color_at(picture(), -0.5F, 0), red));
  EXPECT_TRUE(is_near(color_at(picture(), 0.95F, 0), Rgb(0)));
  EXPECT_EQ(color_at(picture(), 0, 0).g, 0) << "the colour of clear pixels must not bleed";
  scene.camera.yaw = 180;
  EXPECT_TRUE(is_near(color_at(picture(), 0.5F, 0), red)) << "it shows from behind";

  scene.camera.yaw = 0;
  start_with(sheet + R"(, "espejo": true })");
  EXPECT_TRUE(is_near(color_at(picture(), 0.5F, 0), red));
  EXPECT_TRUE(is_near(color_at(picture(), -0.5F, 0), Rgb(0)));

  start_with(sheet + R"(, "mirarCamara": true })");
  const auto front = picture();
  scene.camera.yaw = -90;
  EXPECT_LT(share_differing(front, picture()), 0.003F);
}

TEST_F(Games, TexturesRepeatAndTakeTheColour) {
  const glm::ivec4 white(255), black(0, 0, 0, 255);
  folder.write("texturas/franjas.png", as_text(png_of(4, {white, white, black, black})));
  start_with(R"({ "id": "p", "forma": "caja", "posicion": [0, 0, 0], "tamano": [2, 2, 1],
                  "material": { "color": "#ff0000", "textura": "franjas", "repetir": [2, 1] } })");
  const auto drawn = picture();
  for (const float x : {-0.75F, 0.25F}) {
    EXPECT_GT(color_at(drawn, x, 0).r, color_at(drawn, x, 0).g + 100);
    EXPECT_LT(color_at(drawn, x + 0.5F, 0).r, 50);
  }
}

TEST_F(Games, MovementIsDrawnBetweenTicks) {
  start_with(piece("caja", "0.2, 0.2, 0.2", R"(, "movimiento": { "hasta": [60, 0, 0], "duracion": 2 })"));
  step(1);
  const float x = match->world().pieces()[0].position.x;
  ASSERT_GT(x, 0.2F);
  for (const float fraction : {0.F, 0.5F, 1.F})
    EXPECT_NEAR(drawn_box(picture(fraction)).centre().x, x * fraction, pixel);
}

TEST_F(Games, PieceOutOfViewIsDrawnWhenItsClipBringsItIn) {
  add_model("cube", moving_cube("go", {-5, 0, 0}));
  start_with("", "mundo.crearModelo('cube', { posicion: [5, 0, 0] }).reproducir('go', { repetir: false });");
  EXPECT_TRUE(drawn_box(picture()).empty());
  step(90);
  EXPECT_TRUE(is_near(color_at(picture(), 0, 0), Rgb(255)));
}

TEST_F(Games, ClipsBlendAndAnInterruptedBlendDoesNotJump) {
  Model model = moving_cube("up", {0, 0.4F, 0});
  model.clips[0].tracks[0].values[0] = {0, 0.4F, 0, 0};
  add_model("cube", model);
  start_with("", R"(const cube = mundo.crearModelo('cube', { posicion: [0, 0, 0] });
                    cube.reproducir('up', { mezcla: 1 });
                    mundo.despues(0.5, () => cube.pararAnimacion(1));)");
  for (const auto& [ticks, height] : {std::pair(29, 0.2F), {2, 0.2F}, {29, 0.1F}, {40, 0.F}}) {
    step(ticks);
    EXPECT_NEAR(drawn_box(picture()).centre().y, height, pixel) << "tick " << match->world().tick();
  }
}

TEST_F(Games, CharacterIsAvatarHighWithFeetOnTheGroundAndStaysOnItsCollider) {
  Model model = moving_cube("quieto", {8, 0, 0});
  model.meshes[0].primitives[0] = box_primitive({2, 9, 2});
  add_model("tall", model);
  start(
      R"("cielo": "#000000", "gravedad": 0, "avatar": { "posicion": [0, -0.85, 0], "modelo": "tall" }, "piezas": [])");
  step(40);
  const Box drawn = drawn_box(picture());
  EXPECT_NEAR(drawn.min.y, match->world().player().position.y, pixel);
  EXPECT_NEAR(drawn.size().y, 1.8F, 2 * pixel);
  EXPECT_NEAR(drawn.size().x, 0.4F, 2 * pixel);
  EXPECT_NEAR(drawn.centre().x, 0, pixel);
}

TEST_F(Games, LaterTerrainCoversEarlier) {
  start(R"("avatar": { "posicion": [50, 0, 0] }, "piezas": [], "cielo": "#102030", "terreno": { "bloques": [
      { "desde": [-1, -1, 0], "hasta": [0, -1, 0], "color": "#ff0000" },
      { "desde": [0, -1, 0], "hasta": [0, -1, 0], "color": "#0000ff" }] })");
  const auto drawn = picture();
  EXPECT_GT(color_at(drawn, -0.5F, -0.5F).r, color_at(drawn, -0.5F, -0.5F).b + 100);
  EXPECT_GT(color_at(drawn, 0.5F, -0.5F).b, color_at(drawn, 0.5F, -0.5F).r + 100);
  EXPECT_TRUE(is_near(color_at(drawn, 0, 0.5F), {0x10, 0x20, 0x30}, 1));
}

TEST_F(Games, CopiesOfAModelShareOneDrawAndThoseOutOfViewAreCulled) {
  add_model("cube", moving_cube("sway", {0.1F, 0, 0}, true));
  start_with("", R"(for (let i = 0; i < 20; i++)
                      mundo.crearModelo('cube', { posicion: [i < 12 ? 0 : 9, 0, -i] }).animacion = 'sway';)");
  (void)picture();
  view::DrawList list;
  list.build(scene, scene.camera.clip_from_world(1), nullptr);
  ASSERT_EQ(list.solids.size(), 1U);
  EXPECT_EQ(list.solids[0].count, 12U);
}

/// White squares of side 0.2: "cuerpo" at the origin, and "brazo" and "pierna", which the clip "abrir" moves apart.
Model puppet_model() {
  Model model = view::model_with(box_primitive(vec3(0.2F)), {.unlit = true});
  model.nodes = {{.name = "cuerpo", .mesh = 0},
                 {.name = "brazo", .parent = 0, .local = {{0, 0.8F, 0}}, .mesh = 0},
                 {.name = "pierna", .parent = 0, .local = {{0, -0.8F, 0}}, .mesh = 0}};
  model.clips.push_back(
      {.name = "abrir",
       .seconds = 1,
       .tracks = {{.node = 1, .times = {0}, .values = {{0.5F, 0.8F, 0, 0}}},
                  {.node = 2, .times = {0, 1}, .values = {{-0.5F, -0.8F, 0, 0}, {-0.5F, -0.8F, 0, 0}}}}});
  return model;
}

TEST_F(Games, AClipFromABoneMovesOnlyThatAndWhatItHolds) {
  add_model("puppet", puppet_model());
  add_model("dot", view::model_with(box_primitive(vec3(0.2F)), {.base_color = {1, 0, 0, 1}, .unlit = true}));
  start(
      R"("cielo": "#000000", "gravedad": 0, "avatar": { "posicion": [0, -0.9, 0], "modelo": "puppet" }, "piezas": [])",
      R"(jugador.acoplar('dot', 'brazo', { posicion: [0, -0.4, 0] });
           mundo.despues(0.5, () => jugador.reproducir('abrir', { hueso: 'brazo' }));
           mundo.despues(1, () => jugador.reproducir('abrir'));)");
  EXPECT_EQ(color_at(picture(), 0, 0.4F), Rgb(255, 0, 0));
  step(40);
  EXPECT_EQ(color_at(picture(), 0.5F, 0.8F), Rgb(255));
  EXPECT_EQ(color_at(picture(), 0.5F, 0.4F), Rgb(255, 0, 0));
  EXPECT_EQ(color_at(picture(), 0, -0.8F), Rgb(255));
  step(40);
  EXPECT_EQ(color_at(picture(), 0, -0.8F), Rgb(0));
  EXPECT_EQ(color_at(picture(), -0.5F, -0.8F), Rgb(255));
}

TEST_F(Games, APartIsHiddenAndAModelTintedOnOneCopyOnly) {
  add_model("puppet", puppet_model());
  start_with("", R"(mundo.crearModelo('puppet', { posicion: [0.5, 0, 0] });
                    const p = mundo.crearModelo('puppet', { posicion: [-0.5, 0, 0] });
                    p.mostrarParte('brazo', false); p.tenir('#00ff00');)");
  const auto drawn = picture();
  EXPECT_EQ(color_at(drawn, -0.5F, 0.8F), Rgb(0));
  EXPECT_EQ(color_at(drawn, -0.5F, -0.8F), Rgb(0, 255, 0));
  EXPECT_EQ(color_at(drawn, 0.5F, 0.8F), Rgb(255));
}

TEST_F(Games, ACharacterIsScaledOrHidden) {
  add_model("puppet", puppet_model());
  start(R"("cielo": "#000000", "gravedad": 0, "avatar": { "posicion": [0, -0.9, 0] }, "piezas": [])",
        R"(jugador.apariencia = { modelo: 'puppet', escala: 0.5 };
           mundo.despues(0.5, () => jugador.ajustar({ visible: false }));)");
  EXPECT_NEAR(drawn_box(picture()).max.y, 0, pixel);
  step(40);
  EXPECT_TRUE(drawn_box(picture()).empty());
}

constexpr const char* in_the_dark = R"("cielo": "#000000", "gravedad": 0, "avatar": { "posicion": [0, 50, 0] },
    "luz": { "sol": { "intensidad": 0 }, "ambiente": "#000000" },
    "piezas": [{ "id": "p", "forma": "caja", "posicion": [0, 0, -0.5], "tamano": [2, 2, 1], "material": "#ffffff" }])";

TEST_F(Games, ALampLightsWhatIsInItsRangeWithItsColour) {
  start(in_the_dark, "mundo.crearLuz({ posicion: [-0.5, 0, 0.3], color: '#ff0000', intensidad: 0.2, alcance: 0.8 });");
  const auto drawn = picture();
  EXPECT_GT(color_at(drawn, -0.5F, 0).r, color_at(drawn, -0.5F, 0.4F).r + 40);
  EXPECT_GT(color_at(drawn, -0.5F, 0.4F).r, color_at(drawn, -0.5F, 0.4F).g + 40);
  EXPECT_EQ(color_at(drawn, 0.4F, 0), Rgb(0));
}

TEST_F(Games, EachOfManyLampsLightsItsOwnPlace) {
  start(in_the_dark, R"(for (let i = 0; i < 196; i++) {
      mundo.crearLuz({ posicion: [(i % 14 + 0.5) / 7 - 1, 0.05, (Math.floor(i / 14) + 0.5) / 7 - 1], intensidad: 0.02, alcance: 0.1 }); }
      jugador.ajustar({ visible: false });
      Object.assign(mundo.pieza('p'), { posicion: [0, -0.5, 0], tamano: [2, 1, 2] });)");
  scene.camera.pitch = 89;
  const auto drawn = picture();
  for (int lamp = 0; lamp < 196; ++lamp) {
    const vec2 place = (vec2(lamp % 14, lamp / 14) + 0.5F) / 7.F - 1.F;
    EXPECT_GT(color_at(drawn, place.x, place.y).g, 100) << lamp;
  }
}

TEST_F(Games, FogHidesWhatIsFar) {
  start(in_the_dark + std::string(R"(, "niebla": { "color": "#204060", "desde": 10, "hasta": 90 })"));
  EXPECT_TRUE(is_near(color_at(picture(), 0, 0), {0x20, 0x40, 0x60}));
}

TEST_F(Games, MetalShowsTheSky) {
  add_model("ball", view::model_with(sphere_primitive(12), {.metallic = 1, .roughness = 0.1F}));
  start_with(piece("modelo", "2, 2, 2", R"(, "modelo": "ball")"));
  const auto drawn = picture();
  EXPECT_GT(color_at(drawn, -0.3F, 0.6F).b, color_at(drawn, -0.3F, -0.6F).b + 20);
  EXPECT_GT(color_at(drawn, -0.3F, -0.6F).g, 60);
}

TEST_F(Games, OpenGlEsDrawsTheSamePicture) {
  add_model("puppet", puppet_model());
  start(
      R"("niebla": { "color": "gris", "desde": 5, "hasta": 40 }, "luces": [{ "posicion": [1, 1, 0], "color": "naranja" }],
           "avatar": { "posicion": [0, 0, 0], "modelo": "puppet" }, "terreno": { "bloques": [
             { "desde": [-9, -1, -9], "hasta": [9, -1, 9], "color": "verde" }, { "desde": [-2, 0, 2], "hasta": [-2, 1, 2], "color": "rojo" }] },
           "piezas": [{ "id": "p", "forma": "esfera", "posicion": [2, 1, 2], "tamano": [2, 2, 2], "material": "azul", "opacidad": 0.5 }])",
      "interfaz.texto('t', 'Año', { tamano: 150 });");
  const view::Shot shot{.size = {160, 120}};
  const media::Bitmap desktop = view::shoot_game(*studio, match->world(), true, shot);
  studio.reset();
  studio.emplace(Host{}, view::CaptionWriter{}, OffscreenContext::Api::embedded);
  EXPECT_LT(share_differing(desktop, view::shoot_game(*studio, match->world(), true, shot), 4), 0.002F);
}

}  // namespace
}  // namespace gg::test
