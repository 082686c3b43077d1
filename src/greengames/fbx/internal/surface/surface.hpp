#pragma once

#include <map>

#include "greengames/fbx/internal/scene/scene.hpp"
#include "greengames/fbx/internal/surface/geometry.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/model/influences.hpp"

/// What makes meshes of geometry: textures, materials, skins and primitives.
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

struct Look {
  Material material;
  std::vector<UvSource> uv_sets;  ///< What each `Texture::uv_set` of the material stands for.
  SeparateMaps maps;
};

/// Converts a material. `textures` is null to leave those out.
[[nodiscard]] Look read_look(const ObjectGraph& document, int object, Textures* textures);

/// A geometry's skin, as one node draws it.
struct Binding {
  Skin skin;                       ///< Without joints where the geometry is rigid.
  std::vector<Influences> points;  ///< By point.
  bool inside_out = false;         ///< The joints mirror the mesh and its node does not, or the reverse.
  bool dual_quaternion = false;
  bool stray_weights = false;  ///< Some are for points that do not exist, as an edit of the mesh leaves them.
};

/// A point without weights follows the node, as it does in the authoring tool.
[[nodiscard]] Binding read_binding(const ObjectGraph& document, const NodeTree& scene, int node, int geometry,
                                   std::size_t point_count);

/// The triangles of the listed polygons, in the file's units, with a UV set for each of `uv_sets` (or the geometry's
/// first where that is empty). `influences` is by point, or empty. Corners that are alike share a vertex.
[[nodiscard]] Primitive make_primitive(const ObjectGraph& document, const Geometry& geometry,
                                       std::span<const std::uint32_t> polygons, std::span<const UvSource> uv_sets,
                                       std::span<const Influences> influences);

/// Gives `model`, whose nodes are the scene's, its meshes, skins, materials and images.
void add_meshes(const ObjectGraph& document, const NodeTree& scene, const ReadOptions& options, Model& model,
                Diagnostics& log, const Host& host);

}  // namespace gg::fbx
