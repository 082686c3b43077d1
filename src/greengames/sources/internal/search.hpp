#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/core/files.hpp"

namespace gg::sources {

/// Finds the files that a model names. A model may come from anyone, so only these places are looked at: the relative
/// path as written, at most one folder up; then, by name, the model's folder two levels deep and `../textures`.
/// A symbolic link counts only where it leads to somewhere within the folder above the model's.
class SearchArea {
 public:
  SearchArea(const Path& model_file, const FileSource& files);

  /// The file at the path as written, with either kind of slash.
  [[nodiscard]] std::optional<Path> as_written(std::string_view written) const;

  /// Files of that name in any letter case, and for an image also with another image extension. The likeliest is first.
  [[nodiscard]] std::vector<Path> by_name(std::string_view written, bool image);

  /// The first of the above.
  [[nodiscard]] std::optional<Path> find(std::string_view written, bool image = false);

  /// A found file's path from the model's folder.
  [[nodiscard]] std::string relative(const Path& found) const;

  /// Where a search for `written` looks, for a message.
  [[nodiscard]] std::string places(std::string_view written) const;

 private:
  struct Entry {
    std::string stem;  ///< Case-folded.
    Path path;
  };

  [[nodiscard]] bool holds(const Path& file) const;
  void list(const Path& folder, int levels);

  const FileSource& files_;
  Path folder_;
  std::optional<std::vector<Entry>> entries_;  // Listed on first need.
  std::size_t seen_ = 0;
};

}  // namespace gg::sources
