#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "capture_outfit.hpp"
#include "commands.hpp"
#include "common/watchdog.hpp"
#include "greengames/archive/archive_files.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/game/output_guard.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/script/match.hpp"
#include "greengames/sources/read.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "greengames/view/player/overlay.hpp"
#include "greengames/view/player/shapes.hpp"
#include "greengames/view/render/shots.hpp"

namespace gg::commands {
namespace {

constexpr int tile_gap = 4;
constexpr double latest_seconds = 3600;

enum class Kind { model, description, game };

Kind kind_of(const Path& path) {
  if (system_files().is_folder(path) || lower_extension(path) == ".ggx") return Kind::game;
  return fo3d::is_description_name(path.filename().string()) ? Kind::description : Kind::model;
}

/// One run of the command. A picture is empty where errors were reported instead.
struct Capture {
  const cli::Arguments& arguments;
  const Host& host;
  const cli::Report& report;
  Diagnostics& log;
  view::Shot shot;
  bool captioned = false;
  double seconds = arguments.number("--tiempo", 0, latest_seconds).value_or(0);
  view::Studio studio{host, view::imgui_captions()};
  std::string sprite_table;

  [[nodiscard]] Model read_model(const Path& path) const {
    if (kind_of(path) == Kind::description) {
      return fo3d_bake::read_outfit(path, arguments.text("--capas").value_or(""), log, host);
    }
    const bool clips = arguments.has("--clip") || arguments.has("--tiempo") || arguments.has("--hoja");
    Diagnostics found;
    Model model = sources::read_model(path, {.clips = clips}, found, host).model;
    for (const Diagnostic& diagnostic : found.items()) {
      if (diagnostic.severity != Severity::note) log.add(diagnostic);  // Notes tell what an import would leave out.
    }
    return model;
  }

  media::Bitmap model(const Path& path) {
    Model model = read_model(path);
    int clip = arguments.has("--tiempo") && !model.clips.empty() ? 0 : none;
    if (const auto name = arguments.text("--clip")) clip = view::clip_named(model, *name, path.string());
    if (captioned) {
      const vec3 size = rest_box(model).size();
      shot.caption += fmt::format("\n{}, {:.3g} x {:.3g} x {:.3g}", counted(count_triangles(model), "triangle"), size.x,
                                  size.y, size.z);
    }
    return shoot_model(studio, std::move(model), clip, static_cast<float>(seconds), shot);
  }

  media::Bitmap sheet(const Path& path) {
    Model model = read_model(path);
    if (model.clips.empty())
      throw Refusal(Code::no_such_shown_clip, {path.string()}, "has no clips", "leave --hoja out");
    std::vector<int> clips;
    for (const std::string& name : arguments.list("--clip"))
      clips.push_back(view::clip_named(model, name, path.string()));
    if (clips.empty()) {
      clips.resize(model.clips.size());
      std::ranges::iota(clips, 0);
    }
    return shoot_clips(studio, std::move(model), clips, shot);
  }

  media::Bitmap outfit(const Path& path) {
    OutfitPicture made = capture_outfit(path, arguments, static_cast<float>(seconds), studio, shot, log, host);
    sprite_table = std::move(made.frames);
    return std::move(made.picture);
  }

  media::Bitmap game(const Path& path) {
    const game::Game game = script::load_game(path, log, host);
    if (log.has_errors()) return {};
    const world::Recording inputs = read_inputs(arguments, game, host);
    const world::Tick last =
        arguments.has("--tiempo") ? std::llround(seconds * world::ticks_per_second) : inputs.last_tick();
    std::optional<app::Watchdog> watchdog(std::in_place, report);
    script::Match match(game, *inputs.seed, host);
    for (world::Tick tick = 1; tick <= last && !match.failure(); ++tick) {
      watchdog->beat();
      match.step(inputs.input_at(tick));
    }
    watchdog.reset();  // Drawing a large picture is not the script's time.
    if (!match.failure()) return shoot_game(studio, match.world(), arguments.has("--seguir"), shot);
    log.add(*match.failure());
    return {};
  }

