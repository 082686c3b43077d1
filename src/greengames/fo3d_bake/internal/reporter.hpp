#pragma once

#include <span>
#include <string>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/fo3d/description.hpp"

namespace gg::fo3d_bake {

/// How many errors and warnings one description reports.
inline constexpr std::size_t most_findings = 2000;

/// What starts the last part of a message that comes from an included file.
inline constexpr std::string_view include_chain_start = " (included from ";

/// An absolute path as a message shows it: from the working folder, where it lies inside that.
[[nodiscard]] std::string shown(const Path& path);

/// "did you mean X?" where `word` is near a candidate, or else `otherwise`.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string> candidates,
                                  std::string otherwise);

/// Reports at places in one description, with their include chain.
struct Reporter {
  const Path& root;
  const fo3d::Description& description;
  Diagnostics& log;

  void error(Code code, fo3d::Origin at, std::string message, std::string fix) const {
    add(Severity::error, code, at, std::move(message), std::move(fix));
  }
  void warning(Code code, fo3d::Origin at, std::string message, std::string fix) const {
    add(Severity::warning, code, at, std::move(message), std::move(fix));
  }
  /// Once full, it reports FO106 and then nothing, so a caller can save the work of a suggestion.
  [[nodiscard]] bool is_full() const {
    return log.items().size() > most_findings && log.items().back().code == Code::description_too_large;
  }
  void add(Severity severity, Code code, fo3d::Origin at, std::string message, std::string fix) const;
  /// FO200, for a resource that is not there. `what` is "mesh file", "texture", ...
  void missing(fo3d::Origin at, std::string_view what, const std::string& name) const;
};

}  // namespace gg::fo3d_bake
