#pragma once

#include "greengames/cli/command.hpp"

namespace gg::cli {

struct Invocation {
  const Command* command = nullptr;  ///< Null where help or the version was asked for.
  Arguments arguments{{}};
  std::string answer;  ///< That help or version.
};

/// The command's own options, and those that every command takes.
[[nodiscard]] std::vector<Option> options_of(const Command& command);

/// Throws wrong usage as a `Refusal`.
[[nodiscard]] Invocation parse(std::span<const Command> commands, int argc, char** argv);

}  // namespace gg::cli
