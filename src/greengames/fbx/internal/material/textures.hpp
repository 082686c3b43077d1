#pragma once

#include <map>
#include <set>

#include "greengames/fbx/internal/scene/document.hpp"
#include "greengames/model/separate_maps.hpp"

namespace gg::fbx {

/// Texture coordinates as a texture wants them: one of the mesh's sets, moved by the texture's placement.
struct UvSource {
  std::string_view set;  ///< By name. A mesh without that set gives its first.
  mat3 placement{1};

  bool operator==(const UvSource&) const = default;
};

/// The one image that stands for a texture, which may be a stack of layers or a graph of shaders.
struct FileTexture {
  int image = none;
  UvSource uvs;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  MapChannel channel = MapChannel::usual;
  bool has_other_images = false;
  bool reads_vertex_colors = false;  ///< This may be set without an image.
};

/// Reads textures, and adds each image that they name to a list once.
class Textures {
 public:
  Textures(const ObjectGraph& document, std::vector<Image>& images);

  /// The texture on an object's property; it has no image where there is none.
  [[nodiscard]] FileTexture on(int owner, std::string_view property);
  [[nodiscard]] const std::string& path(int image) const { return images_[image].path; }

 private:
  void search(int texture, MapChannel channel, int depth, std::set<int>& visited, FileTexture& found);
  [[nodiscard]] int image_of(int texture);

  const ObjectGraph& document_;
  std::vector<Image>& images_;
  std::set<std::string_view> later_uv_sets_;               ///< The names that some mesh has after its first.
  std::map<std::string_view, int> videos_with_content_;    ///< By path: only the first to use a file embeds it.
  std::map<std::pair<int, std::string_view>, int> known_;  ///< Images, by the video that embeds them or else by path.
};

}  // namespace gg::fbx
