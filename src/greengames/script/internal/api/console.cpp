#include "greengames/script/internal/api/api.hpp"
#include "greengames/script/internal/interpreter.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::script::api {
namespace {

constexpr std::int64_t line_steps = 50;

JSValue write_line(const Call& call) {
  std::string line;
  for (std::size_t i = 0; i < call.arguments.size() && line.size() < max_text_bytes; ++i) {
    line += (i == 0 ? "" : " ") + call.display(call[i]);
  }
  if (line.size() > max_text_bytes) line = valid_utf8(line.substr(0, max_text_bytes));
  call.interpreter.guard().charge(line_steps);
  call.interpreter.write_log(std::move(line));
  return JS_UNDEFINED;
}

constexpr Member console_table[] = {
    {"log", "(...valores)", "Writes a line, with objects and lists as JSON.", write_line},
};

}  // namespace

std::span<const Member> console_members() { return console_table; }

}  // namespace gg::script::api
