#include <assimp/material.h>

#include <array>

#include "convert.hpp"
#include "greengames/obj/classic_material.hpp"

namespace gg::assimp {
namespace {

Wrap to_wrap(aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Wrap) return Wrap::repeat;
  return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

aiTextureType bump_type(const aiMaterial& source) {
  return source.GetTextureCount(aiTextureType_NORMALS) > 0 ? aiTextureType_NORMALS : aiTextureType_HEIGHT;
}

obj::ClassicMaterial read(const aiScene& scene, const aiMaterial& source, obj::MaterialMaker& maker) {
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
  obj::ClassicMaterial material{.name = source.GetName().C_Str(),
                                .diffuse = color(AI_MATKEY_COLOR_DIFFUSE, 1),
                                .emissive = color(AI_MATKEY_COLOR_EMISSIVE, 0),
                                .specular = color(AI_MATKEY_COLOR_SPECULAR, 0),
                                .color_map = texture(aiTextureType_DIFFUSE),
                                .emissive_map = texture(aiTextureType_EMISSIVE)};
  // Assimp names the one bump slot of these formats either way, whatever it holds.
  material.maps.bump = texture(bump_type(source));
  material.maps.opacity = texture(aiTextureType_OPACITY);
  int two_sided = 0;
  source.Get(AI_MATKEY_SHININESS, material.shininess);
  // An X file has only the alpha of its colour.
  if (aiColor4D face(1); source.Get(AI_MATKEY_COLOR_DIFFUSE, face) == AI_SUCCESS) material.opacity = face.a;
  source.Get(AI_MATKEY_OPACITY, material.opacity);
  source.Get(AI_MATKEY_TEXBLEND(bump_type(source), 0), material.normal_scale);
  source.Get(AI_MATKEY_TWOSIDED, two_sided);
  material.double_sided = two_sided != 0;
  return material;
}

}  // namespace

std::vector<SeparateMaps> convert_materials(const aiScene& scene, Model& model) {
  std::vector<bool> colored(scene.mNumMaterials);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->HasVertexColors(0)) colored.at(mesh->mMaterialIndex) = true;
  }
  obj::MaterialMaker maker(model);
  for (unsigned i = 0; i < scene.mNumMaterials; ++i) {
    obj::ClassicMaterial material = read(scene, *scene.mMaterials[i], maker);
    // The grey of a material that Assimp made up would darken the vertices' own colours.
    if (colored[i] && (material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME)) material.diffuse = vec3(1);
    maker.add(material);
  }
  return maker.maps();
}

}  // namespace gg::assimp
