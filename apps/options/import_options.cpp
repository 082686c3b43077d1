#include "options/import_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/import/asset.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::commands {
namespace {

using cli::Arity;
using profile::Limit;

constexpr double least_size = 1e-6;
constexpr double most_size = 1e6;
constexpr std::int64_t least_bytes = 1000;

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

/// Sets each option that was given.
struct OptionReader {
  const cli::Arguments& arguments;
  import::Options& options;
  Diagnostics& log;

  /// For what is not a path, and so need not keep its bytes.
  [[nodiscard]] std::string understood(const char* name, const std::string& typed) const {
    const std::string meant = as_utf8(typed);
    if (meant != typed) {
      log.warning(Code::not_utf8, {}, fmt::format("{} is not UTF-8, and is read as Windows-1252: \"{}\"", name, meant),
                  "if that is wrong, set the terminal or save the script as UTF-8");
    }
    return trimmed(meant);
  }

  [[nodiscard]] std::vector<std::string> items(const char* name) const {
    std::vector<std::string> all = arguments.list(name);
    for (std::string& item : all) item = understood(name, item);
    return all;
  }

  void set(const char* name, std::string& text) const {
    if (const auto given = arguments.text(name)) text = understood(name, *given);
  }

  void set(const char* name, std::vector<std::string>& list) const {
    if (arguments.has(name)) list = items(name);
  }

  void placement() const {
    import::Placement& placed = options.placement;
    if (arguments.has("--alto") && arguments.has("--escala"))
      cli::refuse_usage("--alto and --escala both set the size", "give one of them");
    if (arguments.has("--alto") || arguments.has("--escala")) {
      placed.scale = arguments.number("--escala", least_size, most_size).value_or(1);
      placed.height = arguments.number("--alto", least_size, most_size);
    }
    if (const auto axis = arguments.text("--arriba")) placed.up = static_cast<import::Axis>(axis->front() - 'x');
    placed.turn_degrees = arguments.number("--girar", -3600, 3600).value_or(placed.turn_degrees);
  }

  void budget() const {
    profile::Budget& tighter = options.budget;
    const auto most = [&](Limit limit, std::int64_t ceiling = std::numeric_limits<std::int64_t>::max()) {
      return static_cast<std::int64_t>(std::min<std::uint64_t>(tighter.profile[limit], ceiling));
    };
    if (const auto given = arguments.integer("--triangulos", 1, most(Limit::triangles))) tighter.triangles = *given;
    if (const auto given = arguments.bytes("--peso", least_bytes, most(Limit::bytes))) tighter.bytes = *given;
    if (const auto given = arguments.integer("--texturas", 1, most(Limit::image_side, limits::source_image_side)))
      tighter.image_side = static_cast<int>(*given);
    set("--conservar", tighter.keep);
    if (const auto effort = arguments.text("--esfuerzo"))
      tighter.effort = effort == "rapido" ? profile::Effort::quick : profile::Effort::normal;
  }

  void clips() const {
    if (arguments.has("--animaciones")) options.animations = {std::from_range, arguments.values("--animaciones")};
    options.in_place |= arguments.has("--en-sitio");
    if (arguments.has("--clips")) options.clips.emplace();
    for (const std::string& item : items("--clips")) {
      const std::size_t equals = item.rfind('=');
      import::ClipChoice& choice = options.clips->emplace_back(trimmed(item.substr(0, equals)));
      if (equals == std::string::npos) continue;
      choice.name = trimmed(item.substr(equals + 1));
      if (options.budget.profile.clip_ids) checked_id("--clips", choice.name);
    }
  }

  void bones() const {
    if (arguments.has("--huesos")) options.bones.clear();
    for (const std::string& item : items("--huesos")) {
      const std::size_t equals = item.find('=');
      if (equals == 0 || equals >= item.size() - 1) {
        cli::refuse_usage(fmt::format("--huesos: \"{}\" is not a pair", item),
                          "write the clip file's bone, then the model's: pelvis=Hips");
      }
      options.bones.push_back({trimmed(item.substr(0, equals)), trimmed(item.substr(equals + 1))});
    }
  }

  /// A file's name may hold an equals sign or a comma, so what names a file is never split.
  void add_color_maps(const std::string& typed) const {
    if (system_files().exists(typed)) return options.color_maps.push_back({"", typed});
    const std::size_t equals = typed.find('='), comma = typed.find(',');
    const std::string file = equals == std::string::npos ? typed : typed.substr(equals + 1);
    if (comma != std::string::npos && !system_files().exists(file)) {
      add_color_maps(typed.substr(0, comma));
      add_color_maps(trimmed(typed.substr(comma + 1)));
    } else if (!typed.empty()) {
      options.color_maps.push_back(
          {equals == std::string::npos ? "" : understood("--textura", typed.substr(0, equals)), trimmed(file)});
    }
  }

