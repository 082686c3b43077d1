#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <vector>

namespace gg {

/// A note tells of something that was changed or left out on purpose.
enum class Severity : std::uint8_t { note, warning, error };

/// Its values are in codes.hpp, apart, so that a new one rebuilds little. `Code{}` is no code.
enum class Code : std::uint16_t;

/// A setting or an operation that a fix calls for. Each application shows it in its own terms: a flag, or a control.
enum class Remedy : std::uint8_t {
  // Settings.
  threads,
  output,
  game_folder,
  asset_id,
  replace,
  credit,
  clips,
  animations,
  keep_parts,
  remove_parts,
  only_parts,
  bones,
  color_map,
  profile,
  image_side,
  bytes,
  triangles,
  height,
  scale,
  up_axis,
  hull,
  shown_clip,
  picture_size,
  wardrobe,
  // Operations.
  new_game,
  import,
  convert,
  reimport,
  remove_asset,
  inspect,
  pack,
  fit_package,
  unpack,
  bake,
  correct_descriptions,
  list_tokens,
  check_descriptions,
};

/// Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
};

struct Diagnostic {
  Severity severity = Severity::error;
  Code code{};  ///< Notes have none.
  Place place;
  std::string message;           ///< The cause, with the actual value against the limit.
  std::string fix;               ///< What the user can do about it. It names no flag or command.
  std::vector<Remedy> remedies;  ///< The means to do that, in the order that `fix` mentions them.
};

/// Thrown when bad input or a failing disk stops a job. Checks that can go on add to `Diagnostics` instead.
class Refusal : public std::exception {
 public:
  explicit Refusal(Diagnostic cause);
  Refusal(Code code, Place place, std::string message, std::string fix, std::vector<Remedy> remedies = {});
  [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void add(const Diagnostics& others);
  void error(Code code, Place place, std::string message, std::string fix, std::vector<Remedy> remedies = {});
  void warning(Code code, Place place, std::string message, std::string fix, std::vector<Remedy> remedies = {});
  void note(std::string message);

  [[nodiscard]] std::size_t count(Severity severity) const;
  [[nodiscard]] bool has_errors() const { return count(Severity::error) > 0; }
  [[nodiscard]] const std::vector<Diagnostic>& items() const { return items_; }

 private:
  std::vector<Diagnostic> items_;
};

[[nodiscard]] const char* name_of(Severity severity);

/// "GB712" or "FO100"; empty for no code.
[[nodiscard]] std::string name_of(Code code);

/// `file:line:column: error CODE: message`, then an indented `fix:` line. Ends with a newline.
[[nodiscard]] std::string describe(const Diagnostic& diagnostic);

}  // namespace gg
