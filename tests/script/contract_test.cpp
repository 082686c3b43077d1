// The contract's own examples, character for character.
#include "fixture.hpp"

namespace gg::script {
namespace {

TEST(Contract, AModelInTheScene) {
  Played game("", on_floor(R"({ "id": "guardia", "forma": "modelo", "modelo": "robot", "animacion": "caminar",
  "posicion": [4, 0.9, 0], "rotacion": [0, 90, 0], "tamano": [1.1, 1.8, 0.6], "material": "blanco" })"),
              {{"modelos/robot.json", R"({ "colision": { "tipo": "capsula" } })"},
               {"creditos.json",
                R"([{ "recurso": "modelos/robot", "titulo": "robot.glb", "autor": "Ana", "licencia": "CC-BY-4.0",
   "origen": "Kit de plataformas", "cambios": "Convertido al formato del juego." }])"}});
  game.run(90, {{1, 0}});
  EXPECT_EQ(game.piece("guardia").position, vec3(4, 0.9F, 0));
  EXPECT_EQ(game.piece("guardia").clips.current.clip, 1);
  EXPECT_FLOAT_EQ(game.piece("guardia").clips.current.time_at(90), 0.5F);
  EXPECT_NEAR(game.player().position.x, 4 - 0.55 - 0.4, 0.03);  // Against a capsule as wide as the larger side.
}

TEST(Contract, CharactersWithAModel) {
  EXPECT_NE(Played("", on_floor("", R"("avatar": { "modelo": "robot" })")).player().asset, nullptr);
  EXPECT_NE(Played("jugador.apariencia = { modelo: 'robot' }").run(0).player().asset, nullptr);
  Played game("mundo.crearActor({ id: 'a', posicion: [3, 0, 0], apariencia: { modelo: 'robot' } })");
  EXPECT_EQ(game.run(1).world().actor("a")->clips.current.clip, 0);
}

TEST(Contract, FromTheScript) {
  Played game(R"(
const robot = mundo.crearModelo('robot', { id: 'r1', posicion: [0, 0.9, 5], escala: 1 });   // piece at natural size
robot.clips;                                    // ['quieto', 'caminar', 'saludar']
robot.reproducir('saludar', { repetir: false, mezcla: 0.2, velocidad: 1 });   // from the start
robot.alTerminarClip((clip) => robot.reproducir('quieto'));                    // only clips that do not repeat
robot.animacion;                                // 'saludar' (null at rest); assigning it plays it in a loop
robot.pararAnimacion(0.3);                      // back to rest, blending for 0.3 s
mundo.modelo('robot');                          // { id, tamano, clips: [{ nombre, duracion }], triangulos }
mundo.modelos();                                // ids of the game's models
console.log(robot.clips, robot.animacion, robot.posicion, robot.tamano);
console.log(mundo.modelo('robot'));
console.log(mundo.modelos());)");
  EXPECT_THAT(game.run(120).log,
              ElementsAre(R"(0: ["quieto","caminar","saludar"] null [0,0.9,5] [1,2,0.5])",
                          R"(0: {"id":"robot","tamano":[1,2,0.5],"clips":[{"nombre":"quieto","duracion":2},)"
                          R"({"nombre":"caminar","duracion":1},{"nombre":"saludar","duracion":1.5}],"triangulos":12})",
                          R"(0: ["cubo","cuna","denso","heroe","hoja","humo","robot","saltarin"])"));
  EXPECT_EQ(game.piece("r1").animation, "");
  EXPECT_EQ(game.piece("r1").clips.blend_seconds, 0.3);
}

TEST(Contract, Textures) {
  Played game(R"(mundo.crearPieza({ "forma": "lamina", "textura": "cartel", "tamano": [2, 1, 0.2] });
                 for (const p of mundo.piezas().slice(1)) console.log(p.material, p.textura, p.espejo, p.mirarCamara);)",
              on_floor(R"({ "id": "muro", "forma": "caja", "posicion": [5, 1, 0], "tamano": [1, 1, 1],
                            "material": { "color": "blanco", "textura": "ladrillo", "repetir": [2, 2] } },
                          { "forma": "lamina", "textura": "cartel", "tamano": [2, 1, 0.2] })"));
  EXPECT_THAT(game.run(1).log,
              ElementsAre(R"(0: {"color":"blanco","textura":"ladrillo","repetir":[2,2]} null false false)",
                          "0: blanco cartel false false", "0: blanco cartel false false"));
}

TEST(Contract, RecordedSounds) {
  Played game("sonido.muestra('campana', { volumen: 0.8, tono: 1.2, para: jugador })");
  ASSERT_EQ(game.run(1).sounds.size(), 1);
  EXPECT_EQ(game.sounds[0].id, "campana");
  EXPECT_EQ(game.sounds[0].volume, 0.8F);
  EXPECT_EQ(game.sounds[0].pitch, 1.2F);
  EXPECT_EQ(game.sounds[0].listener, world::player_handle);
}

}  // namespace
}  // namespace gg::script
