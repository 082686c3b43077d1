#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::script::api {
namespace {

constexpr std::int64_t line_steps = 50;

using Level = world::Line::Level;

/// Adds the arguments from `first` on to `line`.
JSValue write_line(const Call& call, Level level, std::string line, std::size_t first) {
  for (std::size_t i = first; i < call.arguments.size() && line.size() < max_text_bytes; ++i) {
    line += (i == 0 ? "" : " ") + call.display(call[i]);
  }
  if (line.size() > max_text_bytes) line = valid_utf8(line.substr(0, max_text_bytes));
  call.interpreter.guard().charge(line_steps);
  call.interpreter.write_log(std::move(line), level);
  return JS_UNDEFINED;
}

template <Level level>
JSValue write_all(const Call& call) {
  return write_line(call, level, {}, 0);
}

JSValue write_unless_true(const Call& call) {
  if (JS_ToBool(call.context, call[0]) > 0) return JS_UNDEFINED;
  return write_line(call, Level::error, call.arguments.size() > 1 ? "Assertion failed:" : "Assertion failed", 1);
}

constexpr Member console_table[] = {
    {"log", "(...valores: unknown[]): void", "Writes a line, with objects and lists as JSON.", write_all<Level::log>},
    added({"info", "(...valores: unknown[]): void", "The same, marked as information.", write_all<Level::info>}),
    added({"warn", "(...valores: unknown[]): void", "The same, marked as a warning.", write_all<Level::warn>}),
    added({"error", "(...valores: unknown[]): void", "The same, marked as an error. The match goes on.",
           write_all<Level::error>}),
    added({"assert", "(condicion: unknown, ...valores: unknown[]): void",
           "Writes an error's line where the condition is false.", write_unless_true}),
};

}  // namespace

constinit const Interface kinds::console{"Consola", "console", "console", console_table};

}  // namespace gg::script::api
