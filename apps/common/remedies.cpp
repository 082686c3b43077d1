#include "common/program.hpp"

namespace gg::app {
namespace {

const char* spelling_of(Remedy remedy) {
  switch (remedy) {
      // clang-format off
    case Remedy::threads: return "--hilos";
    case Remedy::output: return "--salida";
    case Remedy::game_folder: return "--juego";
    case Remedy::asset_id: return "--id";
    case Remedy::replace: return "--reemplazar";
    case Remedy::credit: return "--autor and --licencia";
    case Remedy::clips: return "--clips";
    case Remedy::animations: return "--animaciones";
    case Remedy::keep_parts: return "--conservar";
    case Remedy::remove_parts: return "--quitar";
    case Remedy::only_parts: return "--solo";
    case Remedy::bones: return "--huesos";
    case Remedy::color_map: return "--textura";
    case Remedy::profile: return "--perfil";
    case Remedy::image_side: return "--texturas";
    case Remedy::bytes: return "--peso";
    case Remedy::triangles: return "--triangulos";
    case Remedy::height: return "--alto";
    case Remedy::scale: return "--escala";
    case Remedy::up_axis: return "--arriba";
    case Remedy::hull: return "--colision envolvente";
    case Remedy::shown_clip: return "--clip";
    case Remedy::picture_size: return "--tamano";
    case Remedy::new_game: return "`greengames nuevo`";
    case Remedy::pack: return "`greengames empaquetar`";
    case Remedy::fit_package: return "`greengames empaquetar --ajustar`";
    case Remedy::unpack: return "`greengames desempaquetar`";
    case Remedy::bake: return "`greengames fo3d hornear`";
    case Remedy::correct_descriptions: return "`greengames fo3d comprobar --corregir`";
    case Remedy::check_descriptions: return "`greengames fo3d comprobar`";
    case Remedy::wardrobe: return "--vestuario";
    case Remedy::list_tokens: return "`greengames fo3d tokens`";
    case Remedy::import: return "`greengames importar`";
    case Remedy::convert: return "`greengames convertir`";
    case Remedy::reimport: return "`greengames reimportar`";
    case Remedy::remove_asset: return "`greengames quitar`";
    case Remedy::inspect: return "`greengames info`";
      // clang-format on
  }
  return "";
}

}  // namespace

Diagnostic with_flags(Diagnostic diagnostic) {
  std::string spelled;
  for (const Remedy remedy : diagnostic.remedies)
    spelled.append(spelled.empty() ? "" : ", ").append(spelling_of(remedy));
  if (!spelled.empty()) diagnostic.fix += " (" + spelled + ')';
  diagnostic.remedies.clear();
  return diagnostic;
}

}  // namespace gg::app
