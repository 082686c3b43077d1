#include <fmt/format.h>

#include "fixture.hpp"
#include "greengames/script_check/check.hpp"

namespace gg::script {
namespace {

constexpr const char* robot = "const r = mundo.crearModelo('robot', { id: 'r', posicion: [0, 1, 5] });\n";

TEST(Api, TimersAndTickCallbacksRunInCreationOrder) {
  Played game(R"(mundo.despues(0.05, () => console.log('once', mundo.cuadro, mundo.tiempo));
                 const stop = mundo.cadaCuadro((dt) => { if (mundo.cuadro === 3) { console.log(dt * 60); stop(); stop(); } });
                 const again = mundo.cada(0.025, () => console.log('again'));
                 mundo.despues(0.1, () => { again(); mundo.despues(0, () => console.log('next')); });
                 mundo.despues(0.01, () => console.log('cancelled'))();)");
  EXPECT_THAT(game.run(20).log,
              ElementsAre("2: again", "3: once 3 0.05", "3: 1", "3: again", "5: again", "6: again", "7: next"));
}

TEST(Api, ATickRunsTimersThenTouchesThenClipEnds) {
  Played game(robot + std::string(R"(r.alTerminarClip(() => console.log('clip'));
      r.alTocar((other) => other === jugador && console.log('touch'));
      r.reproducir('caminar', { repetir: false });
      mundo.despues(1, () => { console.log('timer'); jugador.posicion = [0, 0, 4.08]; });)"));
  EXPECT_THAT(game.run(60).log, ElementsAre("60: timer", "60: touch", "60: clip"));
}

TEST(Api, AClipEndsOnceOnTheTickThatItsLengthGives) {
  Played game(robot + std::string(R"(r.alTerminarClip((clip) => console.log(clip, r.animacion));
      r.reproducir('saludar', { repetir: false });
      mundo.despues(2, () => r.reproducir('caminar', { repetir: false, velocidad: 0.7 }));)"));
  EXPECT_THAT(game.run(400).log, ElementsAre("90: saludar saludar", "206: caminar caminar"));
  EXPECT_EQ(game.piece("r").clips.current.time_at(400), 1);
}

TEST(Api, AClipThatLoopsOrIsCutShortNeverEnds) {
  for (const std::string cut : {"r.pararAnimacion()", "r.animacion = 'quieto'", "r.animacion = null", "r.destruir()"}) {
    Played game(robot + ("r.alTerminarClip(console.log); r.reproducir('caminar', { repetir: false });"
                         "mundo.despues(1, () => { " +
                         cut + " })"));
    EXPECT_THAT(game.run(200).log, IsEmpty()) << cut;
  }
}

TEST(Api, SceneKeysReadBackAsWritten) {
  Played game(R"(const p = mundo.crearPieza({ forma: 'lamina', tamano: [1, 1, 0] });
      const values = { posicion: [0.1, 2, -3.25], tamano: [2, 0.3, 1], rotacion: [0, 450, 0], material: '#123456', opacidad: 0.3,
        visible: false, solida: false, movimiento: { hasta: [1, 2, 3], duracion: 0.7 }, grupo: 'ñu', etiquetas: ['a', 'b'],
        textura: 'cartel', espejo: true, mirarCamara: true };
      Object.assign(p, values);
      for (const key in values) if (JSON.stringify(p[key]) !== JSON.stringify(values[key])) console.log(key, p[key]);
      p.vida = 3;
      console.log(p, p.forma, p.modelo, p.clips, p === mundo.pieza(p.id), mundo.pieza('nada'), mundo.actor('nadie'));)");
  EXPECT_THAT(game.run(0).log, ElementsAre(R"(0: {"id":"pieza#3","vida":3} lamina null [] true null null)"));
}

TEST(Api, PiecesAreFoundByGroupAndTag) {
  Played game(
      R"(for (const [id, grupo, etiquetas] of [['c', 'g', ['x']], ['a', 'g', []], ['b', 'h', ['y', 'x']], ['d', 'g', ['x']]]) {
        mundo.crearModelo('cubo', { id, grupo, etiquetas, posicion: [5, 5, 5] });
      }
      mundo.pieza('d').destruir();
      const ids = (filter) => mundo.piezas(filter).map((p) => p.id).join();
      console.log(ids(), ids({ grupo: 'g' }), ids({ etiqueta: 'x' }), ids({ grupo: 'g', etiqueta: 'x' }));)");
  EXPECT_THAT(game.run(0).log, ElementsAre("0: suelo,c,a,b c,a c,b c"));
}

TEST(Api, LiveLimitsThrowAndChangeNothing) {
  const auto fill = [](const std::string& model) {
    return Played("const make = (id) => mundo.crearModelo('" + model + R"(', { id, solida: false });
        let count = 0;
        try { for (;; count++) make('m' + count); } catch (error) { console.log(count, error.message); }
        console.log(mundo.piezas().length, mundo.pieza('m' + count));
        mundo.pieza('m0').destruir();
        make('m' + count);)")
        .run(1)
        .log;
  };
  EXPECT_THAT(fill("cubo"),
              ElementsAre(HasSubstr("300 that would make 301 live model pieces; the limit is 300"), "0: 301 null"));
  EXPECT_THAT(fill("denso"), ElementsAre(HasSubstr("10 that would make 165,000 triangles"), "0: 11 null"));
}

TEST(Api, ThirtySoundsStartInAnySixtyTicks) {
  Played game(
      R"(mundo.despues(0.5, () => { for (let i = 0; i < 15; i++) sonido.muestra('campana') && sonido.tono(440, 0.1); });
                 mundo.despues(1, () => { const stop = mundo.cadaCuadro(() => sonido.tono(440, 0.1) && (console.log('room'), stop())); });)");
  EXPECT_THAT(game.run(120).log, ElementsAre("90: room"));
  EXPECT_EQ(game.sounds.size(), 31);
}

TEST(Api, ASoundForAnActorDoesNotReachThePlayer) {
  Played game("sonido.tono(440, 1, { para: mundo.crearActor({ posicion: [3, 0, 0] }) }); mundo.mensaje('¡Hola!')");
  EXPECT_FALSE(game.run(0).sounds.at(0).reaches_player());
  EXPECT_EQ(game.world().message().text, "¡Hola!");
}

TEST(Api, ModulesAndPromisesWork) {
  Played game("import { wait } from './lib/wait.js'; await wait(1); console.log((await import('./b.js')).b);",
              on_floor(),
              {{"scripts/lib/wait.js", "export const wait = (s) => new Promise((done) => mundo.despues(s, done));"},
               {"scripts/b.js", "export const b = await Promise.reject(7).catch((n) => n);"}});
  EXPECT_THAT(game.run(90).log, ElementsAre("60: 7"));
}

TEST(Api, MistakesNameTheLineAndWhatExists) {
  const std::pair<const char*, const char*> cases[] = {
      {"r.reproducir('correr')", "quieto, caminar, saludar"},
      {"r.animacion = 'saludr'", "did you mean \"saludar\""},
      {"r.reproducir('quieto', { repeat: false })", "repetir, mezcla, velocidad"},
      {"r.reproducir('quieto', { velocidad: 0 })", "velocidad must be a number from 0.001"},
      {"mundo.crearModelo('dragon')", "cubo, cuna"},
      {"mundo.modelo('dragon')", "cubo, cuna"},
      {"mundo.crearModelo('robot', { id: 'r' })", "is taken"},
      {"mundo.crearModelo('robot', { escal: 2 })", "escala"},
      {"jugador.apariencia = { modelo: 'dragon' }", "cubo, cuna"},
      {"sonido.muestra('timbre')", "campana"},
      {"sonido.tono(440, 1, { para: r })", "jugador or an actor"},
      {"r.material = { textura: 'piedra' }", "cartel, ladrillo"},
      {"mundo.crearPiesa({})", "did you mean \"crearPieza\""},
      {"mundo.volar()", "crearModelo, crearPieza"},
      {"mundo.createPiece({})", "mundo has no member \"createPiece\"; there are: cuadro"},
      {"mundo.pieza('suleo').visible = false", "no piece \"suleo\"; there are: suelo"},
      {"mundo.actor('ana').saltar()", "no actor \"ana\"; there are none"},
      {"r.forma = 'caja'", "forma cannot be changed"},
      {"r.id = 'otro'", "read-only"},
      {"r.velocidad = [1, 0, 0]", "no fisica"},
      {"r.alTocar('x')", "must be a function"},
      {"r.destruir(); r.visible = false", "\"r\" has been destroyed"},
      {"mundo.pieza('suelo').reproducir('quieto')", "has no clips"},
      {"mundoo.mensaje('x')", "did you mean \"mundo\"?"},
      {"mundo.cadaCuadro(() => { throw 'mine'; })", "mine (tick 1)"},
      {"mundo.despues(0.5, async () => { await 0; null.x; })", "TypeError"},
  };
  for (const auto& [line, words] : cases) {
    const std::string failure = Played(robot + std::string(line)).failure();
    EXPECT_THAT(failure, testing::AllOf(HasSubstr("scripts/principal.js:2:"), HasSubstr("GB773"), HasSubstr(words)))
        << line;
  }
}

TEST(Api, AnErrorNamesTheImportedFile) {
  EXPECT_THAT(Played("import { f } from './b.js'; mundo.cadaCuadro(f)", on_floor(),
                     {{"scripts/b.js", "export function f() {\n\n  mundo.modelo('x');\n}"}})
                  .failure(),
              HasSubstr("scripts/b.js:3:"));
}

TEST(Api, ANearMissOfAMemberIsKeptAndWarnedOfOnce) {
  for (const auto& [target, words] : {std::pair("r.tamaño", "\"tamano\""),
                                      {"r.solido", "\"solida\""},
                                      {"r.visibel", "\"visible\""},
                                      {"r.position", "\"posicion\""},
                                      {"r.color", "material"},
                                      {"mundo.posicion", "posicion"}}) {
    Played game(robot + fmt::format("mundo.cadaCuadro(() => {{ {0} = mundo.cuadro; console.log({0}); }});", target));
    EXPECT_THAT(game.run(2).log, ElementsAre("1: 1", "2: 2")) << target;
    EXPECT_THAT(game.warnings,
                ElementsAre(testing::AllOf(HasSubstr("principal.js:2:"), HasSubstr("GB778"), HasSubstr(words))));
  }
}

TEST(Api, OurAdditionsTakeOverNoNameOfAGames) {
  Played game(R"(
      const camara = 1; let entrada = 2; function interfaz() { return 3; }
      jugador.frente = 'norte'; jugador.ajustar = 4; jugador.clips = 5; jugador.animacion = 'mia';
      const suelo = mundo.pieza('suelo');
      suelo.tenir = 6; mundo.rayo = 7; mundo.escena = 8; sonido.musica = 9;
      console.log(camara, entrada, interfaz(), jugador.frente, jugador.ajustar, jugador.clips, jugador.animacion);
      console.log(suelo.tenir, mundo.rayo, mundo.escena, sonido.musica, typeof mundo.crearModelo('cubo').tenir);)");
  EXPECT_THAT(game.run(1).log, ElementsAre("0: 1 2 3 norte 4 5 mia", "0: 6 7 8 9 function"));
}

TEST(Api, TheConsoleHasLevelsAndNoneEndsTheMatch) {
  Played game(
      "console.info('a'); console.warn('b', 1); console.error('c'); console.assert(1, 'd'); console.assert(0, 'e');");
  std::vector<std::string> levels;
  for (const world::Line& line : game.match().log()) levels.emplace_back(name_of(line.level));
  EXPECT_THAT(levels, ElementsAre("info", "warn", "error", "error"));
  EXPECT_THAT(game.run(1).log, ElementsAre("0: a", "0: b 1", "0: c", testing::EndsWith("e")));
}

TEST(Api, ScriptsImportJson) {
  const Texts data{{"scripts/datos/nivel.json", "\xEF\xBB\xBF{ \"vidas\": [3, \"año\"] }\r\n"}};
  for (const char* attributes : {"", " with { type: 'json' }"}) {
    Played game(fmt::format("import nivel from './datos/nivel.json'{}; console.log(nivel.vidas);", attributes),
                on_floor(), data);
    EXPECT_THAT(game.run(0).log, ElementsAre(R"(0: [3,"año"])"));
  }
  EXPECT_THAT(problems_of(on_floor(),
                          {{"scripts/principal.js", "import a from './a.json';"}, {"scripts/a.json", "{\n\"a\" 1 }"}}),
              HasSubstr("scripts/a.json:2:"));
}

TEST(Api, ScriptsKeepTheirOwnWordsOnObjectsEvenNearAMember) {
  Played game(R"(
      const own = ['escudo', 'saltos', 'salta', 'salida', 'estados', 'grupos', 'mirando', '_posicion'];
      for (const holder of [jugador, mundo.pieza('suelo')]) {
        for (const name of own) holder[name] = (holder[name] ?? 0) + 1;
        console.log(own.map((name) => holder[name]).join(''));
      })");
  EXPECT_THAT(game.run(0).log, ElementsAre("0: 11111111", "0: 11111111"));
}

}  // namespace
}  // namespace gg::script
