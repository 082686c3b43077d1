#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/diagnostic.hpp"

namespace gg::game {

inline constexpr std::size_t max_credits = 10'000;

/// One entry of creditos.json. An absent field is empty.
struct Credit {
  std::string resource;  ///< "modelos/robot": see `resource_name`.
  std::string title;
  std::string author;
  std::string license;
  std::string origin;
  std::string changes;
  int line = 0;  ///< Where it was read.
};

/// Faults go to `problems` (GB740, GB741).
[[nodiscard]] std::vector<Credit> read_credits(std::string_view text, Diagnostics& problems);

/// `text`, which is empty where there is no file yet, with the entry for `credit.resource` added or updated. An update
/// sets only the fields that are not empty; every other byte of the file stays. Throws GB740 unless `text` is a list.
[[nodiscard]] std::string with_credit(std::string_view text, const Credit& credit);

/// `text` without the entry for a resource; every other byte stays. Throws as `with_credit` does.
[[nodiscard]] std::string without_credit(std::string_view text, std::string_view resource);

/// The entry for a resource as it is written, with any keys of the user's own, on one line; or empty. Throws likewise.
[[nodiscard]] std::string written_credit(std::string_view text, std::string_view resource);

/// The entry as creditos.json would hold it, on one line.
[[nodiscard]] std::string to_text(const Credit& credit);

/// The GB742 warning for a resource.
[[nodiscard]] Diagnostic missing_credit(const std::string& resource, const std::string& file);

}  // namespace gg::game
