#pragma once

#include <string>
#include <vector>

#include "greengames/core/files.hpp"
#include "greengames/core/helpers.hpp"

namespace gg {

struct ProgramOutcome {
  int status = 0;  ///< Where `signal` is zero.
  int signal = 0;
  Bytes output;
};

/// Runs a program, with no shell, on `input`, and collects its standard output. The program must read all its input
/// before it writes much. Throws GB804 where it cannot be started. Where `host` cancels, the program is killed.
[[nodiscard]] ProgramOutcome run_program(const Path& program, std::vector<std::string> arguments, ByteView input,
                                         const Host& host);

/// The GB804 for a program that did not start, with the system's error number.
[[noreturn]] void refuse_starting(const Path& program, int error);

/// The helpers as the programs `greengames-assimp`, `greengames-sound` and `greengames-image`, each run under limits on
/// time and memory.
class HelperPrograms final : public Helpers {
 public:
  /// `folder` holds them: `bin` of an installation.
  explicit HelperPrograms(Path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] HelperAnswer ask(Helper helper, ByteView request, const Host& host) const override;

 private:
  Path folder_;
};

}  // namespace gg
