#pragma once

#include <set>

#include "greengames/gltf/internal/writer/storage.hpp"

namespace gg::gltf {

inline constexpr std::string_view variants_extension = "KHR_materials_variants";

struct Extensions {
  std::set<std::string_view> optional;
  std::set<std::string_view> required;
};

/// Writes the member "extras", unless there are none.
inline void write_extras(JsonWriter& json, const JsonText& extras) {
  if (!extras.empty()) json.key("extras").raw(extras);
}

/// Writes the members "scene", "scenes", "nodes" and "cameras".
void write_scene(const Model& model, JsonWriter& json);

/// Writes the member "extensions" of the whole file, for lights and variants.
void write_file_extensions(const Model& model, JsonWriter& json, Extensions& extensions);

/// Writes the members "meshes" and "skins".
void write_meshes(const Model& model, JsonWriter& json, Storage& storage);

/// Writes the members "materials", "textures", "samplers" and "images".
void write_materials(const Model& model, JsonWriter& json, Storage& storage, Extensions& extensions);

/// Writes the member "animations".
void write_clips(const Model& model, JsonWriter& json, Storage& storage);

}  // namespace gg::gltf
