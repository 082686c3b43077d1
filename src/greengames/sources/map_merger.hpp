#pragma once

#include <array>
#include <map>

#include "greengames/media/image/image.hpp"
#include "greengames/sources/texture_finder.hpp"

namespace gg::sources {

/// Puts the maps that other formats keep in images of their own into the channels where a `Material` has them.
/// Each function does nothing for a texture without an image.
class MapMerger {
 public:
  /// `files` is as for `TextureFinder`. With `open_files` false, only what needs no pixels is done.
  MapMerger(std::vector<Image>& images, std::vector<Path>& files, SearchArea& area, bool open_files, Diagnostics& log)
      : images_(images), finder_(images, files, area, log), open_files_(open_files), log_(log) {}

  /// Makes the map's alpha, or else its brightness, the alpha of the colour map, and chooses the alpha mode from it.
  void add_opacity(Material& material, Texture opacity);

  /// Each map replaces its factor. With `glossy`, the first holds the complement of roughness.
  void add_finish(Material& material, Texture roughness, Texture metalness, bool glossy);

  /// Takes it as the normal map, unless there is one already or it holds heights.
  void add_bump(Material& material, Texture bump);

 private:
  struct Cutout {
    int image = none;
    AlphaMode mode = AlphaMode::opaque;
  };

  /// Loads its image, or empties it. Returns whether it has one.
  bool find(Texture& texture);
  /// White for `none`.
  [[nodiscard]] media::Bitmap pixels_of(int image) const;
  [[nodiscard]] Cutout cut_out(int color, int opacity);
  [[nodiscard]] int pack_finish(int roughness, int metalness, bool glossy);
  [[nodiscard]] int add_image(int named_after, const media::Bitmap& pixels);

  std::vector<Image>& images_;
  TextureFinder finder_;
  bool open_files_;
  Diagnostics& log_;
  // Many materials may share their maps.
  std::map<std::array<int, 2>, Cutout> cutouts_;
  std::map<std::array<int, 3>, int> finishes_;
  std::map<int, bool> holds_normals_;
};

}  // namespace gg::sources
