#pragma once

#include <map>
#include <string>

#include "greengames/fbx/internal/scene/document.hpp"

namespace gg::fbx {

/// Texture coordinates as a texture wants them: one of the mesh's sets, moved by the texture's placement.
struct UvSource {
  std::string_view set;  ///< By name. A mesh without that set gives its first.
  mat3 placement{1};

  bool operator==(const UvSource&) const = default;
};

struct FileTexture {
  int image = none;
  UvSource uvs;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
};

/// Reads textures, and adds each image that they name to a list once.
class Textures {
 public:
  Textures(const ObjectGraph& document, std::vector<Image>& images);

  /// The texture on a material's property; it has no image where there is none. Of a layered or procedural texture,
  /// this is the first image among its inputs.
  [[nodiscard]] FileTexture on(int material, std::string_view property);

 private:
  [[nodiscard]] FileTexture read(int texture, int depth);
  [[nodiscard]] int image_of(int texture);

  const ObjectGraph& document_;
  std::vector<Image>& images_;
  std::map<std::string_view, int> videos_with_content_;    ///< By path: only the first to use a file embeds it.
  std::map<std::pair<int, std::string_view>, int> known_;  ///< Images, by the video that embeds them or else by path.
};

}  // namespace gg::fbx
