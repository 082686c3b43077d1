#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/gltf/spellings.hpp"
#include "greengames/media/image/channels.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::gltf {
namespace {

Image read_image(const GltfFile& document, Json definition) {
  Image image{.name = text_of(definition["name"])};
  const std::string_view uri = definition["uri"].string().value_or("");
  if (definition["bufferView"].exists()) {
    const ByteView bytes = document.view(definition["bufferView"]).bytes;
    document.spend(bytes.size());
    image.bytes.assign_range(bytes);
  } else if (std::optional<Bytes> data = document.inline_data(uri)) {
    image.bytes = std::move(*data);
  } else {
    image.path = path_of_uri(uri);
  }
  return image;
}

Wrap wrap_of(Json code) {
  const auto found = std::ranges::find(wrap_codes, code.integer().value_or(0));
  return found == wrap_codes.end() ? Wrap::repeat : static_cast<Wrap>(found - wrap_codes.begin());
}

class MaterialReader {
 public:
  MaterialReader(const GltfFile& document, Json definition, Model& model, Diagnostics& log)
      : document_(document), definition_(definition), model_(model), log_(log) {}

  Material read() {
    const Json extensions = definition_["extensions"];
    material_.name = text_of(definition_["name"]);
    if (const Json legacy = extensions["KHR_materials_pbrSpecularGlossiness"]; legacy.exists()) {
      read_specular_glossiness(legacy);
    } else {
      read_metallic_roughness(definition_["pbrMetallicRoughness"]);
    }
    material_.texture(TextureSlot::normal) = texture(definition_["normalTexture"]);
    material_.normal_scale = number_or(definition_["normalTexture"]["scale"], 1);
    material_.texture(TextureSlot::occlusion) = texture(definition_["occlusionTexture"]);
    material_.occlusion_strength = number_or(definition_["occlusionTexture"]["strength"], 1);
    material_.texture(TextureSlot::emissive) = texture(definition_["emissiveTexture"]);
    material_.emissive = vector_or(definition_["emissiveFactor"], vec3(0)) *
                         number_or(extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1);

    const std::string mode = text_of(definition_["alphaMode"]);
    if (mode == "MASK") material_.alpha_mode = AlphaMode::mask;
    if (mode == "BLEND") material_.alpha_mode = AlphaMode::blend;
    material_.alpha_cutoff = number_or(definition_["alphaCutoff"], material_.alpha_cutoff);
    material_.double_sided = definition_["doubleSided"].boolean().value_or(false);
    material_.unlit = extensions["KHR_materials_unlit"].exists();
    read_transmission(extensions["KHR_materials_transmission"]);
    return material_;
  }

  std::vector<UvSource> uv_sources;

 private:
  Texture texture(Json info) {
    if (!info.exists() || !document_.options.images) return {};
    const Json definition = document_.textures[document_.required(info["index"], document_.textures, "texture")];
    const Json webp = definition["extensions"]["EXT_texture_webp"]["source"];
    Texture texture{document_.index(webp.exists() ? webp : definition["source"], document_.images, "image")};
    if (texture.image == none) {
      log_.warning(Code::gltf_texture_left_out, {document_.options.file},
                   fmt::format("a texture of material \"{}\" has no image that can be read", material_.name),
                   "export its textures as PNG, JPEG or WebP");
      return {};
    }
    if (const int index = document_.index(definition["sampler"], document_.samplers, "sampler"); index != none) {
      const Json sampler = document_.samplers[index];
      texture.wrap_u = wrap_of(sampler["wrapS"]);
      texture.wrap_v = wrap_of(sampler["wrapT"]);
      texture.nearest = sampler["magFilter"].integer() == nearest_filter;
    }

    const Json transform = info["extensions"]["KHR_texture_transform"];
    const Json texcoord = transform["texCoord"].exists() ? transform["texCoord"] : info["texCoord"];
    const UvSource source{static_cast<int>(document_.size(texcoord, "texCoord")),
                          vector_or(transform["offset"], vec2(0)), number_or(transform["rotation"], 0),
                          vector_or(transform["scale"], vec2(1))};
    texture.uv_set = index_or_add(uv_sources, source);
    return texture;
  }

  void read_metallic_roughness(Json inputs) {
    material_.base_color = vector_or(inputs["baseColorFactor"], vec4(1));
    material_.metallic = number_or(inputs["metallicFactor"], 1);
    material_.roughness = number_or(inputs["roughnessFactor"], 1);
    material_.texture(TextureSlot::base_color) = texture(inputs["baseColorTexture"]);
    material_.texture(TextureSlot::metallic_roughness) = texture(inputs["metallicRoughnessTexture"]);
  }

