#include <fmt/format.h>

#include <algorithm>

#include "greengames/import/asset.hpp"
#include "greengames/text/unicode.hpp"
#include "importing.hpp"

namespace gg::commands {
namespace {

using cli::Arity;

constexpr double least_size = 1e-6;
constexpr double most_size = 1e6;
constexpr std::int64_t least_bytes = 1000;

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(" \t") + 1);
  return text.erase(0, text.find_first_not_of(" \t"));
}

std::string checked_id(const char* option, const std::string& id) {
  if (is_valid_id(id)) return id;
  cli::refuse_usage(
      fmt::format("{}: \"{}\" is not 1 to {} lower-case letters, digits and hyphens", option, id, limits::id_length),
      fmt::format("write it like \"{}\"", slug(id).empty() ? "robot-azul" : slug(id)));
}

std::vector<import::ClipChoice> read_clips(const cli::Arguments& arguments) {
  std::vector<import::ClipChoice> choices;
  for (const std::string& item : arguments.list("--clips")) {
    const std::size_t equals = item.rfind('=');
    choices.push_back({trimmed(item.substr(0, equals)),
                       equals == std::string::npos ? "" : checked_id("--clips", trimmed(item.substr(equals + 1)))});
  }
  return choices;
}

bool may_be_model(const Path& file) {
  return import::kind_of(file).value_or(game::AssetKind::model) == game::AssetKind::model;
}

void check_combination(const cli::Arguments& arguments) {
  const std::vector<std::string> files = arguments.values("FILE");
  const auto any_file = [&](const auto& matches) { return std::ranges::any_of(files, matches); };
  if (arguments.text("--juego")->empty()) cli::refuse_usage("--juego is empty", "give it the game's folder");
  if (arguments.has("--id") && files.size() > 1)
    cli::refuse_usage("--id names one asset, and there are several files",
                      "import them one at a time, or leave --id out");
  if (arguments.has("--alto") && arguments.has("--escala"))
    cli::refuse_usage("--alto and --escala both set the size", "give one of them");
  if (arguments.has("--capas") && !any_file([](const Path& file) { return lower_extension(file) == ".fo3d"; })) {
    cli::refuse_usage("--capas applies only to a .fo3d description", "leave it out");
  }
  if (const auto picture = arguments.text("--vista")) {
    if (lower_extension(*picture) != ".png")
      cli::refuse_usage("--vista writes a PNG", "give it a name that ends in .png");
    if (any_file([&](const Path& file) { return system_files().is_same(file, *picture); })) {
      cli::refuse_usage("--vista would overwrite a file that is being imported", "give it another name");
    }
  }
  if (any_file(may_be_model)) return;
  for (const char* name : {"--alto", "--escala", "--girar", "--arriba", "--colision", "--clips", "--animaciones",
                           "--triangulos", "--conservar", "--quitar", "--en-sitio", "--vista"}) {
    if (arguments.has(name)) cli::refuse_usage(fmt::format("{} applies only to models", name), "leave it out");
  }
}

}  // namespace

std::vector<cli::Option> import_options() {
  return {
      {"FILE", "", "", "Models, .fo3d descriptions, images, sounds, or folders of them", Arity::many, true},
      {"--juego", "--game", "DIR", "The game's folder, created if it does not exist", Arity::one, true},
      {"--id", "", "ID", "The asset's name (default: from the file's name)"},
      {"--alto", "--height", "METRES", "Scale to this height, centre, and stand on the ground"},
      {"--escala", "--scale", "FACTOR", "Scale about the origin"},
      {"--girar", "--turn", "DEGREES", "Turn about Y; the front should face +Z"},
      {"--arriba", "--up", "AXIS", "The axis that points up in the source", Arity::one, false, {"x", "y", "z"}},
      {"--colision",
       "--collision",
       "TYPE",
       "How the model collides (default: caja)",
       Arity::one,
       false,
       {"caja", "capsula", "envolvente", "ninguna"}},
      {"--clips", "", "A,B=NAME", "Keep only these clips, optionally renamed"},
      {"--animaciones", "--animations", "FILE", "Add the clips of these files", Arity::many},
      {"--en-sitio", "--in-place", "", "Remove the clips' horizontal travel", Arity::flag},
      {"--quitar", "--remove", "NODE,...", "Leave these parts out"},
      {"--conservar", "--keep", "NODE,...", "Keep these nodes through fitting"},
      {"--capas", "--layers", "1=2,...", "The outfit of a .fo3d description"},
      {"--triangulos", "--triangles", "N", "A tighter limit on triangles"},
      {"--peso", "--bytes", "BYTES", "A tighter limit on each file's size"},
      {"--texturas", "--textures", "PIXELS", "A tighter limit on each image's side"},
      {"--autor", "--author", "NAME", "For the credit, which needs an author and a licence"},
      {"--licencia", "--license", "LICENCE", "Such as CC-BY-4.0, or propia for your own work"},
      {"--titulo", "--title", "TEXT", "The credit's title (default: the file's name)"},
      {"--origen", "--origin", "TEXT", "Where it came from"},
      {"--cambios", "--changes", "TEXT", "What was changed (default: what the import did)"},
      {"--reemplazar", "--replace", "", "Replace an asset of the same id", Arity::flag},
      {"--vista", "--preview", "F.png", "Draw each source beside its result"},
  };
}

import::Options read_import_options(const cli::Arguments& arguments) {
  check_combination(arguments);
  const auto text = [&](const char* name) { return trimmed(arguments.text(name).value_or("")); };
  const auto tighter = [&](const char* name, std::int64_t least, auto& limit, profile::Limit which) {
    if (const auto given = arguments.integer(name, least, static_cast<std::int64_t>(profile::contract[which])))
      limit = *given;
  };
  import::Options options;
  if (arguments.has("--id")) options.id = checked_id("--id", text("--id"));
  options.placement.up = text("--arriba") == "x"   ? import::Axis::x
                         : text("--arriba") == "z" ? import::Axis::z
                                                   : import::Axis::y;
  options.placement.turn_degrees = arguments.number("--girar", -3600, 3600).value_or(0);
  options.placement.scale = arguments.number("--escala", least_size, most_size).value_or(1);
  options.placement.height = arguments.number("--alto", least_size, most_size);
  options.collision = game::collision_type_named(text("--colision"));
  if (arguments.has("--clips")) options.clips = read_clips(arguments);
  options.animations.append_range(arguments.values("--animaciones"));
  tighter("--triangulos", 1, options.budget.triangles, profile::Limit::triangles);
  tighter("--peso", least_bytes, options.budget.bytes, profile::Limit::bytes);
  tighter("--texturas", 1, options.budget.image_side, profile::Limit::image_side);
  options.budget.keep = arguments.list("--conservar");
  options.remove = arguments.list("--quitar");
  options.in_place = arguments.has("--en-sitio");
  options.layers = text("--capas");
  options.credit = {.title = text("--titulo"),
                    .author = text("--autor"),
                    .license = text("--licencia"),
                    .origin = text("--origen"),
                    .changes = text("--cambios")};
  options.replace = arguments.has("--reemplazar");
  return options;
}

}  // namespace gg::commands
