#pragma once

#include <span>
#include <string>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/description.hpp"
#include "greengames/fo3d_bake/faults.hpp"
#include "greengames/fo3d_bake/limits.hpp"

namespace gg::fo3d_bake {

class Packs;

/// An error or a warning.
struct Finding : Diagnostic {
  std::string include_chain;  ///< " (included from hero.fo3d:3)", or empty.
  /// Findings of one code and place are one fault where this is the same. Empty stands for the message.
  std::string gist;
  bool in_resource = false;  ///< It is about a file that the line names, so it is one fault at any place.
  Blame blame;

  /// With the chain at the end of its message.
  [[nodiscard]] Diagnostic in_full() const;
};

using Findings = std::vector<Finding>;

/// Null where there is none.
[[nodiscard]] const Finding* first_error(const Findings& findings);

/// Adds each fault to `log` once, in file order, with the count of descriptions that it reaches where there are
/// several.
void report_once(std::span<const Findings> by_description, Diagnostics& log);

/// Adds `found` to `log`, but for its last error, which it throws.
void hand_over(const Diagnostics& found, Diagnostics& log);

/// Reports at places in one description.
struct Reporter {
  const Packs& packs;
  const fo3d::Description& description;
  Findings& log;
  Blame blame;  ///< Of what is reported from now on. Without a description, it means this one.
  std::string gist;
  bool in_resource = false;

  /// For a fault that is the same whatever file its message names.
  [[nodiscard]] Reporter about(std::string text) const { return {packs, description, log, blame, std::move(text)}; }
  [[nodiscard]] Reporter of_resource() const { return {packs, description, log, blame, {}, true}; }
  [[nodiscard]] Reporter blaming(Blame other) const { return {packs, description, log, std::move(other)}; }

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

/// The blame of one of a description's links, which is the description's for its default link.
[[nodiscard]] Blame blame_of(const fo3d::Description& description, const fo3d::Link& link);

}  // namespace gg::fo3d_bake
