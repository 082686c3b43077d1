#include "games.hpp"

#include "greengames/gltf/write.hpp"

namespace gg::test {

void TestGame::add_model(const std::string& id, const Model& model) {
  folder.write("modelos/" + id + ".glb", as_text(gltf::write(model).bytes));
}

void TestGame::start(const std::string& members, const std::string& script) {
  match.reset();
  folder.write("juego.json",
               R"({ "formato": 1, "api": "1.2", "id": "prueba", "titulo": "Prueba", "acciones": )" + actions + "}");
  folder.write("escenas/principal.json", "{" + members + "}");
  folder.write("scripts/principal.js", script);
  Diagnostics problems;
  game = script::load_game(folder.path(), problems);
  if (problems.has_errors()) throw std::runtime_error(text_of(problems));
  match.emplace(game);
  step(0);
}

void TestGame::step(int ticks, const world::Input& input) {
  for (int tick = 0; tick < ticks; ++tick) match->step(input);
  if (match->failure()) throw std::runtime_error(describe(*match->failure()));
}

}  // namespace gg::test
