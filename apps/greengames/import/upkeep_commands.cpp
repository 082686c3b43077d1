#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

#include "../commands.hpp"
#include "common/program.hpp"
#include "greengames/core/text.hpp"
#include "greengames/import/reimport.hpp"
#include "greengames/import/removal.hpp"
#include "greengames/text/unicode.hpp"
#include "options/import_options.hpp"
#include "report.hpp"

namespace gg::commands {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

void report_reimport(const import::Batch& batch, const Path& game, cli::Report& report) {
  report_batch(batch, "imported", game, report);
  report.fields.field("upToDate", batch.up_to_date);
  if (batch.up_to_date > 0) {
    report.text += fmt::format("{} up to date\n", counted(batch.up_to_date, "asset is", "assets are"));
  } else if (batch.imported.empty() && batch.failed == 0) {
    report.text += "the game remembers no import\n";
  }
}

/// Waits until the sources differ from `handled` and have stopped changing, since exporters write in pieces.
std::uint64_t wait_for_change(const Path& game, std::uint64_t handled, const Host& host) {
  constexpr std::chrono::milliseconds between_looks(150);
  for (std::uint64_t last = handled; is_interrupted == 0;) {
    std::this_thread::sleep_for(between_looks);
    const std::uint64_t now = import::sources_stamp(game, host);
    if (now != handled && now == last) return now;
    last = now;
  }
  return handled;
}

/// Prints each round as it ends, until Ctrl-C. The report is left with the last import of each asset.
void watch(const Path& game, import::ReimportOptions options, const Host& host, cli::Report& report) {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int which) {
      is_interrupted = 1;
      std::signal(which, SIG_DFL);  // A second one does not wait for the round to end.
    });
  }
  import::Batch all;
  std::string last_problems;
  std::uint64_t stamp = import::sources_stamp(game, host);
  for (bool is_first = true; is_interrupted == 0; is_first = false, stamp = wait_for_change(game, stamp, host)) {
    cli::Report round;
    import::Batch batch;
    try {
      batch = import::reimport(game, options, round.diagnostics, host);
    } catch (const Refusal& refusal) {
      if (is_first) throw;
      round.diagnostics.add(refusal.diagnostic);
    }
    options = {.ids = options.ids};  // What was adjusted is now remembered.
    std::string problems;
    for (const Diagnostic& problem : round.diagnostics.items()) problems += describe(app::with_flags(problem));
    // An import changes the ledger, so a round with nothing new follows it.
    if (!is_first && batch.imported.empty() && (problems.empty() || last_problems.contains(problems))) {
      last_problems = problems;
      continue;
    }
    last_problems = problems;
    if (is_first || !batch.imported.empty()) report_reimport(batch, game, round);
    std::FILE* const stream = report.json ? stderr : stdout;
    fmt::print(stream, "{}", as_utf8(problems + round.text));
    std::fflush(stream);
    if (is_first) fmt::println(stderr, "watching the sources; Ctrl-C stops");
    all.up_to_date = batch.up_to_date;
    for (import::Imported& imported : batch.imported) {
      std::erase_if(all.imported, [&](const import::Imported& old) { return old.asset.path == imported.asset.path; });
      imported.asset.model = {};
      all.imported.push_back(std::move(imported));
    }
  }
  if (report.json) report_reimport(all, game, report);
}

void run_reimport(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const Path game = *arguments.text("GAME");
  import::Options checked;  // So that wrong usage and warnings come once, whatever the game holds.
  apply_options(arguments, checked, report.diagnostics);
  const auto adjust = [&](import::Options& remembered) {
    Diagnostics repeated;
    apply_options(arguments, remembered, repeated);
  };
  const import::ReimportOptions options{arguments.values("ID"), adjust, arguments.has("--forzar")};
  if (arguments.has("--vigilar")) return watch(game, options, with_progress(host), report);
  report_reimport(import::reimport(game, options, report.diagnostics, with_progress(host)), game, report);
}

void run_removal(const cli::Arguments& arguments, const Host& /*host*/, cli::Report& report) {
  const std::vector<import::Removed> removed =
      import::remove_assets(*arguments.text("GAME"), arguments.values("ID"), report.diagnostics);
  if (removed.empty()) report.text = "nothing was removed\n";
  report.fields.key("removed").begin_array();
  for (const auto& [asset, files, credit] : removed) {
    report.fields.begin_object()
        .field("id", asset.id)
        .field("kind", name_of(asset.kind))
        .key("files")
        .array(files)
        .end_object();
    report.text +=
        printable(files.empty() ? "forgot " + game::resource_name(asset.kind, asset.id) : "removed " + listed(files)) +
        '\n';
    if (!credit.empty()) report.text += fmt::format("  - with its credit: {}\n", printable(credit));
  }
  report.fields.end_array();
}

}  // namespace

std::vector<cli::Command> for_upkeep() {
  using cli::Arity;
  const cli::Option game{.name = "GAME", .help = "The game's folder", .required = true};
  cli::Command reimporting{
      .name = "reimportar",
      .alias = "reimport",
      .summary = "Import again what has changed, with the remembered options",
      .examples = {"greengames reimportar games/mi-juego", "greengames reimportar games/mi-juego --vigilar",
                   "greengames reimportar games/mi-juego heroe --alto 2"},
      .options = {game,
                  {"ID", "", "", "Only these assets: heroe, or modelos/heroe", Arity::many},
                  {"--vigilar", "--watch", "", "Keep doing so until Ctrl-C", Arity::flag},
                  {"--forzar", "--force", "", "Convert even what has not changed, as after an update of greengames",
                   Arity::flag}},
      .run = run_reimport};
  reimporting.options.append_range(shaping_options());
  reimporting.options.append_range(game_options());
  return {std::move(reimporting),
          {.name = "quitar",
           .alias = "remove",
           .summary = "Remove assets that the game does not name, with their credits",
           .examples = {"greengames quitar games/mi-juego heroe texturas/ladrillo"},
           .options = {game, {"ID", "", "", "The assets: heroe, or modelos/heroe", Arity::many, true}},
           .run = run_removal}};
}

}  // namespace gg::commands
