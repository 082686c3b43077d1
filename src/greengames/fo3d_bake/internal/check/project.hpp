#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "greengames/fo3d/skeleton.hpp"
#include "greengames/fo3d_bake/internal/packs.hpp"
#include "greengames/fo3d_bake/internal/syntax/parse.hpp"

namespace gg::fo3d_bake {

/// One description, parsed and checked once however many others attach it.
struct Unit {
  std::shared_ptr<const Parsed> parsed;
  Findings log;
  bool checked = false;  ///< Against its resources.
  bool checked_for_engine = false;
  std::set<std::string> files;  ///< The paths of all that its own parse and checks depend on.
  // The resource names of what it needs at run time, once checked.
  std::set<std::string> models;
  std::set<std::string> attached_meshes;
  std::set<std::string> cut_files;
  std::set<std::string> textures;

  [[nodiscard]] const fo3d::Description& description() const { return parsed->description; }
};

/// A resource root, with its settings and the descriptions that have been read under it.
class Project {
 public:
  Project(Path folder, FileCache& files);

  [[nodiscard]] std::string path_of(const std::string& name) const { return packs.path_of(name); }
  [[nodiscard]] ModelKey model_key(const std::string& name) const { return {path_of(name), settings.metres}; }
  [[nodiscard]] Reporter reporter(const fo3d::Description& description, Findings& log) const {
    return {packs, description, log};
  }
  /// Parses a description, the first time that it is asked for.
  Unit& unit(const std::string& name);
  /// The description that a link attaches. Null for any other link, and where the file is missing.
  Unit* child_of(const fo3d::Link& link);

  const Path root;
  FileCache& cache;
  Packs packs;
  fo3d::Settings settings;
  Findings settings_faults;
  std::vector<std::string> settings_files;  ///< The paths of `fo3d.json`, present or not, and of its scripts.

 private:
  std::map<std::string, Unit> units_;
};

// The checks of a description that open the files it names.

/// Opens files for one description, reporting those that fail and recording what it depends on.
struct Scope {
  Scope(Project& owner, Unit& checked)
      : project(owner), unit(checked), report(owner.reporter(unit.description(), unit.log)) {}

  /// Whether a resource exists. Either way, the description depends on it from now on.
  bool look_for(const std::string& name) { return project.cache.exists(project.packs.path_of(name, &unit.files)); }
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

/// Warns of what the FOnline engine would refuse or draw otherwise.
void check_for_engine(Project& project, Unit& unit);

/// The image of a primitive's diffuse texture, or `none`.
[[nodiscard]] int diffuse_image(const Model& model, const Primitive& primitive);

/// Whether a mesh can be drawn with its own texture, under links that always apply to its model.
[[nodiscard]] bool keeps_own_texture(std::string_view mesh, std::span<const fo3d::Link* const> standing);

/// Reports the missing diffuse textures that a model can be drawn with.
void require_own_textures(const Reporter& report, const fo3d::Word& file, const Model& model,
                          std::span<const fo3d::Link* const> standing);

/// The links that modify the description's own model.
[[nodiscard]] std::vector<const fo3d::Link*> own_links(const fo3d::Description& description);

/// Checks what a parent would supply, for a description that has none. Returns whether it needs one.
bool check_without_parent(Project& project, const Unit& unit, bool syntax_only, Findings& log);

}  // namespace gg::fo3d_bake
