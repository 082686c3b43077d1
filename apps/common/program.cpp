#include "common/program.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "greengames/cli/complete.hpp"
#include "greengames/cli/parse.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/failure.hpp"
#include "greengames/platform/programs.hpp"
#include "greengames/platform/thread_pool.hpp"

namespace gg::app {
namespace {

using cli::Command;
using cli::Report;

constexpr int most_threads = 1024;

/// Replaces this process where the command belongs to a sibling program.
void hand_over(std::span<const Command> commands, std::string_view word, char** argv) {
  for (const Command& command : commands) {
    if (!command.program.empty() && (word == command.name || word == command.alias))
      become_sibling(command.program, argv);
  }
}

void add_common_options(std::vector<Command>& commands) {
  for (Command& command : commands) {
    add_common_options(command.subcommands);
    command.options.push_back({"--json", "", "", "Print one JSON object instead of text", cli::Arity::flag});
    command.options.push_back({"--hilos", "--threads", "N", "Threads to use (default: all); never changes a result"});
  }
}

bool print(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

/// Answers the shell's `complete -C`, which passes the line and the cursor's place in the environment.
int print_completions(std::span<const Command> commands, std::string_view line, const char* cursor, char** argv) {
  const std::vector<std::string> words = cli::words_of(line.substr(0, std::strtoul(cursor, nullptr, 10)));
  if (words.size() > 1) hand_over(commands, words[0], argv);
  std::string text;
  for (const std::string& offer : cli::complete(commands, words)) text += offer + '\n';
  return print(stdout, text) ? 0 : 1;
}

}  // namespace

// Diagnostics are a check's result, so they go to stdout with the rest. Only wrong usage goes to stderr.
int finish(const Report& report) {
  const bool misused = std::ranges::contains(report.diagnostics.items(), Code::wrong_usage, &Diagnostic::code);
  const bool printed = print(misused && !report.json ? stderr : stdout, text_of(report));
  if (misused) return 2;
  return report.diagnostics.has_errors() || !printed ? 1 : 0;
}

int run(std::vector<Command> commands, int argc, char** argv) {
  auto on_progress = begin_command();
  add_common_options(commands);
  Report report;
  report.json = std::any_of(argv + 1, argv + argc, [](std::string_view word) { return word == "--json"; });
  try {
    const char *line = std::getenv("COMP_LINE"), *cursor = std::getenv("COMP_POINT");
    if (line != nullptr && cursor != nullptr) return print_completions(commands, line, cursor, argv);
    if (argc > 1) hand_over(commands, argv[1], argv);
    const Command program{
        .name = "greengames",
        .summary = "Fits 3D models, images and sounds into a game; validates, packs and plays it.",
        .examples =
            {"greengames importar heroe.fbx --juego games/mi-juego --alto 1.8 --autor MiEstudio --licencia CC-BY-4.0",
             "greengames validar games/mi-juego", "greengames importar --help"},
        .subcommands = std::move(commands)};
    const cli::Invocation invocation = cli::parse(program, GG_VERSION, argc, argv);
    if (invocation.command == nullptr) return print(stdout, invocation.answer) ? 0 : 1;
    ThreadPool pool(static_cast<unsigned>(invocation.arguments.integer("--hilos", 1, most_threads).value_or(0)));
    const HelperPrograms helpers(sibling(""));
    invocation.command->run(invocation.arguments,
                            {.executor = &pool, .helpers = &helpers, .on_progress = std::move(on_progress)}, report);
  } catch (const std::exception&) {
    report.diagnostics.add(current_failure());
    report.fields = {};
  }
  return finish(report);
}

}  // namespace gg::app
