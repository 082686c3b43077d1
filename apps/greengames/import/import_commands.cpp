#include <fmt/format.h>

#include "../commands.hpp"
#include "common/program.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/import/conversion.hpp"
#include "greengames/platform/programs.hpp"
#include "greengames/profile/engines.hpp"
#include "greengames/text/json.hpp"
#include "options/import_options.hpp"
#include "options/profile_option.hpp"
#include "report.hpp"

namespace gg::commands {
namespace {

/// Has the viewer draw each model beside its source, or throws a `Refusal` that says why it cannot.
void draw_comparison(const import::Batch& batch, const Path& game, const std::string& picture,
                     const std::string& layers, const Host& host) {
  std::vector<std::string> words{"captura", "--json", "--salida", picture};
  if (!layers.empty()) words.insert(words.end(), {"--capas", layers});
  words.emplace_back("--");
  for (const auto& [asset, stored, staleness] : batch.imported) {
    if (asset.kind != game::AssetKind::model) continue;
    const bool replaced = !stored.original.empty() && host.files().is_same(asset.sources.front(), game / asset.path);
    words.push_back(replaced ? game / stored.original : asset.sources.front());
    words.push_back(game / asset.path);
  }
  if (words.back() == "--") throw Refusal({}, {}, "no model was imported", "--vista draws only models");

  const ProgramOutcome outcome = run_program(app::sibling("greengames-view"), words, {}, host);
  if (outcome.signal == 0 && outcome.status == 0) return;
  const JsonDocument answer(outcome.output.empty() ? "{}" : as_text(outcome.output), picture, Code::preview_not_drawn);
  for (const Json item : answer.root()["diagnostics"].items()) {
    if (item["severity"].string() != "error") continue;
    throw Refusal({}, {}, std::string(item["message"].string().value_or("")),
                  std::string(item["fix"].string().value_or("")));
  }
  throw Refusal({}, {}, "the viewer stopped", "run `greengames captura` to see why");
}

void run_import(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::vector<Path> files(std::from_range, arguments.values("FILE"));
  const Path game = *arguments.text("--juego");
  const std::optional<std::string> picture = arguments.text("--vista");
  if (game.empty()) cli::refuse_usage("--juego is empty", "give it the game's folder");
  if (arguments.has("--id") && files.size() > 1) {
    cli::refuse_usage("--id names one asset, and there are several files",
                      "import them one at a time, or leave --id out");
  }
  if (picture && lower_extension(*picture) != ".png")
    cli::refuse_usage("--vista writes a PNG", "give it a name that ends in .png");
  check_options_apply(arguments, files);
  import::Options options{.replace = arguments.has("--reemplazar")};
  if (const auto id = arguments.text("--id")) options.id = checked_id("--id", *id);
  apply_options(arguments, options, report.diagnostics);

  const game::OutputGuard guard(with_progress(host));
  if (picture) {
    for (const Path& file : files) guard.protect(file);
    for (const convert::ColorMap& map : options.color_maps) guard.protect(map.file);
    guard.check(*picture);
  }
  const import::Batch batch = import::import_files(files, game, options, report.diagnostics, guard.host());
  report_batch(batch, "imported", game, report);
  if (!picture || batch.imported.empty()) return;
  try {
    guard.check(*picture);
    draw_comparison(batch, game, *picture, options.layers, host);
    report.fields.field("picture", *picture);
    report.text += fmt::format("drew each source beside its result in {}\n", printable(*picture));
  } catch (const Refusal& refusal) {  // The import stands all the same.
    const Diagnostic& cause = refusal.diagnostic;
    const std::string why = cause.code == Code::protected_output ? cause.message : "not drawn: " + cause.message;
    report.diagnostics.warning(Code::preview_not_drawn, {*picture}, why, cause.fix);
  }
}

void run_conversion(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::vector<Path> files(std::from_range, arguments.values("FILE"));
  const Path output = *arguments.text("--salida");
  const bool names_other_model =
      import::kind_of(output) && lower_extension(output) != ".glb" && !host.files().is_folder(output);
  if (output.empty() || names_other_model) {
    cli::refuse_usage(fmt::format("--salida is \"{}\", and the result is a GLB", output.string()),
                      "name a .glb file or a folder");
  }
  check_options_apply(arguments, files);
  const game::OutputGuard guard(with_progress(host));
  import::Options options{.budget = {.profile = read_profile(arguments, profile::gltf, guard.host())}};
  apply_options(arguments, options, report.diagnostics);
  report_batch(import::convert_files(files, output, options, report.diagnostics, guard), "converted", {}, report);
}

}  // namespace

std::vector<cli::Command> for_importing() {
  using cli::Arity;
  cli::Command importing{
      .name = "importar",
      .alias = "import",
      .summary = "Fit models, images and sounds into a game",
      .examples = {"greengames importar heroe.fbx --juego games/mi-juego --alto 1.8 --colision capsula --autor "
                   "MiEstudio --licencia CC-BY-4.0",
                   "greengames importar heroe.fbx --animaciones Idle.fbx Walking.fbx --juego games/mi-juego",
                   "greengames importar kit/ --juego games/mi-juego --autor MiEstudio --licencia propia"},
      .options = {{"FILE", "", "", "Models, .fo3d descriptions, images, sounds, or folders and .zip files of them",
                   Arity::many, true},
                  {"--juego", "--game", "DIR", "The game's folder, created if it does not exist", Arity::one, true},
                  {"--id", "", "ID", "The asset's name (default: from the file's name)"}},
      .run = run_import};
  importing.options.append_range(shaping_options());
  importing.options.append_range(game_options());
  importing.options.push_back({"--reemplazar", "--replace", "", "Replace an asset of the same id", Arity::flag});
  importing.options.push_back({"--vista", "--preview", "F.png", "Draw each source beside its result"});

  cli::Command converting{
      .name = "convertir",
      .alias = "convert",
      .summary = "Convert models to GLB for any engine",
      .examples = {"greengames convertir heroe.fbx -o heroe.glb",
                   "greengames convertir kit/ -o web/modelos --perfil web",
                   "greengames convertir heroe.fbx -o heroe.glb --triangulos 4000 --peso 500KB"},
      .options = {{"FILE", "", "", "Models, .fo3d descriptions, or folders and .zip files of models", Arity::many,
                   true},
                  {"--salida",
                   "--output",
                   "F.glb|DIR",
                   "The file to write, or a folder for several",
                   Arity::one,
                   true,
                   {},
                   "-o"},
                  profile_option(profile::gltf)},
      .run = run_conversion};
  converting.options.append_range(shaping_options());
  return {std::move(importing), std::move(converting)};
}

}  // namespace gg::commands