  void parts() const {
    set("--quitar", options.remove);
    set("--solo", options.only);
    set("--capas", options.layers);
    set("--vestuario", options.wardrobe);
    if (arguments.has("--textura")) options.color_maps.clear();
    for (const std::string& typed : arguments.values("--textura")) add_color_maps(typed);
  }

  void for_game() const {
    if (const auto type = arguments.text("--colision")) options.collision = game::collision_type_named(*type);
    set("--titulo", options.credit.title);
    set("--autor", options.credit.author);
    set("--licencia", options.credit.license);
    set("--origen", options.credit.origin);
    set("--cambios", options.credit.changes);
  }
};

bool may_be_model(const Path& file) {
  return import::kind_of(file).value_or(game::AssetKind::model) == game::AssetKind::model;
}

}  // namespace

std::string checked_id(const char* option, const std::string& id) {
  if (is_valid_id(id)) return id;
  cli::refuse_usage(
      fmt::format("{}: \"{}\" is not 1 to {} lower-case letters, digits and hyphens", option, id, limits::id_length),
      fmt::format("write it like \"{}\"", slug(id).empty() ? "robot-azul" : slug(id)));
}

std::vector<cli::Option> shaping_options() {
  return {
      {"--alto", "--height", "METRES", "Scale to this height, centre, and stand on the ground"},
      {"--escala", "--scale", "FACTOR", "Scale about the origin"},
      {"--girar", "--turn", "DEGREES", "Turn about Y; the front should face +Z"},
      {"--arriba", "--up", "AXIS", "The axis that points up in the source", Arity::one, false, {"x", "y", "z"}},
      {"--clips", "", "A,B=NAME", "Keep only these clips: names, patterns, A@1-2 for a range, A+B for both at once"},
      {"--animaciones", "--animations", "FILE", "Add the clips of these files", Arity::many},
      {"--huesos", "--bones", "A=B,...", "Pair bone A of those files with bone B of the model"},
      {"--en-sitio", "--in-place", "", "Remove the clips' horizontal travel", Arity::flag},
      {"--solo", "--only", "NODE,...", "Keep only these parts"},
      {"--quitar", "--remove", "NODE,...", "Leave these parts out"},
      {"--conservar", "--keep", "NODE,...", "Keep these nodes through fitting"},
      {"--textura", "--texture", "[MATERIAL=]FILE",
       "A colour map, for one material or for all that lack one; may be repeated", Arity::repeated},
      {"--capas", "--layers", "1=2,...", "The outfit of a .fo3d description"},
      {"--triangulos", "--triangles", "N", "A tighter limit on triangles"},
      {"--peso", "--bytes", "BYTES", "A tighter limit on each file's size, such as 500KB"},
      {"--texturas", "--textures", "PIXELS", "A tighter limit on each image's side"},
      {"--esfuerzo",
       "--effort",
       "LEVEL",
       "rapido reduces a dense model without baking or measuring it",
       Arity::one,
       false,
       {"rapido", "normal"}},
  };
}

std::vector<cli::Option> game_options() {
  return {
      {"--colision",
       "--collision",
       "TYPE",
       "How the model collides (default: caja)",
       Arity::one,
       false,
       {"caja", "capsula", "envolvente", "compuesta", "ninguna"}},
      {"--vestuario", "--wardrobe", "LAYER,LAYER=A+B", "The layers of a .fo3d description that the game may change"},
      {"--autor", "--author", "NAME", "For the credit, which needs an author and a licence"},
      {"--licencia", "--license", "LICENCE", "Such as CC-BY-4.0, or propia for your own work"},
      {"--titulo", "--title", "TEXT", "The credit's title (default: the file's name)"},
      {"--origen", "--origin", "TEXT", "Where it came from"},
      {"--cambios", "--changes", "TEXT", "What was changed (default: what the import did)"},
  };
}

void apply_options(const cli::Arguments& arguments, import::Options& options, Diagnostics& log) {
  const OptionReader read{arguments, options, log};
  read.placement();
  read.budget();
  read.clips();
  read.bones();
  read.parts();
  read.for_game();
}

void check_options_apply(const cli::Arguments& arguments, std::span<const Path> files) {
  for (const std::string name : {"--capas", "--vestuario"}) {
    if (arguments.has(name) && !std::ranges::contains(files, ".fo3d", lower_extension))
      cli::refuse_usage(name + " applies only to a .fo3d description", "leave it out");
  }
  if (arguments.has("--huesos") && !arguments.has("--animaciones")) {
    cli::refuse_usage("--huesos pairs bones with those of other files' clips", "name those files with --animaciones");
  }
  if (std::ranges::any_of(files, may_be_model)) return;
  for (const char* name : {"--alto", "--escala", "--girar", "--arriba", "--colision", "--clips", "--animaciones",
                           "--triangulos", "--conservar", "--quitar", "--solo", "--textura", "--en-sitio", "--vista"}) {
    if (arguments.has(name)) cli::refuse_usage(fmt::format("{} applies only to models", name), "leave it out");
  }
}

}  // namespace gg::commands
