#pragma once

#include <map>
#include <string>
#include <vector>

#include "greengames/fo3d_bake/internal/file_cache.hpp"

namespace gg::fo3d_bake {

/// A resource root and the packs under it, as one tree: a name means the file of the topmost that has it.
class Packs {
 public:
  Packs(const Path& root, FileCache& files) : cache(files) { lay_under(root); }

  /// `folder` is absolute and normal.
  void lay_under(const Path& folder) { prefixes_.push_back((folder / "").string()); }

  /// In the root, where no pack has the file. Each path that decides this is added to `looked_at`, if that is given.
  std::string path_of(const std::string& name, std::set<std::string>* looked_at = nullptr) const;
  /// As a message shows that path.
  [[nodiscard]] std::string shown(const std::string& name) const { return cache.locator.shown(path_of(name)); }
  /// The file in the same folder, of any pack, whose name a missing one most likely means; or empty.
  [[nodiscard]] const std::string& closest_to(const std::string& name) const;

  FileCache& cache;

 private:
  std::vector<std::string> prefixes_;
  mutable std::map<std::string, std::vector<std::string>> listings_;  ///< By folder and extension.
  mutable std::map<std::string, std::string> closest_;
};

}  // namespace gg::fo3d_bake
