#include "fixture.hpp"

namespace gg::script {
namespace {

using testing::AllOf;

TEST(Sandbox, HasNoFilesNetworkOrClock) {
  Played game(
      R"(console.log(['Date', 'performance', 'WeakRef', 'FinalizationRegistry', 'Atomics', 'SharedArrayBuffer', 'std', 'os',
                              'require', 'fetch', 'process', 'setTimeout', 'print'].filter((name) => name in globalThis));
      for (const path of ['../juego.json', '/scripts/principal.js', 'std', 'os', './../modelos/robot.json']) {
        await import(path).then(() => console.log('reached', path), () => {});
      }
      console.log('done');)");
  EXPECT_THAT(game.run(1).log, ElementsAre("0: []", "0: done"));
}

TEST(Sandbox, AnEndlessLoopEndsTheMatch) {
  for (const std::string loop : {
           "for (;;) {}",
           "mundo.cadaCuadro(() => { for (;;) try { for (;;) {} } catch {} })",
           "const again = () => { Promise.resolve().then(again); }; again()",
           "for (;;) (async () => { for (;;) {} })().catch(() => {})",
           "/(a+)+$/.test('a'.repeat(60) + 'b')",
           "for (;;) console.log('x'.repeat(1000))",
           "for (;;) mundo.crearModelo('cubo').destruir()",
           "for (;;) try { mundo.modelo('x') } catch {}",
       }) {
    EXPECT_THAT(Played("\n" + loop).failure(),
                AllOf(HasSubstr("GB774"), HasSubstr("steps"), HasSubstr("scripts/principal.js")))
        << loop;
  }
}

TEST(Sandbox, AnEndlessLoopIsReportedWhereItIs) {
  for (const char* script :
       {"let n = 0;\n\nwhile (true) {\n  n++;\n}", "mundo.cadaCuadro(() => {\n  let n;\n  for (;;) {}\n});",
        "const f = () => 1;\nfor (;;) {\n  f();\n}\nfor (;;) {}"}) {
    EXPECT_THAT(Played(script).failure(), HasSubstr("principal.js:3:")) << script;
  }
}

TEST(Sandbox, TheStepLimitIsPerTick) {
  EXPECT_EQ(Played("mundo.cada(0.25, () => { for (let i = 0; i < 2e6; i++); })").failure(), "no failure");
}

TEST(Sandbox, ABuiltInThatNeverReturnsEndsTheMatch) {
  EXPECT_THAT(Played("jugador.posicion = { get 2() { [].indexOf.call({ length: 2 ** 53 - 1 }, 1); } }").failure(),
              AllOf(HasSubstr("GB774"), HasSubstr("500,000,000 items")));
  for (const std::string call :
       {"concat()", "copyWithin(0, 1)", "fill(0)", "flat()", "includes(1)", "join('')", "lastIndexOf(1)", "reverse()",
        "shift()", "slice()", "sort()", "splice(0, 1)", "toString()", "toLocaleString()", "unshift(1)"}) {
    EXPECT_THAT(Played("const list = new Array(4e9);\ntry { list." + call + " } catch {}").failure(),
                AllOf(HasSubstr("GB774"), HasSubstr("items"), HasSubstr("(tick 0)")))
        << call;
  }
  EXPECT_THAT(Played("console.log('the next match plays')").run(1).log, ElementsAre("0: the next match plays"));
}

TEST(Sandbox, ALoopOfLongSearchesEndsOnACountedTurn) {
  Played game(R"(const list = Array(1e6).fill(0);
      for (let turn = 1; ; turn++) { list.indexOf(1); if (turn > 500) console.log(turn); })");
  EXPECT_THAT(game.failure(), AllOf(HasSubstr("GB774"), HasSubstr("items"), HasSubstr("principal.js:2:")));
  EXPECT_THAT(game.log, ElementsAre("0: 501"));
}

TEST(Sandbox, ListsAreChargedForNoMoreThanTheyGoThrough) {
  Played game(R"(const list = Array(1e6).fill(0), grid = new Array(4096 * 4096);
      for (let i = 0; i < 1000; i++) list.includes(0), list.indexOf(1, -2), grid.slice(5, 9);
      for (let i = 0; i < 3.2e6; i++) list.includes(0);  // Three steps a turn.
      console.log(list.join.name, list.slice.length, Object.keys(Array.prototype), [].slice.call('ab'));)");
  EXPECT_THAT(game.run(1).log, ElementsAre(R"(0: join 2 [] ["a","b"])"));
}

TEST(Sandbox, TheHostCanCancelAScriptAsItRuns) {
  Diagnostics problems;
  const game::Game game =
      game::validate(game_files(on_floor(), "mundo.cadaCuadro(() => { for (;;) try { 'x'.repeat(1e4) } catch {} })"),
                     check_scripts, problems);
  bool cancelled = false;
  Match match(game, default_seed, {.is_cancelled = [&] { return cancelled; }});
  cancelled = true;
  EXPECT_THROW(match.step(), Cancelled);
  cancelled = false;
  EXPECT_THROW(match.step(), Cancelled);
  EXPECT_FALSE(match.failure());
}

