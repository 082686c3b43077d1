#include <assimp/material.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "convert.hpp"
#include "greengames/core/text.hpp"
#include "greengames/media/image.hpp"

namespace gg::assimp {
namespace {

/// Exporters put both normal maps and grey height maps in the bump slot. Only the first are mostly blue.
bool looks_like_normal_map(const media::Bitmap& bitmap) {
  const Bytes mean = media::resize(bitmap, 1, 1, media::ImageRole::data).rgba;
  return mean[2] > 180 && std::abs(mean[0] - 128) < 40 && std::abs(mean[1] - 128) < 40;
}

/// Gives `color` the opacity in `mask`: its alpha where it has any, or else its brightness.
void apply_mask(media::Bitmap& color, const media::Bitmap& mask) {
  const int channel = media::is_opaque(mask) ? 1 : 3;
  const media::Bitmap sized = media::resize(mask, color.width, color.height, media::ImageRole::data);
  for (std::size_t i = 0; i < color.rgba.size(); i += 4) color.rgba[i + 3] = sized.rgba[i + channel];
}

/// A cut-out, such as a leaf, is partly transparent only along its edges.
AlphaMode alpha_mode_of(const media::Bitmap& bitmap) {
  if (media::is_opaque(bitmap)) return AlphaMode::opaque;
  std::size_t partial = 0;
  for (std::size_t i = 3; i < bitmap.rgba.size(); i += 4)
    partial += bitmap.rgba[i] > 16 && bitmap.rgba[i] < 240 ? 1 : 0;
  return partial * 10 < bitmap.rgba.size() / 4 ? AlphaMode::mask : AlphaMode::blend;
}

Wrap to_wrap(aiTextureMapMode mode) {
  if (mode == aiTextureMapMode_Wrap) return Wrap::repeat;
  return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp;
}

class Builder {
 public:
  Builder(const aiScene& scene, Conversion& conversion)
      : scene_(scene), conversion_(conversion), images_(conversion.result.model.images) {}

  Material read(const aiMaterial& source, bool has_vertex_colors) {
    Material material{.name = valid_utf8(source.GetName().C_Str())};
    aiColor3D diffuse(1), emissive(0), specular(0);
    float shininess = 0, opacity = 1;
    int two_sided = 0;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
    source.Get(AI_MATKEY_COLOR_SPECULAR, specular);
    source.Get(AI_MATKEY_SHININESS, shininess);
    source.Get(AI_MATKEY_OPACITY, opacity);
    source.Get(AI_MATKEY_TWOSIDED, two_sided);
    // The usual match between a Blinn-Phong exponent and a microfacet roughness.
    if (!specular.IsBlack() && shininess > 0) material.roughness = std::sqrt(std::sqrt(2 / (shininess + 2)));
    source.Get(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
    source.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic);
    material.double_sided = two_sided != 0;

    Texture& color = material.texture(TextureSlot::base_color) = texture_of(source, aiTextureType_DIFFUSE);
    material.texture(TextureSlot::emissive) = texture_of(source, aiTextureType_EMISSIVE);
    material.texture(TextureSlot::normal) = normal_map_of(source);
    // A map stands in for its colour: exporters leave that grey or black.
    const bool white = color.image != none ||
                       (has_vertex_colors && (material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME));
    // Exporters disagree on which end of the scale is opaque, and none means a wholly invisible material.
    material.base_color = {white ? vec3(1) : vec3(diffuse.r, diffuse.g, diffuse.b), opacity > 0 ? opacity : 1};
    material.emissive =
        material.texture(TextureSlot::emissive).image != none ? vec3(1) : vec3(emissive.r, emissive.g, emissive.b);
    material.alpha_mode = merge_opacity(color, texture_of(source, aiTextureType_OPACITY));
    if (material.base_color.a < 1) material.alpha_mode = AlphaMode::blend;
    return material;
  }

