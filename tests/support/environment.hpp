#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"

namespace gg {

/// Tests name codes as users see them.
inline bool operator==(Code code, const char* name) { return name_of(code) == name; }
inline void PrintTo(Code code, std::ostream* stream) { *stream << name_of(code); }

}  // namespace gg

namespace gg::test {

/// A path inside this repository.
[[nodiscard]] Path source_path(const Path& relative);

/// A path inside the optional folder of third-party test files, `shared` beside the repository.
[[nodiscard]] Path shared_path(const Path& relative);

/// The program called `name` beside this test program.
[[nodiscard]] Path built_program(std::string_view name);

/// Skips the test, visibly, where that folder is absent.
#define GG_REQUIRE_SHARED() \
  if (!std::filesystem::exists(gg::test::shared_path("corpus"))) GTEST_SKIP() << "needs ../shared"

/// Where GREENGAMES_KEEP_GLBS names a folder, leaves a GLB there for scripts/check-glbs. A `Scratch` does so with every
/// model that was imported within it.
void keep_glb(ByteView glb);

/// A new empty folder, removed with its content at the end of the test.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] Path operator/(const Path& relative) const { return path_ / relative; }
  /// Writes a file, with its folders, and returns its path.
  Path write(const Path& relative, std::string_view content);

 private:
  Path path_;
};

[[nodiscard]] std::string read_text(const Path& path);

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
};

/// Starts a program, found on PATH where it has no folder, without a shell, and returns its process id. It writes to
/// the files "out" and "err" in the folder `streams`.
[[nodiscard]] int spawn(const std::vector<std::string>& words, const Path& streams);

/// What `waitpid` reports, as `Outcome::status`.
[[nodiscard]] int exit_status(int waited);

/// Starts a program in that way, and waits for it.
Outcome run(const std::vector<std::string>& words);

/// Runs the `greengames` beside this test program.
Outcome greengames(std::vector<std::string> arguments);

/// What `job` refuses with. The code is empty where it does not throw.
Diagnostic refusal_of(const auto& job) {
  try {
    (void)job();
  } catch (const Refusal& refusal) {
    return refusal.diagnostic;
  }
  return {};
}

/// The codes of the errors and warnings, in order.
[[nodiscard]] std::vector<std::string> codes_of(const Diagnostics& diagnostics);

/// Everything in `diagnostics`, as a user would read it.
[[nodiscard]] std::string text_of(const Diagnostics& diagnostics);

}  // namespace gg::test
