#include "greengames/gltf/write.hpp"

#include "greengames/gltf/container.hpp"
#include "greengames/gltf/internal/writer/members.hpp"

namespace gg::gltf {
namespace {

Glb assemble(std::string_view json, const Views& views) {
  const std::size_t json_bytes = (json.size() + 3) / 4 * 4;
  const std::size_t total =
      glb_header_bytes + chunk_header_bytes + json_bytes + (views.size() > 0 ? chunk_header_bytes + views.size() : 0);
  Glb glb;
  glb.bytes.reserve(total);
  const auto append_words = [&](auto... words) { (append_value(glb.bytes, static_cast<std::uint32_t>(words)), ...); };
  append_words(glb_magic, 2, total, json_bytes, json_chunk);
  append(glb.bytes, bytes_of(json));
  glb.bytes.insert(glb.bytes.end(), json_bytes - json.size(), ' ');
  if (views.size() > 0) append_words(views.size(), bin_chunk);
  glb.sizes.json = glb.bytes.size();
  views.append_to(glb);
  return glb;
}

}  // namespace

Glb write(const Model& model, const WriteOptions& options) {
  JsonWriter json;
  Storage storage(options);
  Extensions extensions;
  json.begin_object().key("asset").begin_object().field("version", "2.0").field("generator", "greengames");
  if (!model.notices.copyright.empty()) json.field("copyright", model.notices.copyright);
  write_extras(json, model.notices.asset_extras);
  json.end_object();
  write_scene(model, json);
  write_meshes(model, json, storage);
  write_clips(model, json, storage);
  write_materials(model, json, storage, extensions);
  write_file_extensions(model, json, extensions);
  write_extras(json, model.notices.extras);
  if (storage.is_quantized()) extensions.required.insert("KHR_mesh_quantization");
  if (storage.views.finish()) extensions.required.insert(meshopt_extension);
  storage.describe(json);
  storage.views.describe(json);

  std::set<std::string_view> used = extensions.optional;
  used.insert_range(extensions.required);
  if (!used.empty()) json.key("extensionsUsed").array(used);
  if (!extensions.required.empty()) json.key("extensionsRequired").array(extensions.required);
  return assemble(json.end_object().text(), storage.views);
}

}  // namespace gg::gltf
