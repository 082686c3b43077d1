#pragma once

#include <assimp/scene.h>

#include <map>
#include <string>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/model/separate_maps.hpp"

/// From Assimp's scene to a rough model.
namespace gg::assimp {

struct Conversion {
  Path file;
  std::string extension;  ///< In lower case.
  std::string_view text;  ///< The whole file.
  Model model;
  Diagnostics log;
  std::map<std::string, int> node_named;  ///< The first of each name.
};

[[nodiscard]] inline vec3 to_vec(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

/// Throws where a PLY header declares more than the file holds, before Assimp allocates for it.
void check_ply_counts(std::string_view text);

/// Mends what Assimp gets wrong in a PLY file, before its faces are cut into triangles. Throws where it is cut short.
void mend_ply(const aiScene& scene, Conversion& conversion);

/// Returns the maps of each that remain to be merged.
[[nodiscard]] std::vector<SeparateMaps> convert_materials(const aiScene& scene, Model& model);

/// Nodes, meshes and skins.
void convert_nodes(const aiScene& scene, Conversion& conversion);

/// It follows `convert_nodes`.
void convert_clips(const aiScene& scene, Conversion& conversion);

}  // namespace gg::assimp
