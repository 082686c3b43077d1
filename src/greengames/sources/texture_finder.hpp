#pragma once

#include <map>

#include "greengames/sources/read.hpp"
#include "greengames/sources/search.hpp"

namespace gg::sources {

/// Gives images bytes that decode. A file found elsewhere than written is noted in the log. An image that is missing
/// (GB847) or does not decode (GB848) gets one warning.
class TextureFinder {
 public:
  /// `files` starts with the model's own, and gains each one that is used.
  TextureFinder(std::vector<Image>& images, std::vector<Path>& files, SearchArea& area, Diagnostics& log)
      : images_(images), files_(files), area_(area), log_(log) {}

  /// Decodes each image's likeliest file, side by side.
  void preload();

  /// The image that materials should use in place of `index`: itself, an earlier one of the same file, or `none`.
  [[nodiscard]] int resolve(int index);

 private:
  /// A file is read once, however many images name it.
  struct Candidate {
    Path path;
    Bytes bytes;
    std::string fault;  ///< Empty where it decodes.
    int image = none;   ///< The first that took it.

    void load();
  };

  Candidate& candidate(const Path& path) { return candidates_.try_emplace(path, Candidate{path}).first->second; }
  int search(int index);
  int take(const Path& path, int index);
  void warn(const Image& image, const std::string& fault);

  std::vector<Image>& images_;
  std::vector<Path>& files_;
  SearchArea& area_;
  Diagnostics& log_;
  std::map<Path, Candidate> candidates_;
  std::map<int, int> resolved_;
};

/// Resolves every image of `source.model`, and takes those that cannot be had out of it.
void load_textures(Source& source, SearchArea& area, Diagnostics& log);

}  // namespace gg::sources
