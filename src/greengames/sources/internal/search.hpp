#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/sources/listings.hpp"

namespace gg::sources {

/// Finds the files that a model names. A model may come from anyone, so only these places are looked at: the relative
/// path as written, at most one folder up; then, by name, the model's folder two levels deep and `../textures`.
/// A symbolic link counts only where it leads to somewhere within the folder above the model's.
class SearchArea {
 public:
  /// Without `listings`, it keeps its own.
  SearchArea(const Path& model_file, const FileSource& files, Listings* listings);

  /// The file at the path as written, with either kind of slash.
  [[nodiscard]] std::optional<Path> as_written(std::string_view written) const;

  /// Files of that name however it is spelt, and for an image also with another image extension. The likeliest is
  /// first.
  [[nodiscard]] std::vector<Path> by_name(std::string_view written, bool image);

  /// The first of the above.
  [[nodiscard]] std::optional<Path> find(std::string_view written, bool image = false);

  /// A found file's path from the model's folder.
  [[nodiscard]] std::string relative(const Path& found) const;

  /// Where a search for `written` looks, for a message.
  [[nodiscard]] std::string places(std::string_view written) const;

 private:
  [[nodiscard]] bool holds(const Path& file) const;
  /// The folder that a near path means, however its steps are spelt.
  [[nodiscard]] std::optional<Path> folder_meant(const Path& written);

  const FileSource& files_;
  Path folder_;
  Listings own_listings_;
  Listings& listings_;
};

}  // namespace gg::sources
