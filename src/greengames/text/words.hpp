#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The words in the names that artists give to bones, clips and parts.
namespace gg {

/// In lower case and without accents. Punctuation, capitals and digits divide them: "LThumb_02b" gives l, thumb, 02, b.
[[nodiscard]] std::vector<std::string> split_words(std::string_view name);

/// Whether one of those words is a run of digits.
[[nodiscard]] bool is_number(std::string_view word);

/// `list` has a space before and after each of its words.
[[nodiscard]] bool is_among(std::string_view list, std::string_view word);

/// Whether `pattern` fits all of `name`, in any letter case. `*` stands for any text, and `?` for one character.
[[nodiscard]] bool fits_pattern(std::string_view name, std::string_view pattern);

}  // namespace gg
