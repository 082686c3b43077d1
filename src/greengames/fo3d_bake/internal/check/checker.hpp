#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "greengames/fo3d_bake/internal/check/project.hpp"

namespace gg::fo3d_bake {

/// One description, checked as a character in its own right.
struct Verdict {
  Path path;
  Project* project = nullptr;
  std::vector<Unit*> units;  ///< Its own, then all that it attaches, however deeply.
  Findings log;              ///< Of all those, and of the project's settings.
  std::string lack;          ///< Why it cannot stand alone, where it cannot: "has no Model".

  [[nodiscard]] bool has_errors() const { return first_error(log) != nullptr; }
  /// The paths of all that it depends on.
  [[nodiscard]] std::set<std::string> files() const;
  /// Needs a full check, and is sound only without errors. Throws where a texture cannot be read.
  [[nodiscard]] fo3d::Bundle bundle() const;
  /// Whether each error spoils only something that an outfit may do without.
  [[nodiscard]] bool is_wearable() const;
  /// Then the bundle without those things, and all the findings.
  [[nodiscard]] std::pair<fo3d::Bundle, Faults> wearable_part() const;
};

/// Checks source descriptions, sharing all work between them. Paths are absolute and normal.
class Checker {
 public:
  explicit Checker(const Host& host, bool syntax_only = false, bool for_engine = false)
      : cache(host), syntax_only_(syntax_only), for_engine_(for_engine) {}

  /// The project of the nearest `fo3d.json` at or above the description; without one, of its own folder.
  Project& project_of(const Path& description);
  [[nodiscard]] std::vector<Verdict> check(std::span<const Path> descriptions);

  FileCache cache;

 private:
  bool syntax_only_;
  bool for_engine_;
  std::map<Path, Project> projects_;
  std::map<std::string, Project*> by_folder_;
};

// Which files of a folder are descriptions in their own right.

[[nodiscard]] bool is_template_name(const Path& path);

/// The `.fo3d` files at or below a folder, in order, apart from hidden ones and those inside the folder `skipped`.
/// Throws FO120 where there are none.
[[nodiscard]] std::vector<Path> find_descriptions(const Locator& locator, const Path& folder, const Path& skipped = {});

/// Whether the file is a baked description. One that cannot be read is left for the parser to report.
[[nodiscard]] bool is_baked_file(FileCache& cache, const Path& path);

/// Drops, with a warning, the verdicts on files that cannot stand alone but that others use. `used` holds the paths
/// that descriptions outside `verdicts` depend on.
void drop_fragments(std::vector<Verdict>& verdicts, std::set<std::string> used, Findings& findings);

}  // namespace gg::fo3d_bake
