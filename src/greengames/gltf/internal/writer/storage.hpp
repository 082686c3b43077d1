#pragma once

#include <span>
#include <unordered_map>

#include "greengames/gltf/component.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/text/json_writer.hpp"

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

/// What the data is for, which decides its buffer view, its alignment and whether it states its bounds.
enum class Use { vertices, positions, indices, binds, keys, times, image };

/// The binary chunk, with its accessors and buffer views. Equal data is stored once.
class Storage {
 public:
  /// Each returns an accessor's index.
  /// `values` holds floats, or vectors or matrices of them, of which the first `width` components are stored: as the
  /// first of `Codes` that holds them all exactly when normalised, or else as floats.
  template <class... Codes, class Element>
  int add_floats(std::span<const Element> values, int width, Use use) {
    const Floats floats{reinterpret_cast<const float*>(values.data()), values.size(), sizeof(Element) / 4, width};
    int accessor = none;
    (void)(((accessor = add_exactly<Codes>(floats, use)) != none) || ...);
    return accessor != none ? accessor : add_exactly<float>(floats, use);
  }
  int add_indices(std::span<const std::uint32_t> indices, std::size_t vertex_count);
  int add_joints(std::span<const glm::u16vec4> joints);

  /// Returns a buffer view's index. The bytes must outlive the storage.
  int add_image(ByteView bytes);

  [[nodiscard]] Component component_of_accessor(int accessor) const { return accessors_[accessor].component; }

  /// Writes the members "accessors", "bufferViews" and "buffers".
  void describe(JsonWriter& json) const;
  /// Appends the binary chunk's content and counts it.
  void append_to(Glb& glb) const;
  [[nodiscard]] std::size_t size() const;

 private:
  struct Floats {
    const float* data;
    std::size_t count;
    std::size_t stride;  ///< In floats.
    int width;
  };
  struct BufferView {
    Use use;
    std::size_t stride;  ///< Of vertex attributes; otherwise 0.
    Bytes owned;
    ByteView image;

    [[nodiscard]] ByteView bytes() const { return use == Use::image ? image : ByteView(owned); }
  };
  struct Entry {
    Use use;
    Component component;
    bool normalized;
    int width;
    std::size_t count;
    int view = none;
    std::size_t offset = 0;
    vec3 min{0}, max{0};  ///< In stored units.
  };

  /// `none` where some value is not exactly a `Code`.
  template <class Code>
  int add_exactly(const Floats& floats, Use use);
  /// Adds the elements in `scratch_`.
  int add(Entry entry);

  Bytes scratch_;
  std::vector<BufferView> views_;
  std::vector<Entry> accessors_;
  std::unordered_map<std::uint64_t, int> by_hash_;
};

}  // namespace gg::gltf
