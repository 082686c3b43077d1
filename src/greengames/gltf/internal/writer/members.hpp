#pragma once

#include <set>

#include "greengames/gltf/internal/writer/storage.hpp"

namespace gg::gltf {

struct Extensions {
  std::set<std::string_view> optional;
  std::set<std::string_view> required;
};

/// Writes the members "materials", "textures", "samplers" and "images".
void write_materials(const Model& model, JsonWriter& json, Storage& storage, Extensions& extensions);

/// Writes the member "animations".
void write_clips(const Model& model, JsonWriter& json, Storage& storage);

}  // namespace gg::gltf
