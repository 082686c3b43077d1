#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <vector>

namespace gg {

/// A note tells of something that was changed or left out on purpose.
enum class Severity { note, warning, error };

/// Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
};

struct Diagnostic {
  Severity severity = Severity::error;
  std::string code;  ///< Listed in the manual. Notes have none.
  Place place;
  std::string message;  ///< The cause, with the actual value against the limit.
  std::string fix;      ///< What the user can do about it.
};

/// Thrown when bad input or a failing disk stops a job. Checks that can go on add to `Diagnostics` instead.
class Refusal : public std::exception {
 public:
  explicit Refusal(Diagnostic cause);
  Refusal(std::string code, Place place, std::string message, std::string fix);
  [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void add(const Diagnostics& others);
  void error(std::string code, Place place, std::string message, std::string fix);
  void warning(std::string code, Place place, std::string message, std::string fix);
  void note(std::string message);

  [[nodiscard]] std::size_t count(Severity severity) const;
  [[nodiscard]] bool has_errors() const { return count(Severity::error) > 0; }
  [[nodiscard]] const std::vector<Diagnostic>& items() const { return items_; }

 private:
  std::vector<Diagnostic> items_;
};

[[nodiscard]] const char* name_of(Severity severity);

/// `file:line:column: error CODE: message`, then an indented `fix:` line. Ends with a newline.
[[nodiscard]] std::string describe(const Diagnostic& diagnostic);

}  // namespace gg
