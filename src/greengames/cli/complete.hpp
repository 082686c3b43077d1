#pragma once

#include "greengames/cli/command.hpp"

namespace gg::cli {

/// The commands, options or values that may finish the last word of a partly typed command line. Nothing where a file
/// name is due, which the shell then completes itself.
[[nodiscard]] std::vector<std::string> complete(std::span<const Command> commands, std::span<const std::string> words);

/// The words of a line after the program's name. The last is empty where the line ends in a space.
[[nodiscard]] std::vector<std::string> words_of(std::string_view line);

}  // namespace gg::cli
