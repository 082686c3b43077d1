#pragma once

#include <assimp/scene.h>

#include <map>
#include <string>

#include "greengames/sources/search.hpp"
#include "greengames/sources/wire.hpp"

/// From Assimp's scene to a rough model.
namespace gg::assimp {

struct Conversion {
  Path file;
  std::string extension;  ///< In lower case.
  std::string_view text;  ///< The whole file.
  bool images = true;     ///< Whether image files may be opened.
  sources::SearchArea area{file};
  sources::RoughSource result;
  std::map<std::string, int> node_named;  ///< The first of each name.

  void note(std::string message) { result.log.push_back({.severity = Severity::note, .message = std::move(message)}); }
};

[[nodiscard]] inline vec3 to_vec(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

void convert_materials(const aiScene& scene, Conversion& conversion);

/// Nodes, meshes and skins.
void convert_nodes(const aiScene& scene, Conversion& conversion);

/// It follows `convert_nodes`.
void convert_clips(const aiScene& scene, Conversion& conversion);

}  // namespace gg::assimp
