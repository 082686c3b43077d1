#pragma once

#include <fmt/format.h>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"

namespace gg::test {

struct LimitsPage {
  std::string text = "# Limits\n";

  void table(std::string_view title, std::string_view note = {}) {
    text += fmt::format("\n## {}\n\n{}{}| Of | At most |\n|---|---|\n", title, note, note.empty() ? "" : "\n\n");
  }

  /// `more` follows the number: a unit, or a further allowance.
  void row(std::string_view of, std::uint64_t most, std::string_view more = {}) {
    text += fmt::format("| {} | {}{} |\n", of, with_commas(most), more);
  }

  void megabytes(std::string_view of, std::uint64_t bytes) { row(of, bytes / limits::mebibyte, " MB"); }
};

// Each is a file of this folder.
void add_limits_of_games(LimitsPage& page);
void add_limits_of_sources(LimitsPage& page);
void add_limits_of_match(LimitsPage& page);
void add_limits_of_descriptions(LimitsPage& page);
void add_limits_of_pictures(LimitsPage& page);

}  // namespace gg::test
