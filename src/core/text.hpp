#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gg {

/// Whether `text` can name an asset or a clip: 1 to 48 lower-case letters, digits and hyphens.
[[nodiscard]] bool is_valid_id(std::string_view text);

/// The nearest valid id: "Árbol  Grande_2" gives "arbol-grande-2". Empty where no letter or digit remains.
[[nodiscard]] std::string slug(std::string_view text);

/// Lowers A-Z only.
[[nodiscard]] std::string ascii_lower(std::string_view text);

/// A key under which names that differ only in letter case or Unicode composition are equal.
[[nodiscard]] std::string fold_case(std::string_view text);

[[nodiscard]] bool is_valid_utf8(std::string_view text);

/// Replaces each byte that is not UTF-8 with U+FFFD.
[[nodiscard]] std::string valid_utf8(std::string_view text);

[[nodiscard]] std::string_view without_bom(std::string_view text);

/// Makes a user's text safe to show on one line of a terminal, by writing control characters as `\xNN`.
[[nodiscard]] std::string printable(std::string_view text);

/// 24310 gives "24,310".
[[nodiscard]] std::string with_commas(std::uint64_t number);

/// "1 clip", "2,000 clips". `plural` defaults to the singular with an s.
[[nodiscard]] std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

/// "a, b, c", or "a, b and 7 more" where there are more than `most`.
[[nodiscard]] std::string listed(std::span<const std::string> names, std::size_t most = 12);

/// The candidate that `word` is most likely a misspelling of, or empty where none is near.
[[nodiscard]] std::string closest_name(std::string_view word, std::span<const std::string> candidates);

}  // namespace gg
