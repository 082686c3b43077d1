#include "greengames/core/diagnostic.hpp"

#include <algorithm>
#include <utility>

#include "greengames/core/text.hpp"

namespace gg {

Refusal::Refusal(Diagnostic cause) : diagnostic(std::move(cause)) {}

Refusal::Refusal(Code code, Place place, std::string message, std::string fix, std::vector<Remedy> remedies)
    : diagnostic{Severity::error, code, std::move(place), std::move(message), std::move(fix), std::move(remedies)} {}

void Diagnostics::add(Diagnostic diagnostic) { items_.push_back(std::move(diagnostic)); }

void Diagnostics::add(const Diagnostics& others) {
  items_.insert(items_.end(), others.items_.begin(), others.items_.end());
}

void Diagnostics::error(Code code, Place place, std::string message, std::string fix, std::vector<Remedy> remedies) {
  add({Severity::error, code, std::move(place), std::move(message), std::move(fix), std::move(remedies)});
}

void Diagnostics::warning(Code code, Place place, std::string message, std::string fix, std::vector<Remedy> remedies) {
  add({Severity::warning, code, std::move(place), std::move(message), std::move(fix), std::move(remedies)});
}

void Diagnostics::note(std::string message) { add({.severity = Severity::note, .message = std::move(message)}); }

std::size_t Diagnostics::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(items_, severity, &Diagnostic::severity));
}

const char* name_of(Severity severity) {
  if (severity == Severity::note) return "note";
  return severity == Severity::warning ? "warning" : "error";
}

std::string name_of(Code code) {
  constexpr int first_for_descriptions = 1000;
  const int number = std::to_underlying(code);
  if (number == 0) return {};
  return (number < first_for_descriptions ? "GB" : "FO") + std::to_string(number % first_for_descriptions);
}

std::string describe(const Diagnostic& diagnostic) {
  std::string text = printable(diagnostic.place.file);
  if (diagnostic.place.line > 0) text += ':' + std::to_string(diagnostic.place.line);
  if (diagnostic.place.column > 0) text += ':' + std::to_string(diagnostic.place.column);
  if (!text.empty()) text += ": ";
  text += name_of(diagnostic.severity);
  if (diagnostic.code != Code{}) text += ' ' + name_of(diagnostic.code);
  text += ": " + printable(diagnostic.message) + '\n';
  if (!diagnostic.fix.empty()) text += "  fix: " + printable(diagnostic.fix) + '\n';
  return text;
}

}  // namespace gg
