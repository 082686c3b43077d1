#pragma once

#include <span>
#include <unordered_map>

#include "greengames/gltf/component.hpp"
#include "greengames/gltf/internal/writer/views.hpp"

namespace gg::gltf {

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

/// The accessors of a GLB, and their data. Equal data is stored once. Each `add` returns an accessor's index.
class Storage {
 public:
  explicit Storage(const WriteOptions& options) : views(options.compressed), options_(options) {}

  /// `values` holds floats, or vectors or matrices of them, of which the first `width` components are stored: as the
  /// first of `Codes` that is allowed and holds them all exactly when normalised, or else as floats.
  template <class... Codes, class Element>
  int add_floats(std::span<const Element> values, int width, Use use) {
    const Floats floats{reinterpret_cast<const float*>(values.data()), values.size(), sizeof(Element) / 4, width};
    int accessor = none;
    (void)(((accessor = add_exactly<Codes>(floats, use)) != none) || ...);
    return accessor != none ? accessor : add_exactly<float>(floats, use);
  }
  /// Normals, or tangents with their signs.
  template <class Direction>
  int add_directions(std::span<const Direction> directions);
  int add_rotations(std::span<const vec4> rotations);
  /// What a morph target adds to `count` vertices, which may be an empty list.
  int add_displacements(std::span<const vec3> added, std::size_t count, Use use);
  int add_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count, Use use);
  int add_joints(std::span<const glm::u16vec4> joints);

  /// Whether some vertex data has a type that needs KHR_mesh_quantization.
  [[nodiscard]] bool is_quantized() const;
  /// Writes the member "accessors".
  void describe(JsonWriter& json) const;

  Views views;

 private:
  struct Floats {
    const float* data;
    std::size_t count;
    std::size_t stride;  ///< In floats.
    int width;
  };
  struct Entry {
    Use use;
    Component component;
    bool normalized;
    int width;
    std::size_t count;
    Filter filter = Filter::plain;
    Box bounds;  ///< In stored units.
    Views::Place place;
    // Of a sparse accessor, whose `place` has the values that are not zero.
    std::size_t sparse_count = 0;
    Views::Place sparse_indices;
  };

  /// `none` where some value is not exactly a `Code`.
  template <class Code>
  int add_exactly(const Floats& floats, Use use);
  /// Adds the elements in `scratch_`.
  int add(Entry entry);

  WriteOptions options_;
  Bytes scratch_;
  std::vector<Entry> accessors_;
  std::unordered_map<std::uint64_t, int> by_hash_;
};

}  // namespace gg::gltf