 private:
  Texture texture_of(const aiMaterial& source, aiTextureType type) {
    aiString path;
    unsigned uv_set = 0;
    std::array<aiTextureMapMode, 3> modes{};
    if (source.GetTexture(type, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data()) != AI_SUCCESS ||
        path.length == 0)
      return {};
    const auto [entry, added] = image_at_.try_emplace(path.C_Str(), static_cast<int>(images_.size()));
    if (added) {
      Image& image = images_.emplace_back(Image{.path = path.C_Str()});
      if (image.path.size() > 2 && image.path.starts_with('"') && image.path.ends_with('"'))
        image.path = image.path.substr(1, image.path.size() - 2);
      image.name = valid_utf8(Path(image.path.substr(image.path.find_last_of('\\') + 1)).stem().string());
      const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str());
      if (embedded != nullptr && embedded->mHeight == 0) {
        append(image.bytes, {reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth});
      }
    }
    return {entry->second, uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? static_cast<int>(uv_set) : 0, to_wrap(modes[0]),
            to_wrap(modes[1])};
  }

  /// The pixels of a texture, where it has any.
  std::optional<media::Bitmap> pixels_of(const Texture& texture) {
    if (texture.image == none || !conversion_.images) return std::nullopt;
    const Image& image = images_[texture.image];
    const auto file = image.bytes.empty() ? conversion_.area.find(image.path, true) : std::nullopt;
    try {
      media::Bitmap bitmap = media::decode_image(file ? read_file(*file) : image.bytes, image.path);
      if (file) conversion_.result.files.push_back(file->string());
      return bitmap;
    } catch (const Refusal&) {
      return std::nullopt;
    }
  }

  Texture normal_map_of(const aiMaterial& source) {
    if (const Texture normal = texture_of(source, aiTextureType_NORMALS); normal.image != none) return normal;
    const Texture bump = texture_of(source, aiTextureType_HEIGHT);
    const auto pixels = pixels_of(bump);
    if (!pixels || looks_like_normal_map(*pixels)) return bump;  // A missing one is reported with the other textures.
    conversion_.note(fmt::format("dropped height map \"{}\"", images_[bump.image].path));
    return {};
  }

  /// Opacity is the colour map's alpha in our model, so a map of its own is merged into a copy of that.
  AlphaMode merge_opacity(Texture& color, const Texture& opacity) {
    if (opacity.image == none) return AlphaMode::opaque;
    const auto mask = pixels_of(opacity);
    if (opacity.image == color.image) return mask ? alpha_mode_of(*mask) : AlphaMode::mask;
    if (!mask) {
      if (conversion_.images)
        conversion_.note(fmt::format("dropped opacity map \"{}\", which was not found", images_[opacity.image].path));
      return AlphaMode::opaque;
    }
    auto merged = pixels_of(color);
    if (!merged && color.image != none) return AlphaMode::opaque;
    if (!merged) {
      merged.emplace(mask->width, mask->height);
      std::ranges::fill(merged->rgba, 255);
      color = opacity;
    }
    apply_mask(*merged, *mask);
    images_.push_back({images_[color.image].name, media::encode_png(*merged), images_[color.image].path});
    color.image = static_cast<int>(images_.size()) - 1;
    return alpha_mode_of(*merged);
  }

  const aiScene& scene_;
  Conversion& conversion_;
  std::vector<Image>& images_;
  std::map<std::string, int> image_at_;
};

}  // namespace

void convert_materials(const aiScene& scene, Conversion& conversion) {
  std::vector<bool> colored(scene.mNumMaterials);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->HasVertexColors(0)) colored.at(mesh->mMaterialIndex) = true;
  }
  Builder builder(scene, conversion);
  for (unsigned i = 0; i < scene.mNumMaterials; ++i)
    conversion.result.model.materials.push_back(builder.read(*scene.mMaterials[i], colored[i]));
}

}  // namespace gg::assimp
