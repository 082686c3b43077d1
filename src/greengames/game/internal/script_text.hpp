#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gg::game {

inline constexpr std::string_view script_quotes = "'\"`";

enum class Strings : std::uint8_t { keep, empty };

/// A script's lines without their comments, for looking up names without parsing.
[[nodiscard]] std::vector<std::string> lines_of_code(std::string_view script, Strings strings);

}  // namespace gg::game
