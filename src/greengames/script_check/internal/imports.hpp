#pragma once

#include "greengames/script_check/check.hpp"

namespace gg::script_check {

/// Whether a source is JSON.
[[nodiscard]] bool is_data(std::string_view path);

/// The path of the script that `importer` means by `specifier`. Throws GB771 where there is none, or where it would lie
/// outside `scripts/`.
[[nodiscard]] std::string resolve_import(const Sources& sources, std::string_view importer, std::string_view specifier);

/// Where `importer` first writes `specifier` in quotes, since QuickJS does not say where an import stands.
[[nodiscard]] Place place_of_import(const Sources& sources, std::string_view importer, std::string_view specifier);

}  // namespace gg::script_check
