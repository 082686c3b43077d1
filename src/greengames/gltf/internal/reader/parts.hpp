#pragma once

#include <map>
#include <set>
#include <span>

#include "greengames/gltf/internal/reader/document.hpp"
#include "greengames/gltf/internal/reader/uv_layouts.hpp"

/// The steps of `read`, each of which turns one part of the file into the model's.
namespace gg::gltf {

/// What no model can hold, as phrases that follow "dropped".
using Losses = std::vector<std::string>;

struct Surfaces {
  UvLayouts uv_layouts;
  std::vector<bool> ignore_vertex_colors;  ///< By material.
};

/// Fills the model's materials, in the file's order, its variants and its images.
[[nodiscard]] Surfaces read_materials(const GltfFile& document, Model& model, Diagnostics& log);

struct DracoMesh {
  std::vector<std::uint32_t> indices;
  std::map<std::string, Bytes, std::less<>> attributes;  ///< Packed as each one's accessor describes.
};

/// Decodes a primitive that has KHR_draco_mesh_compression.
[[nodiscard]] DracoMesh decode_draco(const GltfFile& document, Json primitive, Json compression);

/// One of the file's meshes with the rest weights of its morph targets. Those past the end are zero.
struct MeshRequest {
  int mesh = none;
  std::vector<float> morph_weights;

  auto operator<=>(const MeshRequest&) const = default;
};

/// Those of a node that draws `mesh`: its own, or else the mesh's.
[[nodiscard]] std::vector<float> morph_weights_of(const GltfFile& document, Json node, int mesh);

[[nodiscard]] Mesh read_mesh(const GltfFile& document, const MeshRequest& request, const Surfaces& surfaces);

/// The most morph targets that one of a mesh's primitives has.
[[nodiscard]] std::size_t count_morph_targets(Json mesh);

/// Whether a primitive is a list, strip or fan of triangles.
[[nodiscard]] bool has_triangles(Json primitive);

/// Whether `read_mesh` takes a primitive. It takes lines and points only under a whole profile, and not from Draco.
[[nodiscard]] bool is_readable(const GltfFile& document, Json primitive);

/// Both mend numbers that glTF forbids.
[[nodiscard]] Camera read_camera(Json definition);
[[nodiscard]] Light read_light(Json definition);

/// Nodes are the model's, unless said.
struct DrawnScene {
  struct Run {
    int first, count;
  };

  std::vector<int> node_of;              ///< From the file's node to the model's, or `none`.
  std::vector<MeshRequest> meshes;       ///< What each of the model's mesh numbers stands for.
  std::map<int, Run> instances;          ///< The children that draw an instanced node's mesh.
  std::vector<int> hidden_at_rest;       ///< Invisible nodes that a clip may show.
  std::vector<glm::dvec3> translations;  ///< Before rounding, of the nodes but instances. Only for `centre_far`.
  std::size_t hidden_meshes = 0;         ///< How many of the file's nodes with a mesh are not drawn.
};

/// Missing where the file has no scene.
[[nodiscard]] Json default_scene(const GltfFile& document);

/// Fills the model's nodes, skins, cameras and lights: those of the default scene, and any joints that it needs from
/// outside.
[[nodiscard]] DrawnScene read_scene(const GltfFile& document, Model& model);

/// The nodes of a model that is not yet settled, each after its parent. Those in a cycle are missing.
[[nodiscard]] std::vector<int> parents_first(const Model& model);

struct ReadClip {
  Clip clip;
  bool has_effect = false;        ///< Whether it has a channel of a kind that is kept.
  std::vector<Track> visibility;  ///< Steps of scale, each of which is zero or one.
  std::size_t lost_channels = 0;  ///< Those that point at something other than a node.
};

[[nodiscard]] ReadClip read_clip(const GltfFile& document, Json animation, const DrawnScene& scene);

/// The file's nodes whose KHR_node_visibility some channel points at.
[[nodiscard]] std::set<int> nodes_with_visibility_keys(const GltfFile& document);

/// Joins tracks that each hold one target's weight in x. A target without keys stays at its rest weight.
[[nodiscard]] MorphTrack join_weights(const GltfFile& document, const std::map<std::size_t, Track>& by_target,
                                      std::span<const float> rest_weights);

/// Hides nodes by a scale of zero, at rest and in the clips.
void apply_visibility(const GltfFile& document, const DrawnScene& scene, Model& model, std::span<ReadClip> clips,
                      Losses& losses);

/// Brings a model in map coordinates to the origin. The model is not yet settled.
void remove_far_offset(const GltfFile& document, const DrawnScene& scene, Model& model);

/// Names an avatar's bones, and notes who made it. Does nothing for a file that is not VRM.
void read_avatar(const GltfFile& document, const DrawnScene& scene, Model& model, Diagnostics& log);

/// Turns a settled VRM 0 avatar, which faces -Z, to face +Z.
void face_forward(const GltfFile& document, Model& model, Diagnostics& log);

/// Tells what the model lacks of the file: `losses`, and what the file's JSON shows.
void report_left_out(const GltfFile& document, const DrawnScene& scene, Losses losses, Diagnostics& log);

}  // namespace gg::gltf
