#pragma once

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <functional>
#include <map>
#include <string>

#include "collada.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/model/separate_maps.hpp"

/// From Assimp's scene to a rough model.
namespace gg::assimp {

struct Conversion {
  Path file;
  std::string extension;  ///< In lower case.
  std::string_view text;  ///< The whole file, as Assimp is given it.
  bool whole = false;     ///< As `Profile::whole`.
  Model model;
  Diagnostics log;
  std::map<std::string, int> node_named;  ///< The first of each name.
  Morphs morphs;
  std::vector<std::pair<int, int>> morphed_nodes;  ///< Each with its geometry.
  /// COLLADA also has tangents that follow the surface alone, and Assimp does not tell the two apart.
  bool has_image_tangents = false;
};

[[nodiscard]] inline vec3 to_vec(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
[[nodiscard]] inline mat4 to_mat(const aiMatrix4x4& rows) { return glm::transpose(glm::make_mat4(&rows.a1)); }

/// Throws where a PLY header declares more than the file holds, before Assimp allocates for it.
void check_ply_counts(std::string_view text);

/// Three properties of each vertex of a PLY file, as written. Empty where it lacks one.
[[nodiscard]] std::vector<glm::dvec3> read_ply_triples(std::string_view text,
                                                       const std::array<std::string_view, 3>& names);

/// Gives the scene of another text in the same format, or nothing.
using ReadAgain = std::function<const aiScene*(std::string_view text)>;

/// Takes the offset out of a scene that is too far out for floats, unless it has bones or clips.
void centre_far_scene(const aiScene& scene, Conversion& conversion, const ReadAgain& read_again);

/// Mends what Assimp gets wrong in a PLY file's colours and UVs, before its faces are cut into triangles.
/// Throws where it is cut short.
void mend_ply(const aiScene& scene, Conversion& conversion);

/// Returns the maps of each that remain to be merged.
[[nodiscard]] std::vector<SeparateMaps> convert_materials(const aiScene& scene, Model& model);

/// The number that stands for white in the scene's vertex colours.
[[nodiscard]] float white_of(const aiScene& scene);

/// A mesh's vertices, without weights or morph targets, and its material.
[[nodiscard]] Primitive read_vertices(const aiMesh& source, const Conversion& conversion, float white);

/// Those of its faces that have so many corners.
[[nodiscard]] std::vector<std::uint32_t> read_indices(const aiMesh& source, unsigned corners);

/// Nodes, meshes and skins.
void convert_nodes(const aiScene& scene, Conversion& conversion);

/// It follows `convert_nodes`.
void convert_clips(const aiScene& scene, Conversion& conversion);

}  // namespace gg::assimp
