#include "greengames/core/diagnostic.hpp"

#include <algorithm>
#include <utility>

#include "greengames/core/text.hpp"

namespace gg {

Refusal::Refusal(Diagnostic cause) : diagnostic(std::move(cause)) {}

Refusal::Refusal(std::string code, Place place, std::string message, std::string fix)
    : diagnostic{Severity::error, std::move(code), std::move(place), std::move(message), std::move(fix)} {}

void Diagnostics::add(Diagnostic diagnostic) { items_.push_back(std::move(diagnostic)); }

void Diagnostics::add(const Diagnostics& others) {
  items_.insert(items_.end(), others.items_.begin(), others.items_.end());
}

void Diagnostics::error(std::string code, Place place, std::string message, std::string fix) {
  add({Severity::error, std::move(code), std::move(place), std::move(message), std::move(fix)});
}

void Diagnostics::warning(std::string code, Place place, std::string message, std::string fix) {
  add({Severity::warning, std::move(code), std::move(place), std::move(message), std::move(fix)});
}

void Diagnostics::note(std::string message) { add({.severity = Severity::note, .message = std::move(message)}); }

std::size_t Diagnostics::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(items_, severity, &Diagnostic::severity));
}

const char* name_of(Severity severity) {
  if (severity == Severity::note) return "note";
  return severity == Severity::warning ? "warning" : "error";
}

std::string describe(const Diagnostic& diagnostic) {
  std::string text = printable(diagnostic.place.file);
  if (diagnostic.place.line > 0) text += ':' + std::to_string(diagnostic.place.line);
  if (diagnostic.place.column > 0) text += ':' + std::to_string(diagnostic.place.column);
  if (!text.empty()) text += ": ";
  text += name_of(diagnostic.severity);
  if (!diagnostic.code.empty()) text += ' ' + diagnostic.code;
  text += ": " + printable(diagnostic.message) + '\n';
  if (!diagnostic.fix.empty()) text += "  fix: " + printable(diagnostic.fix) + '\n';
  return text;
}

}  // namespace gg