TEST(Sandbox, RunawayRecursionEndsTheMatch) {
  for (const std::string recursion : {"const f = (n) => f(n + 1) + 1; f(0)",
                                      "let n = 0; const f = () => { n++; try { f(); } catch {} }; f(); console.log(n)",
                                      "const p = { get 2() { jugador.posicion = p; } }; jugador.posicion = p"}) {
    EXPECT_THAT(Played("\n" + recursion).failure(), AllOf(HasSubstr("GB776"), HasSubstr("principal.js:2")))
        << recursion;
  }
  EXPECT_THAT(Played("const f = async () => f(); f().catch(() => {})").failure(), HasSubstr("GB776"));
  EXPECT_THAT(Played("const f = (n) => n && f(n - 1) + 1; console.log(f(2000))").run(0).log, ElementsAre("0: 2000"));
  EXPECT_EQ(Played("const f = (n) => n && [n - 1].forEach(f); f(750)").failure(), "no failure");
}

TEST(Sandbox, AMemoryHogEndsTheMatch) {
  for (const std::string hog : {
           "const all = []; for (;;) all.push({ list: [1, 2, 3] })",
           "const all = []; mundo.cadaCuadro(() => all.push(new Uint8Array(4e6)))",
           "mundo.cadaCuadro(() => { try { new ArrayBuffer(2 ** 30) } catch {} })",
           "const all = []; for (;;) all.push(jugador.posicion, mundo.modelo('robot'))",
       }) {
    EXPECT_THAT(Played("\n" + hog).failure(), AllOf(HasSubstr("GB775"), HasSubstr("principal.js:2"))) << hog;
  }
}

TEST(Sandbox, GarbageIsNotAHog) {
  Played game(R"(mundo.cadaCuadro(() => {
      const cycle = { load: new Uint8Array(1e6) };
      cycle.self = cycle;
      const piece = mundo.crearModelo('cubo', { posicion: [5, 5, 5] });
      piece.load = new Uint8Array(1e6);
      piece.alTocar(() => cycle);
      piece.destruir();
  }))");
  EXPECT_EQ(game.run(200).world().pieces().size(), 1);
}

TEST(Sandbox, SubscriptionsAreBounded) {
  EXPECT_THAT(Played("const f = () => {}; for (;;) mundo.despues(9, f)").failure(), HasSubstr("100,000 timers"));
}

TEST(Sandbox, BadNumbersNeverReachThePhysics) {
  const std::string scene = on_floor(R"({ "id": "p", "forma": "caja", "posicion": [3, 2, 0], "tamano": [1, 1, 1],
                                          "material": "rojo", "fisica": true })",
                                     R"("actores": [ { "id": "a", "posicion": [-3, 0, 0] } ])");
  Played game(R"(const p = mundo.pieza('p'), a = mundo.actor('a');
      for (const bad of [NaN, Infinity, -1e30, 1e7, '1', null, undefined, 1n]) {
        const v = [1, bad, 1];
        for (const attempt of [
          () => { p.posicion = v; }, () => { p.velocidad = v; }, () => { p.tamano = v; },
          () => { p.movimiento = { giro: v }; }, () => { p.movimiento = { hasta: [0, 0, 0], duracion: bad }; },
          () => { p.opacidad = bad; }, () => { jugador.posicion = v; }, () => { jugador.velocidad = v; }, () => a.caminarHacia(v),
          () => mundo.crearModelo('cubo', { posicion: v }), () => mundo.crearModelo('cubo', { escala: bad ?? 0 }),
          () => mundo.crearActor({ posicion: v }), () => sonido.tono(bad, 1),
          () => { p.rotacion = Math.abs(Number(bad)) > 1e6 && Number.isFinite(bad) ? [] : v; },
          () => mundo.rayo(v, [0, 1, 0]), () => mundo.ajustar({ gravedad: bad ?? NaN }), () => a.mirarHacia(v),
          () => jugador.ajustar({ rapidez: bad ?? NaN }), () => jugador.ajustar({ salto: bad ?? NaN }),
        ]) {
          try { attempt(); console.log(String(bad), String(attempt)); } catch {}
        }
      })",
              scene);
  EXPECT_THAT(game.run(60).log, IsEmpty());
  EXPECT_EQ(game.world().hash(), Played("", scene).run(60).world().hash());
}

TEST(Sandbox, ArgumentsThatChangeTheWorldWhileTheyAreRead) {
  Played game(R"(const p = mundo.crearModelo('robot', { id: 'p' });
      const grow = () => { for (let i = 0; i < 100; i++) mundo.crearModelo('humo'); };
      p.posicion = { 0: 4, get 1() { grow(); return 5; }, 2: 6 };
      p.reproducir('quieto', { get mezcla() { grow(); return 0; } });
      try { p.grupo = { toJSON() { p.destruir(); return 'g'; } }; } catch (error) { console.log(p.posicion, p.animacion, error); })");
  EXPECT_THAT(game.run(1).log, ElementsAre(HasSubstr("[4,5,6] quieto Error: grupo: \"p\" has been destroyed")));
}

}  // namespace
}  // namespace gg::script
