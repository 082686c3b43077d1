#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gg {

struct JsonFault {
  const char* at = nullptr;
  std::string cause;
  std::string fix;
};

struct JsonScan {
  std::vector<std::string_view> tokens;  ///< Brackets, keys and values in order; no commas or colons.
  std::optional<JsonFault> fault;        ///< The first one. Scanning stops there.
};

/// Finds what simdjson does not report: where each token stands, and a mistake's place and cause in a typist's terms.
[[nodiscard]] JsonScan scan_json(std::string_view text);

}  // namespace gg
