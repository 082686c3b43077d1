#pragma once

#include <map>

#include "greengames/model/separate_maps.hpp"
#include "greengames/sources/internal/reading.hpp"

namespace gg::sources {

/// Gives images bytes that decode. A file found elsewhere than written is noted in the log. An image that is missing
/// (GB847) or does not decode (GB848) gets one warning.
class TextureFinder {
 public:
  TextureFinder(std::vector<Image>& images, Reading& reading) : images_(images), reading_(reading) {}

  /// Decodes each image's likeliest file, side by side.
  void preload();

  /// The image that materials should use in place of `index`: itself, an earlier one of the same file, or `none`.
  [[nodiscard]] int resolve(int index);

 private:
  /// A file is read once, however many images name it.
  struct Candidate {
    Path path;
    Bytes bytes;
    FileContent content;  ///< Of the file, which `bytes` may have been converted from.
    std::string fault;    ///< Empty where it decodes.
    int image = none;     ///< The first that took it.

    void load(const Host& host);
  };

  Candidate& candidate(const Path& path) { return candidates_.try_emplace(path, Candidate{path}).first->second; }
  int search(int index);
  int take(const Path& path, int index);
  void warn(const Image& image, const std::string& fault);

  std::vector<Image>& images_;
  Reading& reading_;
  std::map<Path, Candidate> candidates_;
  std::map<int, int> resolved_;
};

/// Resolves every image of the model, and takes those that cannot be had out of it.
void load_textures(Reading& reading);

/// Puts the maps that other formats keep in images of their own into the channels where a `Material` has them.
void merge_maps(Model& model, std::span<const SeparateMaps> maps, Reading& reading);

}  // namespace gg::sources
