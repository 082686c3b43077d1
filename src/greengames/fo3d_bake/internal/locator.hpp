#pragma once

#include <string>

#include "greengames/core/files.hpp"

namespace gg::fo3d_bake {

/// A source of files with its working folder: turns the paths that a user gives into ours, and back.
class Locator {
 public:
  explicit Locator(const FileSource& source) : files(source), here_((source.resolve(".") / "").string()) {}

  /// Absolute and normal, with links left as they are: the form that the checker takes.
  [[nodiscard]] Path absolute(const Path& path) const {
    const Path normal = (here_ / path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
  }

  /// As a message shows it: from the working folder, where it lies inside that.
  [[nodiscard]] std::string shown(const Path& path) const {
    const std::string text = path.lexically_normal().string();
    return text.size() > here_.size() && text.starts_with(here_) ? text.substr(here_.size()) : text;
  }

  /// The wanted files at or below a folder, in order, apart from hidden ones and those inside the folder `skipped`.
  [[nodiscard]] std::vector<Path> files_below(const Path& folder, const Path& skipped,
                                              bool (*is_wanted)(const Path& name)) const;

  const FileSource& files;

 private:
  std::string here_;
};

}  // namespace gg::fo3d_bake