  void read_specular_glossiness(Json inputs) {
    log_.note(fmt::format("converted material \"{}\" from specular-glossiness", material_.name));
    const vec4 diffuse = glm::clamp(vector_or(inputs["diffuseFactor"], vec4(1)), 0.F, 1.F);
    vec4 specular = glm::clamp(
        vec4(vector_or(inputs["specularFactor"], vec3(1)), number_or(inputs["glossinessFactor"], 1)), 0.F, 1.F);
    Texture& color_map = material_.texture(TextureSlot::base_color) = texture(inputs["diffuseTexture"]);
    if (const Texture specular_map = texture(inputs["specularGlossinessTexture"]); specular_map.image != none) {
      if (convert_maps(color_map, diffuse, specular_map, specular)) return;
      specular = {0, 0, 0, specular.a / 2};  // Factors that were meant to scale a map would make a mirror.
    }
    const MetallicColor converted = to_metallic(diffuse, specular);
    material_.base_color = vec4(converted.base_color, diffuse.a);
    material_.metallic = converted.metallic;
    material_.roughness = 1 - specular.a;
  }

  /// False, with a warning, where the two maps cannot be read or combined.
  bool convert_maps(Texture& color_map, vec4 diffuse, Texture specular_map, vec4 specular) {
    const auto warn = [&](const std::string& cause) {
      log_.warning(Code::gltf_texture_left_out, {document_.options.file},
                   fmt::format("material \"{}\" loses its specular map: {}", material_.name, cause),
                   "export it with metallic-roughness materials");
      return false;
    };
    if (color_map.image != none && color_map.uv_set != specular_map.uv_set)
      return warn("its UVs are not the diffuse map's");
    MetallicMaps maps;
    try {
      maps = to_metallic(pixels_of(color_map), diffuse, pixels_of(specular_map), specular,
                         document_.options.made_image_side, document_.host);
    } catch (const Refusal& refusal) {
      return warn(refusal.diagnostic.message);
    }
    document_.spend(maps.base_color.rgba.size());
    for (const TextureSlot slot : {TextureSlot::base_color, TextureSlot::metallic_roughness}) {
      specular_map.image = static_cast<int>(model_.images.size());
      material_.texture(slot) = specular_map;
      model_.images.push_back(
          {material_.name,
           media::encode_png(slot == TextureSlot::base_color ? maps.base_color : maps.metallic_roughness)});
    }
    material_.metallic = 1;
    return true;
  }

  /// White where there is no map.
  [[nodiscard]] media::Bitmap pixels_of(const Texture& map) const {
    if (map.image == none) return media::white_pixel();
    const Image& image = model_.images[map.image];
    const bool external = image.bytes.empty() && document_.options.load_buffer;
    return media::decode_image(external ? document_.options.load_buffer(image.path) : image.bytes, image.path);
  }

  /// The format has no refraction, and glass that turned opaque would hide what is behind it.
  void read_transmission(Json transmission) {
    constexpr float clearest = 0.75F;
    const float factor = std::clamp(number_or(transmission["transmissionFactor"], 0), 0.F, 1.F);
    if (factor == 0) return;
    const bool all_metal = material_.metallic == 1 && material_.texture(TextureSlot::metallic_roughness).image == none;
    if (transmission["transmissionTexture"].exists() || all_metal) {
      log_.note(fmt::format("dropped the transmission of material \"{}\"", material_.name));
      return;
    }
    if (material_.alpha_mode == AlphaMode::opaque) material_.base_color.a = 1;
    material_.alpha_mode = AlphaMode::blend;
    material_.base_color.a *= 1 - clearest * factor;
    log_.note(fmt::format("turned the transmission of material \"{}\" into transparency", material_.name));
  }

  const GltfFile& document_;
  Json definition_;
  Model& model_;
  Diagnostics& log_;
  Material material_;
};

}  // namespace

std::vector<std::vector<UvSource>> read_materials(const GltfFile& document, Model& model, Diagnostics& log) {
  if (document.options.images) {
    for (const Json definition : document.images) model.images.push_back(read_image(document, definition));
  }
  std::vector<std::vector<UvSource>> uv_sources;
  for (const Json definition : document.materials) {
    MaterialReader reader(document, definition, model, log);
    model.materials.push_back(reader.read());
    uv_sources.push_back(std::move(reader.uv_sources));
  }
  return uv_sources;
}

}  // namespace gg::gltf
