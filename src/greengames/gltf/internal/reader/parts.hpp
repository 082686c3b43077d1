#pragma once

#include <map>
#include <span>

#include "greengames/gltf/internal/reader/document.hpp"
#include "greengames/media/image/image.hpp"

/// The steps of `read`, each of which turns one part of the file into the model's.
namespace gg::gltf {

struct MetallicColor {
  vec3 base_color;
  float metallic;
};

/// The metallic-roughness inputs that reflect the same light as a diffuse and a specular colour. All are linear.
[[nodiscard]] MetallicColor to_metallic(vec3 diffuse, vec3 specular);

struct MetallicMaps {
  media::Bitmap base_color;
  media::Bitmap metallic_roughness;
};

/// The same for each pixel of two maps, times their factors. The second of each pair has the glossiness as alpha.
[[nodiscard]] MetallicMaps to_metallic(const media::Bitmap& diffuse, vec4 diffuse_factor, const media::Bitmap& specular,
                                       vec4 specular_factor, int most_side, const Host& host);

/// Where one of the model's UV sets comes from: a TEXCOORD attribute under a KHR_texture_transform.
struct UvSource {
  int texcoord = 0;
  vec2 offset{0};
  float rotation = 0;
  vec2 scale{1};

  bool operator==(const UvSource&) const = default;
};

/// Fills the model's materials, in the file's order, and images. Returns each material's UV sets.
[[nodiscard]] std::vector<std::vector<UvSource>> read_materials(const GltfFile& document, Model& model,
                                                                Diagnostics& log);

struct DracoMesh {
  std::vector<std::uint32_t> indices;
  std::map<std::string, Bytes, std::less<>> attributes;  ///< Packed as each one's accessor describes.
};

/// Decodes a primitive that has KHR_draco_mesh_compression.
[[nodiscard]] DracoMesh decode_draco(const GltfFile& document, Json primitive, Json compression);

/// One of the file's meshes with its morph targets at fixed weights.
struct MeshRequest {
  int mesh = none;
  std::vector<float> morph_weights;

  auto operator<=>(const MeshRequest&) const = default;
};

/// Reads a mesh's triangles. Points and lines give empty primitives. `uv_sources` is by material.
[[nodiscard]] Mesh read_mesh(const GltfFile& document, const MeshRequest& request,
                             std::span<const std::vector<UvSource>> uv_sources);

/// Whether a primitive is a list, strip or fan of triangles.
[[nodiscard]] bool has_triangles(Json primitive);

struct DrawnScene {
  std::vector<int> node_of;         ///< From the file's node to the model's, or `none`.
  std::vector<MeshRequest> meshes;  ///< What each of the model's mesh numbers stands for.
};

/// Fills the model's nodes and skins: those of the default scene, and any joints that it needs from outside.
[[nodiscard]] DrawnScene read_scene(const GltfFile& document, Model& model, Diagnostics& log);

/// Reads the channels that move nodes; nothing where there is none. `node_of` maps the file's nodes to the model's.
[[nodiscard]] std::optional<Clip> read_clip(const GltfFile& document, Json animation, std::span<const int> node_of);

}  // namespace gg::gltf
