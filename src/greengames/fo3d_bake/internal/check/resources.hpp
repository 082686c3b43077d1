#pragma once

#include <string>
#include <string_view>

#include "greengames/fo3d/skeleton.hpp"
#include "greengames/fo3d_bake/internal/check/project.hpp"
#include "greengames/fo3d_bake/internal/reporter.hpp"

/// The checks of a description that open the files it names.
namespace gg::fo3d_bake {

/// Opens files for one description, reporting those that fail and recording what it depends on.
struct Scope {
  Scope(Project& owner, Unit& checked)
      : project(owner), unit(checked), report(owner.reporter(unit.description(), unit.log)) {}

  /// `what` is "texture", "effect", ...
  bool require_file(const std::string& name, fo3d::Origin at, std::string_view what);
  /// Null where it is missing or refused.
  const Model* require_model(const fo3d::Word& file, std::string_view what);
  /// As `require_model`, but it leaves the report to the description that names the file.
  const Model* peek_model(const std::string& name);

  Project& project;
  Unit& unit;
  Reporter report;
};

/// Checks the clips, and joins their files' joints to `skeleton`, which is null where the model could not be read.
void check_animations(Scope& scope, fo3d::Skeleton* skeleton);

/// Checks the model, the animations and every link, active or not.
void check_resources(Project& project, Unit& unit);

/// Checks what a parent would supply, for a description that has none. Returns whether it needs one.
bool check_without_parent(Project& project, const Unit& unit, bool syntax_only, Findings& log);

}  // namespace gg::fo3d_bake
