#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/gltf/imitate.hpp"
#include "greengames/gltf/internal/reader/material_reader.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/gltf/material_inputs.hpp"
#include "greengames/gltf/spellings.hpp"
#include "greengames/media/image/channels.hpp"
#include "greengames/text/json_writer.hpp"
#include "greengames/text/uri.hpp"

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
    image.path = percent_decoded(uri);
  }
  return image;
}

Wrap wrap_of(Json code) {
  const auto found = std::ranges::find(wrap_codes, code.integer().value_or(0));
  return found == wrap_codes.end() ? Wrap::repeat : static_cast<Wrap>(found - wrap_codes.begin());
}

/// Writes a factor brought within its range. One of the wrong form is left to its default.
void write_factor(Json value, const MaterialInput& input, JsonWriter& json) {
  std::vector<double> numbers;
  for (const Json item : input.count == 1 ? std::vector{value} : list_of(value)) {
    const std::optional<double> number = item.number();
    if (!number) return;
    numbers.push_back(input.or_zero && number == 0 ? 0 : std::clamp(*number, input.least, input.most));
  }
  if (numbers.size() != input.count) return;
  input.count == 1 ? json.field(input.key, numbers[0]) : json.key(input.key).array(numbers);
}

}  // namespace

Material MaterialReader::read() {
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
  material_.extras = document_.extras_of(definition_);
  read_extensions(extensions);
  if (!document_.allows(profile::Extension::transmission)) read_transmission(extensions["KHR_materials_transmission"]);
  return std::move(material_);
}

Texture MaterialReader::texture(Json info) {
  if (!info.exists() || !document_.options.images) return {};
  const Json transform = info["extensions"]["KHR_texture_transform"];
  const Json texcoord = transform["texCoord"].exists() ? transform["texCoord"] : info["texCoord"];
  return texture(info["index"],
                 {static_cast<int>(document_.size(texcoord, "texCoord")), vector_or(transform["offset"], vec2(0)),
                  number_or(transform["rotation"], 0), vector_or(transform["scale"], vec2(1))});
}

Texture MaterialReader::texture(Json reference, const UvSource& source) {
  const auto left_out = [&](const char* cause, const char* fix) {
    log_.warning(Code::gltf_texture_left_out, {document_.options.file},
                 fmt::format("a texture of material \"{}\" {}", text_of(definition_["name"]), cause), fix);
    return Texture();
  };
  const Json definition = document_.textures[document_.required(reference, document_.textures, "texture")];
  const Json webp = definition["extensions"]["EXT_texture_webp"]["source"];
  const bool takes_webp =
      webp.exists() && (document_.allows(profile::Extension::webp) || !definition["source"].exists());
  Texture texture{document_.index(takes_webp ? webp : definition["source"], document_.images, "image")};
  if (texture.image == none)
    return left_out("has no image that can be read", "export its textures as PNG, JPEG or WebP");
  if (const int index = document_.index(definition["sampler"], document_.samplers, "sampler"); index != none) {
    const Json sampler = document_.samplers[index];
    texture.wrap_u = wrap_of(sampler["wrapS"]);
    texture.wrap_v = wrap_of(sampler["wrapT"]);
    texture.nearest = sampler["magFilter"].integer() == nearest_filter;
  }
  texture.uv_set = uv_layouts_.set_for(index_, source);
  if (texture.uv_set == none) return left_out("needs a 17th UV set", "use fewer different texture transforms");
  return texture;
}

media::Bitmap MaterialReader::pixels_of(const Texture& map) const {
  if (map.image == none) return media::white_pixel();
  const Image& image = model_.images[map.image];
  const bool external = image.bytes.empty() && document_.options.load_buffer;
  return media::decode_image(external ? document_.options.load_buffer(image.path) : image.bytes, image.path);
}

void MaterialReader::set_made_map(TextureSlot slot, Texture like, const media::Bitmap& pixels) {
  like.image = static_cast<int>(model_.images.size());
  material_.texture(slot) = like;
  document_.spend(model_.images.emplace_back(material_.name, media::encode_png(pixels)).bytes.size() +
                  pixels.rgba.size() / 4);
}

bool MaterialReader::lose_map(const char* kind, const std::string& cause) {
  log_.warning(Code::gltf_texture_left_out, {document_.options.file},
               fmt::format("material \"{}\" loses its {} map: {}", material_.name, kind, cause),
               "export it with plain metallic-roughness materials");
  return false;
}

void MaterialReader::read_metallic_roughness(Json inputs) {
  material_.base_color = vector_or(inputs["baseColorFactor"], vec4(1));
  material_.metallic = number_or(inputs["metallicFactor"], 1);
  material_.roughness = number_or(inputs["roughnessFactor"], 1);
  material_.texture(TextureSlot::base_color) = texture(inputs["baseColorTexture"]);
  material_.texture(TextureSlot::metallic_roughness) = texture(inputs["metallicRoughnessTexture"]);
}

void MaterialReader::read_extensions(Json extensions) {
  for (const auto [name, members] : extensions.members()) {
    const std::optional<profile::Extension> known = profile::extension_named(name);
    if (!known || *known < profile::Extension::anisotropy || !members.is_object()) continue;
    const bool allowed = document_.allows(*known);
    if (!allowed && known != profile::Extension::clearcoat && known != profile::Extension::sheen) continue;
    if (std::ranges::contains(material_.extensions, name, &MaterialExtension::name)) continue;
    MaterialExtension extension{std::string(name)};
    JsonWriter factors;
    factors.begin_object();
    for (const MaterialInput& input : std::ranges::find(material_extensions, name, &ExtensionInputs::name)->inputs) {
      const Json value = input.key.empty() ? Json() : members[input.key];
      if (input.count > 0) write_factor(value, input, factors);
      if (input.count == 0 && value.exists())
        extension.maps.push_back(
            {std::string(input.key), allowed ? texture(value) : Texture(), number_or(value["scale"], 1)});
    }
    if (const JsonText extras = document_.extras_of(members); !extras.empty()) factors.key("extras").raw(extras);
    extension.factors = factors.end_object().text();
    allowed ? material_.extensions.push_back(std::move(extension)) : imitate(extension, material_);
  }
}

Surfaces read_materials(const GltfFile& document, Model& model, Diagnostics& log) {
  if (document.options.images) {
    for (const Json definition : document.images) model.images.push_back(read_image(document, definition));
  }
  const Json extensions = document.root["extensions"];
  if (document.allows(profile::Extension::variants)) {
    for (const Json variant : extensions["KHR_materials_variants"]["variants"].items())
      model.variants.push_back(text_of(variant["name"]));
  }
  std::vector<Json> unity = list_of(extensions["VRM"]["materialProperties"]);
  unity.resize(document.materials.size());
  Surfaces surfaces{UvLayouts(document)};
  for (int index = 0; index < std::ssize(document.materials); ++index) {
    MaterialReader reader(document, index, model, surfaces.uv_layouts, log);
    Material material = reader.read();
    surfaces.ignore_vertex_colors.push_back(reader.read_toon(material, unity[index]));
    model.materials.push_back(std::move(material));
  }
  return surfaces;
}

}  // namespace gg::gltf