  media::Bitmap picture(const Path& path) {
    if (captioned) shot.caption = printable((path.has_filename() ? path : path.parent_path()).filename().string());
    const Kind kind = kind_of(path);
    if (kind == Kind::game) return game(path);
    if (arguments.has("--hoja")) return sheet(path);
    return kind == Kind::description && !arguments.has("--clip") ? outfit(path) : model(path);
  }
};

/// An option that applies to none of the paths is a mistake, which would otherwise pass unseen.
void check_options(const cli::Arguments& arguments, const std::vector<std::string>& paths) {
  const auto needs = [&](std::initializer_list<const char*> options, const char* what, auto applies) {
    for (const std::string option : options) {
      if (arguments.has(option) && std::ranges::none_of(paths, applies, kind_of)) {
        cli::refuse_usage(option + " applies only to " + what, "leave it out");
      }
    }
  };
  needs({"--clip", "--hoja"}, "models and descriptions", [](Kind kind) { return kind != Kind::game; });
  needs({"--capas", "--anim", "--motor", "--direccion", "--sprites", "--muestrario"}, ".fo3d descriptions",
        [](Kind kind) { return kind == Kind::description; });
  needs({"--entradas", "--semilla", "--seguir"}, "games", [](Kind kind) { return kind == Kind::game; });
  for (const std::string sheet : {"--hoja", "--sprites", "--muestrario"}) {
    if (arguments.has(sheet) && paths.size() > 1) cli::refuse_usage(sheet + " takes one file", "run it once for each");
  }
  const auto excludes = [&](std::initializer_list<const char*> options, std::initializer_list<const char*> others) {
    for (const std::string option : options) {
      for (const char* other : others) {
        if (arguments.has(option) && arguments.has(other))
          cli::refuse_usage(option + " does not go with " + other, "leave one of them out");
      }
    }
  };
  excludes({"--anim", "--motor", "--direccion", "--sprites", "--muestrario"}, {"--clip", "--hoja"});
  excludes({"--motor", "--direccion", "--sprites"}, {"--giro", "--elevacion"});
  excludes({"--sprites"}, {"--muestrario", "--direccion", "--tiempo"});
  if (arguments.has("--fps") && !arguments.has("--sprites"))
    cli::refuse_usage("--fps applies only to --sprites", "leave it out");
  if (arguments.has("--pixeles") && !arguments.has("--motor") && !arguments.has("--direccion") &&
      !arguments.has("--sprites"))
    cli::refuse_usage("--pixeles applies only to the engine's view", "add --motor or --sprites");
}

view::Shot read_shot(const cli::Arguments& arguments, std::size_t count) {
  const media::Size usual = arguments.has("--hoja")         ? media::Size{144, 160}
                            : arguments.has("--muestrario") ? media::Size{224, 256}
                            : count > 1                     ? media::Size{512, 512}
                                                            : view::Shot().size;
  view::Shot shot{.size = read_size(arguments, usual),
                  .yaw = arguments.number("--giro", -360, 360),
                  .pitch = arguments.number("--elevacion", -90, 90),
                  .shadows = !arguments.has("--sin-sombras")};
  if (const auto text = arguments.text("--fondo")) {
    const std::optional<game::Color> color = game::parse_color(*text);
    if (!color) {
      cli::refuse_usage(fmt::format("--fondo: \"{}\" is not a colour", *text),
                        "write '#rrggbb' or one of " + listed(game::color_names(), 30));
    }
    shot.background = view::to_linear(*color);
  }
  return shot;
}

void run(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::vector<std::string> paths = arguments.values("PATH");
  const Path output = *arguments.text("--salida");
  if (lower_extension(output) != ".png") cli::refuse_usage("--salida must name a .png file", "end its name with .png");
  check_options(arguments, paths);
  const view::Shot shot = read_shot(arguments, paths.size());
  // An even number, so that pairs stay side by side.
  const int columns = paths.size() == 3 ? 3 : 2 * static_cast<int>(std::ceil(std::sqrt(paths.size()) / 2));
  view::tiled_size(shot.size, paths.size(), columns, tile_gap);  // Refuses before anything is read.

  const game::OutputGuard guard(host);
  guard.check(output);
  const Path table = Path(output).replace_extension(".json");
  if (arguments.has("--sprites") && host.files().exists(table) &&
      !(host.files().is_file(table) && is_sprite_table(host.files().read(table)))) {
    throw Refusal(Code::protected_output, {table.string()},
                  "the sheet's table would replace this file, which is not one", "give the sheet another name",
                  {Remedy::output});
  }
  const archive::ArchiveFiles files(guard.host().files());
  const Host reading = files.serving(guard.host());
  Capture capture{arguments, reading, report, report.diagnostics, shot, paths.size() > 1};
  std::vector<media::Bitmap> pictures;
  for (const std::string& path : paths) {
    pictures.push_back(capture.picture(path));
    if (report.diagnostics.has_errors()) return;
  }
  const media::Bitmap picture = view::tile(pictures, columns, tile_gap);
  if (!capture.sprite_table.empty()) guard.check(table);
  guard.write(output, encode_png(picture));
  report.fields.field("path", output.string()).field("width", picture.width).field("height", picture.height);
  report.text = fmt::format("{}: {}x{}\n", printable(output.string()), picture.width, picture.height);
  if (capture.sprite_table.empty()) return;
  guard.write(table, bytes_of(capture.sprite_table));
  report.fields.field("table", table.string());
  report.text += fmt::format("{}: its frames and anchors\n", printable(table.string()));
}

}  // namespace

cli::Command capture_command() {
  using enum cli::Arity;
  return {
      .name = "captura",
      .alias = "capture",
      .summary = "Draw a model, outfit or game as a PNG",
      .examples = {"greengames captura heroe.fbx --salida heroe.png --clip Run --tiempo 0.3",
                   "greengames captura heroe.fbx --hoja --salida clips.png",
                   "greengames captura heroe.fo3d --capas 1=2,3=1 --salida traje.png",
                   "greengames captura heroe.fo3d --sprites --anim Unarmed Walk --salida caminar.png",
                   "greengames captura games/mi-juego --salida juego.png"},
      .options = {{"PATH", "", "", "Models, .fo3d descriptions or games; several are drawn side by side", many, true},
                  {"--salida", "--output", "F.png", "The picture to write", one, true},
                  {"--clip", "", "NAME", "The clip to pose a model with; for --hoja, a list"},
                  {"--tiempo", "--time", "S", "Seconds into the clip or the game"},
                  {"--hoja", "--sheet", "", "Draw a contact sheet of the clips", flag},
                  {"--capas", "--layers", "1=2,3=1", "A description's layer values"},
                  {"--anim", "", "STATE ACTION", "A description's animation", two},
                  {"--motor", "--engine", "", "Show a description as the FOnline engine does", flag},
                  {"--direccion", "--direction", "0-5", "The same, facing this direction (default: 2)"},
                  {"--pixeles", "--pixels", "N", "Pixels a unit in that view (default: 40)"},
                  {"--sprites", "", "", "Draw six directions by frames, and write a JSON of them beside the PNG", flag},
                  {"--fps", "", "N", "Frames a second of the sprites (default: 10)"},
                  {"--muestrario", "--samples", "LAYER", "Draw every value of a layer, labelled, on one sheet"},
                  inputs_option("Play a game with this recording or input file first"),
                  seed_option(),
                  {"--seguir", "--follow", "", "Show a game as its player sees it, with its interface", flag},
                  size_option("The size of each picture (default: 800x600)"),
                  {"--giro", "--yaw", "DEG", "The camera's angle about Y; 0 sees the front"},
                  {"--elevacion", "--pitch", "DEG", "The camera's angle above the horizon"},
                  {"--fondo", "--background", "COLOUR", "A colour name or #rrggbb"},
                  no_shadows_option()},
      .run = run};
}

}  // namespace gg::commands
