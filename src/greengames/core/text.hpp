#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gg {

/// Lowers A-Z only.
[[nodiscard]] std::string ascii_lower(std::string_view text);

[[nodiscard]] std::string_view without_bom(std::string_view text);

/// Makes a user's text safe to show on one line of a terminal, by writing control characters as `\xNN`.
[[nodiscard]] std::string printable(std::string_view text);

/// Its first line, with "..." in place of whatever comes after that or after `most` bytes. No character is split.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t most);

/// 24310 gives "24,310".
[[nodiscard]] std::string with_commas(std::uint64_t number);

/// "1 clip", "2,000 clips". `plural` defaults to the singular with an s.
[[nodiscard]] std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

/// "a, b, c", or "a, b and 7 more" where there are more than `most`.
[[nodiscard]] std::string listed(std::span<const std::string> names, std::size_t most = 12);

}  // namespace gg
