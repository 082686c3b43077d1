#pragma once

#include "greengames/cli/command.hpp"

namespace gg::cli {

struct Invocation {
  const Command* command = nullptr;  ///< Null where help or the version was asked for.
  Arguments arguments{{}};
  std::string answer;  ///< That help or version.
};

/// `program` is the command whose subcommands the line chooses from. Throws wrong usage as a `Refusal`.
[[nodiscard]] Invocation parse(const Command& program, const std::string& version, int argc, char** argv);

}  // namespace gg::cli
