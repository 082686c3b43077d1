// Actions, menus and expectations.
#include <fmt/format.h>

#include <random>

#include "fixture.hpp"

namespace gg::script {
namespace {

const Texts with_actions{manifest_with(R"("acciones": { "atacar": ["F", "raton1", "mandoX"], "usar": ["E"] })")};

constexpr const char* action_logger = R"(
    for (const accion of ['atacar', 'usar']) {
      entrada.alPulsar(accion, () => console.log('+' + accion));
      entrada.alSoltar(accion, () => console.log('-' + accion));
    })";

TEST(Actions, AreReportedAsTheyChangeAndHeldBetween) {
  Played game(action_logger + std::string("mundo.cadaCuadro(() => entrada.pulsada('atacar') && console.log('held'));"),
              on_floor(), with_actions);
  game.run(1, {.press = {"atacar"}}).run(1).run(1, {.press = {"usar"}}).run(2, {.release = {"atacar", "usar"}});
  EXPECT_THAT(game.log,
              ElementsAre("1: +atacar", "1: held", "2: held", "3: +usar", "3: held", "4: -atacar", "4: -usar"));
}

TEST(Actions, ATapWithinOneTickCounts) {
  Played game(action_logger, on_floor(), with_actions);
  EXPECT_THAT(game.run(1, {.press = {"usar"}, .release = {"usar"}}).run(1).log, ElementsAre("1: +usar", "1: -usar"));
}

TEST(Actions, MoverIsTheSteeringEvenWithoutControls) {
  Played game("jugador.ajustar({ controles: false }); mundo.cadaCuadro(() => console.log(entrada.mover));");
  EXPECT_THAT(game.run(1, {{0.5F, -0.25F}, true}).log, ElementsAre("1: [0.5,-0.25]"));
  EXPECT_THAT(game.run(30, {{1, 0}, true}).player().position, IsNear(vec3(0), 0.03F));
}

TEST(Actions, AWrongOneNamesThoseThatExist) {
  expect_mistakes(
      "", {{"entrada.alPulsar('correr', () => {})", "atacar, usar"}, {"entrada.pulsada('atcar')", "\"atacar\""}},
      with_actions);
  expect_mistakes("", {{"entrada.alSoltar('usar', () => {})", "juego.json has no action"}});
  EXPECT_THAT(problems_of(on_floor(), {manifest_with(R"("acciones": { "usar": ["Espacyo"] })")}),
              HasSubstr("\"Espacio\""));
  std::string many = R"("a": ["A"])";
  for (std::size_t i = 0; i < game::max_actions; ++i) many += fmt::format(R"(, "a{}": ["A"])", i);
  EXPECT_THAT(problems_of(on_floor(), {manifest_with(R"("acciones": {)" + many + "}")}), HasSubstr("32"));
}

TEST(Menus, AChoiceCallsBackWithItsIndexAndText) {
  Played game(
      "interfaz.menu('m', ['Sí', 'No'], (i, texto) => { console.log(i, texto); if (i) interfaz.quitar('m'); });");
  EXPECT_THAT(game.shown().hud_item("m")->choices, ElementsAre("Sí", "No"));
  game.run(1, {.choice = world::Choice{"m", 0}}).run(1, {.choice = world::Choice{"m", 1}});
  EXPECT_THAT(game.log, ElementsAre("1: 0 Sí", "2: 1 No"));
  EXPECT_THAT(game.shown().hud, IsEmpty());
}

TEST(Menus, AChoiceThatIsNotShownIsAnError) {
  for (const world::Choice& choice : {world::Choice{"otro", 0}, world::Choice{"m", 1}}) {
    Played game("interfaz.menu('m', ['Sí'], () => console.log('chosen'));");
    game.match().step({.choice = choice});
    EXPECT_THAT(game.match().log(), IsEmpty());
    EXPECT_THAT(game.failure(), HasSubstr("GB886"));
  }
}

TEST(Inputs, AnyPlayIsRecordedAsTextAndReplayed) {
  const std::string script = action_logger + std::string(R"(
      entrada.alPulsar('atacar', () => jugador.saltar());
      interfaz.menu('m', ['a', 'b'], (i) => { jugador.velocidad = [i * 3, 2, 0]; });)");
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    Played live(script, on_floor(), with_actions);
    for (int tick = 0; tick < 120; ++tick) {
      world::Input input{{static_cast<float>(random() % 3) - 1, 0}};
      for (const char* action : {"atacar", "usar"}) {
        if (random() % 5 == 0) input.press.emplace_back(action);
        if (random() % 5 == 0) input.release.emplace_back(action);
      }
      if (random() % 9 == 0) input.choice = {"m", static_cast<int>(random() % 2)};
      live.run(1, input);
    }
    const world::Recording read = world::parse_recording(to_text(live.match().recording()), "partida.json");
    EXPECT_EQ(read.rules, world::rules_revision);
    Played again(script, on_floor(), with_actions);
    for (world::Tick tick = 1; tick <= read.last_tick(); ++tick) again.run(1, read.input_at(tick));
    EXPECT_EQ(again.log, live.log) << "seed " << seed;
    EXPECT_EQ(again.match().recording().hashes, read.hashes) << "seed " << seed;
  }
}

TEST(Expectations, SeeTheWorldAndTheExportsAndChangeNothing) {
  const std::string script = "export let vidas = 3; mundo.despues(0.5, () => vidas--);";
  Played game(script);
  game.run(60, forwards);
  const auto check = [&](const char* expression) {
    const auto unmet = game.match().check({60, expression, 7}, "ruta.json");
    return unmet ? describe(*unmet) : "met";
  };
  EXPECT_EQ(check("jugador.posicion[2] > 4 && vidas === 2"), "met");
  EXPECT_THAT(check("jugador.posicion[2] > 9"), testing::AllOf(HasSubstr("ruta.json:7"), HasSubstr("GB887")));
  for (const char* wrong :
       {"vidass > 0", "1 +", "jugador.saltar()", "(jugador.posicion = [9, 9, 9])", "(() => { for (;;); })()"}) {
    EXPECT_THAT(check(wrong), HasSubstr("GB887")) << wrong;
  }
  (void)check("Math.random() < 1");
  EXPECT_EQ(game.run(30).world().hash(), Played(script).run(60, forwards).run(30).world().hash());
}

}  // namespace
}  // namespace gg::script
