#include "greengames/gltf/internal/writer/members.hpp"
#include "greengames/gltf/spellings.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::gltf {
namespace {

std::string_view mime_type_of(const Image& image) {
  const std::string_view bytes = as_text(image.bytes);
  if (bytes.starts_with("RIFF")) return "image/webp";
  return bytes.starts_with("\xff\xd8") ? "image/jpeg" : "image/png";
}

/// What stands between an object's braces, without spaces around it.
std::string_view members_of(std::string_view object) {
  const std::size_t first = object.find_first_not_of("{ \t\r\n");
  return first == std::string_view::npos ? "" : object.substr(first, object.rfind('}') - first);
}

/// `textures` gains those that the material uses.
void write_material(const Material& material, JsonWriter& json, std::vector<Texture>& textures,
                    Extensions& extensions) {
  const auto map = [&](std::string_view key, Texture used, const char* factor_key, float factor) {
    if (used.image == none) return;
    json.key(key).begin_object();
    if (used.uv_set > 0) json.field("texCoord", used.uv_set);
    used.uv_set = 0;
    json.field("index", index_or_add(textures, used));
    if (factor != 1) json.field(factor_key, factor);
    json.end_object();
  };
  const auto texture = [&](const char* key, TextureSlot slot, const char* factor_key = "", float factor = 1) {
    map(key, material.texture(slot), factor_key, factor);
  };
  const auto extension = [&](std::string_view name) -> JsonWriter& {
    extensions.optional.insert(name);
    return json.key(name).begin_object();
  };

  json.key("pbrMetallicRoughness").begin_object();
  if (material.base_color != vec4(1)) json.key("baseColorFactor").array(material.base_color);
  if (material.metallic != 1) json.field("metallicFactor", material.metallic);
  if (material.roughness != 1) json.field("roughnessFactor", material.roughness);
  texture("baseColorTexture", TextureSlot::base_color);
  texture("metallicRoughnessTexture", TextureSlot::metallic_roughness);
  json.end_object();
  texture("normalTexture", TextureSlot::normal, "scale", material.normal_scale);
  texture("occlusionTexture", TextureSlot::occlusion, "strength", material.occlusion_strength);
  texture("emissiveTexture", TextureSlot::emissive);

  const float strength = std::max({1.F, material.emissive.r, material.emissive.g, material.emissive.b});
  if (material.emissive != vec3(0)) json.key("emissiveFactor").array(material.emissive / strength);
  if (material.alpha_mode == AlphaMode::blend) json.field("alphaMode", "BLEND");
  if (material.alpha_mode == AlphaMode::mask)
    json.field("alphaMode", "MASK").field("alphaCutoff", material.alpha_cutoff);
  if (material.double_sided) json.field("doubleSided", true);
  write_extras(json, material.extras);
  if (strength == 1 && !material.unlit && material.extensions.empty()) return;
  json.key("extensions").begin_object();
  if (strength > 1) extension("KHR_materials_emissive_strength").field("emissiveStrength", strength).end_object();
  if (material.unlit) extension("KHR_materials_unlit").end_object();
  for (const MaterialExtension& carried : material.extensions) {
    extension(carried.name).raw(members_of(carried.factors));
    for (const ExtensionMap& one : carried.maps) map(one.key, one.texture, "scale", one.scale);
    json.end_object();
  }
  json.end_object();
}

}  // namespace

void write_materials(const Model& model, JsonWriter& json, Storage& storage, Extensions& extensions) {
  std::vector<Texture> textures;
  write_objects(json, "materials", model.materials,
                [&](const Material& material) { write_material(material, json, textures, extensions); });

  std::vector<Texture> samplers;
  write_objects(json, "textures", textures, [&](const Texture& texture) {
    json.field("sampler", index_or_add(samplers, {none, 0, texture.wrap_u, texture.wrap_v, texture.nearest}));
    if (mime_type_of(model.images[texture.image]) == "image/webp") {
      extensions.required.insert("EXT_texture_webp");
      json.key("extensions").begin_object().key("EXT_texture_webp").begin_object();
      json.field("source", texture.image).end_object().end_object();
    } else {
      json.field("source", texture.image);
    }
  });
  write_objects(json, "samplers", samplers, [&](const Texture& sampler) {
    json.field("magFilter", sampler.nearest ? nearest_filter : linear_filter).field("minFilter", mipmap_filter);
    if (sampler.wrap_u != Wrap::repeat) json.field("wrapS", wrap_codes[static_cast<int>(sampler.wrap_u)]);
    if (sampler.wrap_v != Wrap::repeat) json.field("wrapT", wrap_codes[static_cast<int>(sampler.wrap_v)]);
  });
  write_objects(json, "images", model.images, [&](const Image& image) {
    json.field("mimeType", mime_type_of(image)).field("bufferView", storage.views.add_image(image.bytes));
  });
}

}  // namespace gg::gltf
