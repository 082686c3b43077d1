#include "greengames/game/starter.hpp"

#include "greengames/game/manifest.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::game {
namespace {

constexpr std::string_view minimal_scene = R"({
  "avatar": { "posicion": [0, 0, 0] },
  "piezas": [
    { "id": "suelo", "forma": "caja", "posicion": [0, -0.5, 0], "tamano": [40, 1, 40], "material": "gris" }
  ]
}
)";

constexpr std::string_view starter_scene = R"({
  "gravedad": 20,
  "cielo": "celeste",
  "avatar": { "posicion": [0, 0, 0] },
  "piezas": [
    { "id": "suelo", "forma": "caja", "posicion": [0, -0.5, 0], "tamano": [40, 1, 40], "material": "verde" },
    { "id": "escalon", "forma": "caja", "posicion": [3, 0.3, 6], "tamano": [2, 0.6, 2], "material": "naranja" },
    { "id": "plataforma", "forma": "caja", "posicion": [0, 0.8, 9], "tamano": [2, 0.4, 2], "material": "azul",
      "movimiento": { "hasta": [3, 0.8, 9], "duracion": 3 } },
    { "id": "moneda-1", "forma": "esfera", "posicion": [0, 1, 4], "tamano": [0.6, 0.6, 0.6], "material": "dorado",
      "solida": false, "grupo": "monedas" },
    { "id": "moneda-2", "forma": "esfera", "posicion": [3, 1.6, 6], "tamano": [0.6, 0.6, 0.6], "material": "dorado",
      "solida": false, "grupo": "monedas" },
    { "id": "moneda-3", "forma": "esfera", "posicion": [0, 2.4, 9], "tamano": [0.6, 0.6, 0.6], "material": "dorado",
      "solida": false, "grupo": "monedas" }
  ]
}
)";

constexpr std::string_view starter_script = R"(// @ts-check
const coins = mundo.piezas({ grupo: 'monedas' });
let left = coins.length;
mundo.mensaje(`Collect the ${left} coins`);

for (const coin of coins) {
  coin.alTocar((other) => {
    if (other !== jugador) return;
    coin.destruir();
    left -= 1;
    sonido.tono(880, 0.1);
    mundo.mensaje(left > 0 ? `${left} to go` : 'You win!');
  });
}
)";

Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace

Files minimal_game(const Path& folder) {
  const Path named = (folder / "").lexically_normal().parent_path();
  const Path whole = named.has_filename() && named.filename() != "." && named.filename() != ".."
                         ? named
                         : system_files().resolve(folder);
  const std::string name = as_utf8(whole.filename().string());
  const std::string id = slug(name);
  return {{manifest_path, to_bytes(write_manifest({.id = id.empty() ? "juego" : id, .title = name}))},
          {scene_path, to_bytes(minimal_scene)}};
}

Files starter_game(const Path& folder) {
  Files files = minimal_game(folder);
  files[scene_path] = to_bytes(starter_scene);
  files[main_script_path] = to_bytes(starter_script);
  return files;
}

}  // namespace gg::game
