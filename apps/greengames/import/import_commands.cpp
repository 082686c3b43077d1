#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "../commands.hpp"
#include "common/program.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/platform/programs.hpp"
#include "greengames/text/json.hpp"
#include "importing.hpp"

namespace gg::commands {
namespace {

/// Shows a batch's progress on one line of a terminal, and clears it at the end.
void show_progress(const Progress& progress) {
  constexpr std::uint64_t width = 24;
  const auto [stage, file, done, total] = progress;
  if (stage != Stage::converting || total < 2) return;
  std::string line;
  if (done < total) {
    line = fmt::format("[{:<{}}] {}/{} {:.40}", std::string(width * done / total, '#'), width, done, total,
                       printable(Path(file).filename().string()));
  }
  std::fputs(("\r\x1b[K" + line).c_str(), stderr);
}

/// Has the viewer draw each model beside its source, or throws a `Refusal` that says why it cannot.
void draw_comparison(const import::Batch& batch, const Path& game, const std::string& picture,
                     const std::string& layers, const Host& host) {
  const auto is_picture = [&](const Path& source) { return host.files().is_same(source, picture); };
  std::vector<std::string> words{"captura", "--json", "--salida", picture};
  if (!layers.empty()) words.insert(words.end(), {"--capas", layers});
  words.emplace_back("--");
  for (const auto& [asset, stored] : batch.imported) {
    if (std::ranges::any_of(asset.sources, is_picture)) {
      throw Refusal({}, {}, "it would overwrite a source", "give --vista another name");
    }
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
  const import::Options options = read_import_options(arguments);
  const std::vector<std::string> files = arguments.values("FILE");
  const Path game = *arguments.text("--juego");
  Host watched = host;
  if (isatty(STDERR_FILENO) != 0) watched.on_progress = show_progress;
  const import::Batch batch =
      import::import_files(std::vector<Path>(files.begin(), files.end()), game, options, report.diagnostics, watched);
  if (report.json) {
    write_assets(batch, report.fields);
  } else {
    report.text = describe_batch(batch, game);
  }
  const std::optional<std::string> picture = arguments.text("--vista");
  if (!picture || batch.imported.empty()) return;
  try {
    draw_comparison(batch, game, *picture, options.layers, host);
    report.fields.field("picture", *picture);
    report.text += fmt::format("drew each source beside its result in {}\n", printable(*picture));
  } catch (const Refusal& refusal) {  // The import stands all the same.
    const Diagnostic& cause = refusal.diagnostic;
    report.diagnostics.warning(Code::preview_not_drawn, {*picture}, "not drawn: " + cause.message, cause.fix);
  }
}

}  // namespace

std::vector<cli::Command> for_importing() {
  return {{.name = "importar",
           .alias = "import",
           .summary = "Fit models, images and sounds into a game",
           .examples = {"greengames importar heroe.fbx --juego games/mi-juego --alto 1.8 --colision capsula --autor "
                        "MiEstudio --licencia CC-BY-4.0",
                        "greengames importar heroe.fbx --animaciones Idle.fbx Walking.fbx --juego games/mi-juego",
                        "greengames importar kit/ --juego games/mi-juego --autor MiEstudio --licencia propia"},
           .options = import_options(),
           .run = run_import}};
}

}  // namespace gg::commands
