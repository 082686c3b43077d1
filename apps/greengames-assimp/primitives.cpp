#include <algorithm>

#include "convert.hpp"
#include "greengames/obj/classic_material.hpp"
#include "greengames/obj/vertex_colors.hpp"

namespace gg::assimp {
namespace {

void add_tangents(const aiMesh& source, Primitive& primitive) {
  if (source.mTangents == nullptr || source.mBitangents == nullptr || primitive.normals.empty()) return;
  for (unsigned v = 0; v < source.mNumVertices; ++v) {
    const vec3 tangent = to_vec(source.mTangents[v]);
    const float side = glm::dot(glm::cross(primitive.normals[v], tangent), to_vec(source.mBitangents[v]));
    primitive.tangents.emplace_back(tangent, side < 0 ? -1 : 1);
  }
}

}  // namespace

float white_of(const aiScene& scene) {
  obj::ColorRange range;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiColor4D& color : std::span(mesh->mColors[0], mesh->HasVertexColors(0) ? mesh->mNumVertices : 0))
      range.add({color.r, color.g, color.b});
  }
  return range.white();
}

Primitive read_vertices(const aiMesh& source, const Conversion& conversion, float white) {
  Primitive primitive{.material = static_cast<int>(source.mMaterialIndex)};
  const auto copy = [&](const auto* values, auto& attribute, const auto& convert) {
    if (values == nullptr) return;
    attribute.resize(source.mNumVertices);
    std::transform(values, values + source.mNumVertices, attribute.begin(), convert);
  };
  copy(source.mVertices, primitive.positions, to_vec);
  // STL's normals only repeat the faces', and would keep a scan's vertices apart.
  if (conversion.extension != ".stl") copy(source.mNormals, primitive.normals, to_vec);
  copy(source.mColors[0], primitive.colors, [&](const aiColor4D& color) {
    return obj::linear_color({vec3(color.r, color.g, color.b) / white, color.a > 1 ? color.a / white : color.a});
  });
  for (unsigned set = 0; source.HasTextureCoords(set); ++set) {
    copy(source.mTextureCoords[set], primitive.uvs.emplace_back(),
         [](const aiVector3D& uv) { return vec2(uv.x, 1 - uv.y); });
  }
  if (conversion.has_image_tangents) add_tangents(source, primitive);
  return primitive;
}

std::vector<std::uint32_t> read_indices(const aiMesh& source, unsigned corners) {
  std::vector<std::uint32_t> indices;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices == corners) indices.append_range(std::span(face.mIndices, corners));
  }
  if (!indices.empty() && std::ranges::max(indices) >= source.mNumVertices)
    throw std::runtime_error("a face uses a vertex that does not exist");
  return indices;
}

}  // namespace gg::assimp
