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

/// Writes a member whose value is a list with one object for each item; nothing where there are no items.
void write_objects(JsonWriter& json, std::string_view key, const auto& items, const auto& write_members) {
  if (items.empty()) return;
  json.key(key).begin_array();
  for (const auto& item : items) {
    json.begin_object();
    if constexpr (requires { item.name; }) {
      if (!item.name.empty()) json.field("name", item.name);
    }
    write_members(item);
    json.end_object();
  }
  json.end_array();
}

}  // namespace gg::gltf
