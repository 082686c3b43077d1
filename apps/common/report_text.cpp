#include "common/program.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::app {
namespace {

std::string to_json(const cli::Report& report) {
  JsonWriter json;
  json.begin_object().field("ok", !report.diagnostics.has_errors()).key("diagnostics").begin_array();
  for (const Diagnostic& diagnostic : report.diagnostics.items()) {
    if (diagnostic.severity == Severity::note) continue;
    json.begin_object().field("code", name_of(diagnostic.code)).field("severity", name_of(diagnostic.severity));
    json.field("file", as_utf8(diagnostic.place.file));
    if (diagnostic.place.line > 0) json.field("line", diagnostic.place.line);
    if (diagnostic.place.column > 0) json.field("column", diagnostic.place.column);
    json.field("message", as_utf8(diagnostic.message)).field("fix", with_flags(diagnostic).fix).end_object();
  }
  return json.end_array().raw(report.fields.text()).end_object().text() + '\n';
}

}  // namespace

std::string text_of(const cli::Report& report) {
  if (report.json) return as_utf8(to_json(report));
  std::string text;
  for (const Diagnostic& diagnostic : report.diagnostics.items()) text += describe(with_flags(diagnostic));
  return as_utf8(text + report.text);
}

}  // namespace gg::app
