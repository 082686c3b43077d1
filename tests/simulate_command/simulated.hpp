#pragma once

#include "greengames/text/json.hpp"
#include "support/environment.hpp"

namespace gg {

/// A run of `simular --json`.
struct Simulated {
  explicit Simulated(std::vector<std::string> arguments)
      : outcome((arguments.insert(arguments.begin(), {"simular", "--json"}), test::greengames(arguments))),
        document(outcome.out, "stdout", Code{}) {}

  [[nodiscard]] Json operator[](std::string_view key) const { return document.root()[key]; }
  /// One member of each item of a list, as written.
  [[nodiscard]] std::vector<std::string> column(std::string_view list, std::string_view key) const {
    std::vector<std::string> values;
    for (const Json item : (*this)[list].items()) values.emplace_back(document.source_of(item[key]));
    return values;
  }

  test::Outcome outcome;
  JsonDocument document;
};

}  // namespace gg
