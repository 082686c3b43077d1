#pragma once

#include <string>
#include <string_view>

namespace gg {

/// Whether `text` can name an asset or a clip: 1 to 48 lower-case letters, digits and hyphens.
[[nodiscard]] bool is_valid_id(std::string_view text);

/// The nearest valid id: "Árbol  Grande_2" gives "arbol-grande-2". Empty where no letter or digit remains.
[[nodiscard]] std::string slug(std::string_view text);

/// A key under which names that differ only in letter case or Unicode composition are equal.
[[nodiscard]] std::string fold_case(std::string_view text);

[[nodiscard]] bool is_valid_utf8(std::string_view text);

/// Replaces each byte that is not UTF-8 with U+FFFD.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// `text` with each byte that is not UTF-8 read as Windows-1252, in which older Windows programs write. What is UTF-8
/// already stays, so a path may mix the two.
[[nodiscard]] std::string as_utf8(std::string_view text);

/// The same for code page 437, in which .zip files have their names by default.
[[nodiscard]] std::string dos_as_utf8(std::string_view text);

/// Whether `text` starts as UTF-16 does: with its byte order mark, as Notepad and PowerShell write it, or with two
/// ASCII characters.
[[nodiscard]] bool is_utf16(std::string_view text);

}  // namespace gg
