#pragma once

#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/model/model.hpp"

/// How a child program's result travels to its parent. Both come from one build, so there is no version.
namespace gg::sources {

/// The members of each structure that is not plain bytes.
inline auto fields(Diagnostic& d) { return std::tie(d.severity, d.code, d.place.file, d.place.line, d.message, d.fix); }
inline auto fields(Node& n) { return std::tie(n.name, n.parent, n.local, n.mesh, n.skin); }
inline auto fields(Primitive& p) {
  return std::tie(p.positions, p.normals, p.uvs, p.colors, p.joints, p.weights, p.indices, p.material);
}
inline auto fields(Mesh& m) { return std::tie(m.name, m.primitives); }
inline auto fields(Image& i) { return std::tie(i.name, i.bytes, i.path); }
inline auto fields(Material& m) {
  return std::tie(m.name, m.base_color, m.metallic, m.roughness, m.emissive, m.normal_scale, m.occlusion_strength,
                  m.alpha_mode, m.alpha_cutoff, m.double_sided, m.unlit, m.textures);
}
inline auto fields(Skin& s) { return std::tie(s.joints, s.inverse_binds); }
inline auto fields(Track& t) { return std::tie(t.node, t.property, t.interpolation, t.times, t.values); }
inline auto fields(Clip& c) { return std::tie(c.name, c.source, c.seconds, c.tracks); }
inline auto fields(Model& m) { return std::tie(m.nodes, m.meshes, m.materials, m.images, m.skins, m.clips); }

/// Writes `value` to, or reads it from, `wire`.
template <class Wire, class Value>
void transfer(Wire& wire, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    wire.copy(&value, sizeof value);
  } else if constexpr (requires { value.resize(0); }) {
    using Item = Value::value_type;
    constexpr bool plain = std::is_trivially_copyable_v<Item>;
    value.resize(wire.count(value.size(), plain ? sizeof(Item) : sizeof(std::size_t)));
    if constexpr (plain) {
      if (!value.empty()) wire.copy(value.data(), value.size() * sizeof(Item));
    } else {
      for (Item& item : value) transfer(wire, item);
    }
  } else {
    std::apply([&](auto&... member) { (transfer(wire, member), ...); }, fields(value));
  }
}

struct WireWriter {
  void copy(const void* from, std::size_t size) { append(bytes, {static_cast<const std::uint8_t*>(from), size}); }
  std::size_t count(std::size_t items, std::size_t /*least_item_bytes*/) {
    append_value(bytes, items);
    return items;
  }

  Bytes bytes;
};

struct WireReader {
  void copy(void* to, std::size_t size) {
    require(size <= rest.size());
    std::memcpy(to, rest.data(), size);
    rest = rest.subspan(size);
  }
  std::size_t count(std::size_t items, std::size_t least_item_bytes) {
    copy(&items, sizeof items);
    require(items <= rest.size() / least_item_bytes);
    return items;
  }
  static void require(bool enough) {
    if (!enough) throw std::runtime_error("a child program's answer is cut short");
  }

  ByteView rest;
};

template <class Value>
[[nodiscard]] Bytes to_wire(Value value) {
  WireWriter writer;
  transfer(writer, value);
  return std::move(writer.bytes);
}

template <class Value>
[[nodiscard]] Value from_wire(ByteView bytes) {
  WireReader reader{bytes};
  Value value;
  transfer(reader, value);
  return value;
}

/// What greengames-assimp answers with. The model is not settled.
struct RoughSource {
  Model model;
  std::vector<std::string> files;  ///< Those read besides the model's own.
  std::vector<Diagnostic> log;
};
inline auto fields(RoughSource& s) { return std::tie(s.model, s.files, s.log); }

/// What greengames-sound answers with.
struct FittedSound {
  Bytes bytes;
  std::string change;
};
inline auto fields(FittedSound& s) { return std::tie(s.bytes, s.change); }

}  // namespace gg::sources
