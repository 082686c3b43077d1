#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "greengames/cli/command.hpp"
#include "greengames/cli/complete.hpp"
#include "greengames/cli/parse.hpp"
#include "greengames/core/failure.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/heap.hpp"
#include "greengames/core/parallel.hpp"

namespace gg::cli {
namespace {

constexpr int most_threads = 1024;

/// Replaces this process where the command belongs to a sibling program.
void hand_over(std::span<const Command> commands, std::string_view word, char** argv) {
  for (const Command& command : commands) {
    if (command.program.empty() || (word != command.name && word != command.alias)) continue;
    const Path program = sibling_program(command.program);
    execv(program.c_str(), argv);
    throw Refusal("GB804", {program.string()}, "cannot be started: " + std::generic_category().message(errno),
                  "keep the programs of greengames together in one folder, or install it again");
  }
}

std::string to_json(const Report& report) {
  JsonWriter json;
  json.begin_object().field("ok", !report.diagnostics.has_errors()).key("diagnostics").begin_array();
  for (const Diagnostic& diagnostic : report.diagnostics.items()) {
    if (diagnostic.severity == Severity::note) continue;
    json.begin_object().field("code", diagnostic.code).field("severity", name_of(diagnostic.severity));
    json.field("file", diagnostic.place.file);
    if (diagnostic.place.line > 0) json.field("line", diagnostic.place.line);
    if (diagnostic.place.column > 0) json.field("column", diagnostic.place.column);
    json.field("message", diagnostic.message).field("fix", diagnostic.fix).end_object();
  }
  return json.end_array().raw(report.fields.text()).end_object().text() + '\n';
}

bool print(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

/// Diagnostics are a check's result, so they go to stdout with the rest. Only wrong usage goes to stderr.
int finish(const Report& report) {
  const bool misused = std::ranges::contains(report.diagnostics.items(), usage_code, &Diagnostic::code);
  std::string text;
  if (report.json) {
    text = to_json(report);
  } else {
    for (const Diagnostic& diagnostic : report.diagnostics.items()) text += describe(diagnostic);
    text += report.text;
  }
  const bool printed = print(misused && !report.json ? stderr : stdout, text);
  if (misused) return 2;
  return report.diagnostics.has_errors() || !printed ? 1 : 0;
}

/// Answers the shell's `complete -C`, which passes the line and the cursor's place in the environment.
int print_completions(std::span<const Command> commands, std::string_view line, const char* cursor, char** argv) {
  const std::vector<std::string> words = words_of(line.substr(0, std::strtoul(cursor, nullptr, 10)));
  if (words.size() > 1) hand_over(commands, words[0], argv);
  std::string text;
  for (const std::string& offer : complete(commands, words)) text += offer + '\n';
  return print(stdout, text) ? 0 : 1;
}

}  // namespace

int run(std::span<const Command> commands, int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a size quota then fails like any other, and is cleaned up.
  Report report;
  report.json = std::any_of(argv + 1, argv + argc, [](std::string_view word) { return word == "--json"; });
  try {
    const char *line = std::getenv("COMP_LINE"), *cursor = std::getenv("COMP_POINT");
    if (line != nullptr && cursor != nullptr) return print_completions(commands, line, cursor, argv);
    if (argc > 1) hand_over(commands, argv[1], argv);
    prefer_huge_pages();
    const Invocation invocation = parse(commands, argc, argv);
    if (invocation.command == nullptr) return print(stdout, invocation.answer) ? 0 : 1;
    set_thread_count(static_cast<unsigned>(invocation.arguments.integer("--hilos", 1, most_threads).value_or(0)));
    invocation.command->run(invocation.arguments, report);
  } catch (const std::exception&) {
    report.diagnostics.add(current_failure());
    report.fields = {};
  }
  return finish(report);
}

}  // namespace gg::cli
