#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "greengames/fo3d_bake/internal/file_cache.hpp"
#include "greengames/fo3d_bake/internal/syntax/parse.hpp"

namespace gg::fo3d_bake {

/// One description, parsed and checked once however many others attach it.
struct Unit {
  std::shared_ptr<const Parsed> parsed;
  Findings log;
  bool checked = false;         ///< Against its resources.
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

  [[nodiscard]] std::string path_of(const std::string& name) const { return fo3d::beside(prefix_, name); }
  [[nodiscard]] ModelKey model_key(const std::string& name) const { return {path_of(name), settings.metres}; }
  [[nodiscard]] Reporter reporter(const fo3d::Description& description, Findings& log) const {
    return {cache.locator, root, description, log};
  }
  /// Parses a description, the first time that it is asked for.
  Unit& unit(const std::string& name);
  /// The description that a link attaches. Null for any other link, and where the file is missing.
  Unit* child_of(const fo3d::Link& link);

  const Path root;
  FileCache& cache;
  fo3d::Settings settings;
  Findings settings_faults;

 private:
  std::string prefix_;
  std::map<std::string, Unit> units_;
};

}  // namespace gg::fo3d_bake
