#pragma once

#include <string>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/description.hpp"
#include "greengames/fo3d_bake/internal/locator.hpp"
#include "greengames/fo3d_bake/limits.hpp"

namespace gg::fo3d_bake {

/// An error or a warning. Those that differ only in how their file was included are reported once.
struct Finding : Diagnostic {
  std::string include_chain;  ///< " (included from hero.fo3d:3)", or empty.

  /// With the chain at the end of its message.
  [[nodiscard]] Diagnostic in_full() const;
};

using Findings = std::vector<Finding>;

/// Null where there is none.
[[nodiscard]] const Finding* first_error(const Findings& findings);

/// Adds findings to `log` in file order, each once, however many descriptions include its line.
void report_once(Findings findings, Diagnostics& log);

/// Reports at places in one description.
struct Reporter {
  const Locator& locator;
  const Path& root;
  const fo3d::Description& description;
  Findings& log;

  void error(Code code, fo3d::Origin at, std::string message, std::string fix,
             std::vector<Remedy> remedies = {}) const {
    add(Severity::error, code, at, std::move(message), std::move(fix), std::move(remedies));
  }
  void warning(Code code, fo3d::Origin at, std::string message, std::string fix) const {
    add(Severity::warning, code, at, std::move(message), std::move(fix));
  }
  /// Once full, it reports FO106 and then nothing, so a caller can save the work of a suggestion.
  [[nodiscard]] bool is_full() const {
    return log.size() > most_findings && log.back().code == Code::description_too_large;
  }
  void add(Severity severity, Code code, fo3d::Origin at, std::string message, std::string fix,
           std::vector<Remedy> remedies = {}) const;
  /// FO200, for a resource that is not there. `what` is "mesh file", "texture", ...
  void missing(fo3d::Origin at, std::string_view what, const std::string& name) const;
};

}  // namespace gg::fo3d_bake
