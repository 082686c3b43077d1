#include <assimp/material.h>

#include <array>

#include "convert.hpp"
#include "greengames/sources/classic_material.hpp"

namespace gg::assimp {
namespace {

Wrap to_wrap(aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Wrap) return Wrap::repeat;
  return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

sources::ClassicMaterial read(const aiScene& scene, const aiMaterial& source, sources::MaterialMaker& maker) {
  const auto color = [&](const char* key, unsigned type, unsigned index, float absent) {
    aiColor3D value(absent);
    source.Get(key, type, index, value);
    return vec3(value.r, value.g, value.b);
  };
  const auto texture = [&](aiTextureType type) -> Texture {
    aiString path;
    unsigned uv_set = 0;
    std::array<aiTextureMapMode, 3> modes{};
    source.GetTexture(type, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data());
    if (path.length == 0) return {};
    const aiTexture* embedded = scene.GetEmbeddedTexture(path.C_Str());
    ByteView content;
    if (embedded != nullptr && embedded->mHeight == 0)
      content = {reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth};
    return {maker.image(path.C_Str(), content), uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? static_cast<int>(uv_set) : 0,
            to_wrap(modes[0]), to_wrap(modes[1])};
  };
  sources::ClassicMaterial material{.name = source.GetName().C_Str(),
                                    .diffuse = color(AI_MATKEY_COLOR_DIFFUSE, 1),
                                    .emissive = color(AI_MATKEY_COLOR_EMISSIVE, 0),
                                    .specular = color(AI_MATKEY_COLOR_SPECULAR, 0),
                                    .color_map = texture(aiTextureType_DIFFUSE),
                                    .emissive_map = texture(aiTextureType_EMISSIVE),
                                    .normal_map = texture(aiTextureType_NORMALS),
                                    .bump_map = texture(aiTextureType_HEIGHT),
                                    .opacity_map = texture(aiTextureType_OPACITY)};
  int two_sided = 0;
  source.Get(AI_MATKEY_SHININESS, material.shininess);
  source.Get(AI_MATKEY_OPACITY, material.opacity);
  source.Get(AI_MATKEY_TWOSIDED, two_sided);
  material.double_sided = two_sided != 0;
  return material;
}

}  // namespace

void convert_materials(const aiScene& scene, Conversion& conversion, bool images) {
  std::vector<bool> colored(scene.mNumMaterials);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->HasVertexColors(0)) colored.at(mesh->mMaterialIndex) = true;
  }
  sources::SearchArea area(conversion.file);
  sources::MaterialMaker maker(conversion.source, area, images, conversion.log);
  for (unsigned i = 0; i < scene.mNumMaterials; ++i) {
    sources::ClassicMaterial material = read(scene, *scene.mMaterials[i], maker);
    // The grey of a material that Assimp made up would darken the vertices' own colours.
    if (colored[i] && (material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME)) material.diffuse = vec3(1);
    maker.add(material);
  }
}

}  // namespace gg::assimp
