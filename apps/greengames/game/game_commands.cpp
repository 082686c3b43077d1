#include <fmt/format.h>

#include <sstream>

#include "../commands.hpp"
#include "greengames/archive/archive_files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/additions.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/game.hpp"
#include "greengames/game/output_guard.hpp"
#include "greengames/game/package.hpp"
#include "greengames/game/starter.hpp"
#include "greengames/import/lighten.hpp"
#include "greengames/script_check/check.hpp"
#include "info.hpp"
#include "options/profile_option.hpp"
#include "web_output.hpp"

namespace gg::commands {
namespace {

/// For the script editor. They belong in a game's folder but not in its package, so they are not listed as skipped.
constexpr const char* declarations_path = "greengames.d.ts";
constexpr const char* editor_settings_path = "jsconfig.json";

void check_scripts(const game::Game& game, Diagnostics& problems) {
  script_check::Sources sources;
  for (const auto& [path, bytes] : game.files) {
    if (game::is_script_path(path) || game::is_script_data_path(path)) sources.emplace(path, *game.text(path));
  }
  script_check::check_scripts(sources, problems);
}

game::Game load_checked(const Path& path, Diagnostics& problems, const Host& host) {
  game::Game game = game::load(path, check_scripts, problems, game::Boxes::of_hulls, host);
  std::erase(game.skipped, declarations_path);
  std::erase(game.skipped, editor_settings_path);
  std::erase(game.skipped, game::ledger_path);
  if (!game.skipped.empty()) problems.note("skipped, as not part of a game: " + listed(game.skipped, game::max_files));
  return game;
}

void report_written(const Path& path, std::size_t bytes, std::size_t files, cli::Report& report) {
  report.fields.field("path", path.string()).field("bytes", bytes);
  report.text = fmt::format("{}: {}, {}\n", printable(path.string()), counted(files, "file"), counted(bytes, "byte"));
}

void write_game(const Path& folder, const game::Files& files, cli::Report& report) {
  game::write_folder(folder, files);
  report_written(folder, game::total_of(game::sizes_of(files)), files.size(), report);
}

void create(const cli::Arguments& arguments, const Host& /*host*/, cli::Report& report) {
  const Path folder = *arguments.text("DIR");
  game::Files files = game::starter_game(folder);
  append(files[declarations_path], bytes_of(script_check::api_declarations()));
  append(files[editor_settings_path], bytes_of(script_check::editor_settings()));
  write_game(folder, files, report);
  report.text += fmt::format("play it with: greengames jugar {}\n", printable(folder.string()));
}

std::vector<game::AddedName> added_script_names() {
  const std::string_view declarations = script_check::api_declarations(), heading = script_check::additions_heading;
  std::istringstream words(std::string(declarations.substr(declarations.rfind(heading) + heading.size())));
  std::vector<game::AddedName> names;
  for (std::string word; words >> word;) {
    const std::size_t dot = word.find('.');
    names.push_back({word.substr(0, dot), dot == std::string::npos ? "" : word.substr(dot + 1)});
  }
  return names;
}

/// With `qualify`, places within a game start with its path.
/// A game's models must meet `wanted` as well as the contract.
Diagnostics check_path(const Path& path, bool qualify, const profile::Profile& wanted, bool contract_only,
                       const Host& host) {
  Diagnostics problems;
  game::attempt(problems, [&] {
    if (!is_game(path)) {
      contract::check_glb(read_file(path), path.string(), problems, wanted);
      return;
    }
    Diagnostics inside;
    const game::Game game = load_checked(path, inside, host);
    if (wanted.name != profile::contract.name && !inside.has_errors()) {
      for (const auto& [id, model] : game.models)
        contract::check_glb(game.bytes(model.path), model.path, inside, wanted);
    }
    if (contract_only && !inside.has_errors()) game::check_contract_only(game, added_script_names(), inside);
    // A package that has been read is within the limits, however ours would compress it.
    const auto fault = host.files().is_folder(path) ? game::packing_fault(game.files) : std::nullopt;
    if (fault) inside.add(*fault);
    for (Diagnostic problem : inside.items()) {
      if (qualify) problem.place.file = (path / problem.place.file).string();
      problems.add(std::move(problem));
    }
  });
  return problems;
}

void validate(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::vector<std::string> paths = arguments.values("PATH");
  const profile::Profile wanted = read_profile(arguments, profile::contract, host);
  report.fields.key("results").begin_array();
  for (const std::string& path : paths) {
    const Diagnostics problems = check_path(path, paths.size() > 1, wanted, arguments.has("--contrato"), host);
    const std::size_t warnings = problems.count(Severity::warning);
    report.diagnostics.add(problems);
    report.fields.begin_object().field("path", path).field("ok", !problems.has_errors()).end_object();
    report.text += fmt::format("{}: {}{}\n", printable(path),
                               problems.has_errors() ? counted(problems.count(Severity::error), "error") : "valid",
                               warnings > 0 ? ", " + counted(warnings, "warning") : "");
  }
  report.fields.end_array();
}

void inspect(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const archive::ArchiveFiles files(host.files());
  describe_path(*arguments.text("FILE"), read_profile(arguments, profile::contract, host), files.serving(host), report);
}

/// "games/mi-juego.ggx" for "games/mi-juego/".
Path package_beside(const Path& game) {
  if (!system_files().is_folder(game)) return game;
  Path folder = (game / "").lexically_normal().parent_path();
  if (!folder.has_filename() || folder.filename() == "..") folder = system_files().resolve(game);
  return folder += ".ggx";
}

void report_lightened(std::span<const import::Lightened> assets, cli::Report& report) {
  report.fields.key("fitted").begin_array();
  for (const auto& [path, before, bytes, from_source, loss] : assets) {
    report.fields.begin_object().field("path", path).field("bytesBefore", before).field("bytes", bytes);
    report.fields.field("fromSource", from_source).field("loss", loss).end_object();
    report.text +=
        fmt::format("  {}: {} to {}, from {}, with {:.1f} of 100 more lost\n", printable(path), with_commas(before),
                    counted(bytes, "byte"), from_source ? "its source" : "the game's file", loss);
  }
  report.fields.end_array();
}

void pack(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const Path source = *arguments.text("DIR");
  const std::optional<std::string> output = arguments.text("--salida");
  if (output && lower_extension(*output) != ".ggx") {
    cli::refuse_usage(fmt::format("--salida is \"{}\", which does not end in .ggx", *output),
                      "name a file such as mi-juego.ggx");
  }
  const game::OutputGuard guard(host);
  const std::optional<std::string> web = arguments.text("--web");
  const Path target = output ? Path(*output) : web ? Path(*web) : package_beside(source);
  game::Game game = load_checked(source, report.diagnostics, guard.host());
  std::vector<import::Lightened> lightened;
  if (arguments.has("--ajustar") && !report.diagnostics.has_errors()) {
    guard.check(target);
    lightened = import::lighten_to_pack(game.files, source, guard.host());
    Diagnostics again;
    if (!lightened.empty()) (void)game::validate(game.files, check_scripts, again, game::Boxes::of_hulls, host);
    for (const Diagnostic& fault : again.items()) {
      if (fault.severity == Severity::error) report.diagnostics.add(fault);
    }
  }
  if (report.diagnostics.has_errors()) {
    if (const auto fault = game::packing_fault(game.files)) report.diagnostics.add(*fault);
    report.text = "nothing was packed\n";
    return;
  }
  const Bytes package = game::pack(game.files, host);
  if (output || !web) {
    guard.write(target, package);
    report_written(target, package.size(), game.files.size(), report);
  }
  if (web) write_for_web(*web, game.manifest.title, package, guard, report);
  report.fields.key("skipped").array(game.skipped);
  report_lightened(lightened, report);
}

void unpack(const cli::Arguments& arguments, const Host& /*host*/, cli::Report& report) {
  write_game(*arguments.text("--salida"), game::read_package(*arguments.text("FILE")), report);
}

cli::Option operand(std::string name, std::string help, cli::Arity arity = cli::Arity::one) {
  return {.name = std::move(name), .help = std::move(help), .arity = arity, .required = true};
}

}  // namespace

std::vector<cli::Command> for_games() {
  return {
      {.name = "nuevo",
       .alias = "new",
       .summary = "Create a small playable game",
       .examples = {"greengames nuevo games/mi-juego"},
       .options = {operand("DIR", "A new folder, or one with only hidden files")},
       .run = create},
      {.name = "validar",
       .alias = "validate",
       .summary = "Check games, packages or models against the format or a profile",
       .examples = {"greengames validar games/mi-juego", "greengames validar robot.glb mi-juego.ggx --json",
                    "greengames validar heroe.glb --perfil movil.json"},
       .options = {operand("PATH", "Game folders, .ggx packages or .glb files", cli::Arity::many),
                   profile_option(profile::contract),
                   {"--contrato", "--contract", "", "Also refuse what greengames adds to API 1.2", cli::Arity::flag}},
       .run = validate},
      {.name = "info",
       .alias = "inspect",
       .summary = "Show what a model or game holds, and its use of each limit",
       .examples = {"greengames info heroe.fbx", "greengames info games/mi-juego"},
       .options = {operand("FILE", "A model file, a game folder or a .ggx package"), profile_option(profile::contract)},
       .run = inspect},
      {.name = "empaquetar",
       .alias = "pack",
       .summary = "Validate a game and write it as one .ggx file, or for a browser",
       .examples = {"greengames empaquetar games/mi-juego", "greengames empaquetar games/mi-juego --ajustar",
                    "greengames empaquetar games/mi-juego --web mi-juego.html"},
       .options =
           {operand("DIR", "The game"),
            {.name = "--salida", .alias = "--output", .value = "F.ggx", .help = "The package (default: DIR.ggx)"},
            {"--web", "", "DIR|F.zip|F.html",
             "Write it with the player instead: as a folder for a static host, an archive of that, or one file"},
            {"--ajustar", "--fit", "", "Make assets smaller in the package, as far as it needs to fit",
             cli::Arity::flag}},
       .run = pack},
      {.name = "desempaquetar",
       .alias = "unpack",
       .summary = "Write the files of a .ggx package into a folder",
       .examples = {"greengames desempaquetar games/mi-juego.ggx --salida games/copia"},
       .options = {operand("FILE", "The package"),
                   {.name = "--salida",
                    .alias = "--output",
                    .value = "DIR",
                    .help = "A new folder, or one with only hidden files",
                    .required = true}},
       .run = unpack},
  };
}

}  // namespace gg::commands
