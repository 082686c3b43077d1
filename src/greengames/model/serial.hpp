#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "greengames/core/bytes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/model/model.hpp"

/// Values as little-endian bytes, without padding. A structure takes part through a `fields(Tag, T&)`, which ties its
/// members; an enum, through a `last_of(Tag, T)`. Lists, arrays and structures start with a count of what they hold.
///
/// Baked descriptions are stored in this way, so the lists below may only grow at their ends: add a member last in its
/// `fields` (wherever it stands in its structure), an enum's value last, an array's element last. Older bytes then read
/// with the new part at its default. Bytes with more than the reader knows are refused, since it could draw them wrong.
namespace gg::serial {

/// Lets argument-dependent lookup find overloads that are declared later.
struct Tag {};

inline Wrap last_of(Tag, Wrap) { return Wrap::mirror; }
inline AlphaMode last_of(Tag, AlphaMode) { return AlphaMode::blend; }
inline LightKind last_of(Tag, LightKind) { return LightKind::directional; }
inline Property last_of(Tag, Property) { return Property::scale; }
inline Interpolation last_of(Tag, Interpolation) { return Interpolation::cubic; }

inline auto fields(Tag, Node& v) {
  return std::tie(v.name, v.parent, v.local.translation, v.local.rotation, v.local.scale, v.mesh, v.skin, v.camera,
                  v.light, v.humanoid_bone, v.extras);
}
inline auto fields(Tag, Camera& v) {
  return std::tie(v.name, v.orthographic, v.field_of_view, v.aspect, v.half_size, v.near_plane, v.far_plane);
}
inline auto fields(Tag, Light& v) {
  return std::tie(v.name, v.kind, v.color, v.intensity, v.range, v.inner_angle, v.outer_angle);
}
inline auto fields(Tag, Morph& v) { return std::tie(v.positions, v.normals, v.tangents); }
inline auto fields(Tag, FurtherInfluences& v) { return std::tie(v.joints, v.weights); }
inline auto fields(Tag, NamedAttribute& v) { return std::tie(v.name, v.width, v.values); }
inline auto fields(Tag, Primitive& v) {
  return std::tie(v.positions, v.normals, v.uvs, v.colors, v.joints, v.weights, v.indices, v.material, v.tangents,
                  v.morphs, v.further_influences, v.named_attributes, v.variant_materials);
}
inline auto fields(Tag, MorphTarget& v) { return std::tie(v.name, v.weight); }
inline auto fields(Tag, Mesh& v) {
  return std::tie(v.name, v.primitives, v.morph_targets, v.lines, v.points, v.extras);
}
inline auto fields(Tag, Image& v) { return std::tie(v.name, v.bytes, v.path); }
inline auto fields(Tag, Texture& v) { return std::tie(v.image, v.uv_set, v.wrap_u, v.wrap_v, v.nearest); }
inline auto fields(Tag, ExtensionMap& v) { return std::tie(v.key, v.texture, v.scale); }
inline auto fields(Tag, MaterialExtension& v) { return std::tie(v.name, v.factors, v.maps); }
inline auto fields(Tag, Material& v) {
  return std::tie(v.name, v.base_color, v.metallic, v.roughness, v.emissive, v.normal_scale, v.occlusion_strength,
                  v.alpha_mode, v.alpha_cutoff, v.double_sided, v.unlit, v.textures, v.extensions, v.extras);
}
inline auto fields(Tag, Skin& v) { return std::tie(v.joints, v.inverse_binds); }
inline auto fields(Tag, Track& v) { return std::tie(v.node, v.property, v.interpolation, v.times, v.values); }
inline auto fields(Tag, MorphTrack& v) { return std::tie(v.node, v.interpolation, v.times, v.weights); }
inline auto fields(Tag, Clip& v) { return std::tie(v.name, v.source, v.seconds, v.tracks, v.morph_tracks, v.extras); }
inline auto fields(Tag, Notices& v) {
  return std::tie(v.copyright, v.scene_name, v.extras, v.asset_extras, v.scene_extras);
}
inline auto fields(Tag, Model& v) {
  return std::tie(v.nodes, v.meshes, v.materials, v.images, v.skins, v.clips, v.cameras, v.lights, v.variants,
                  v.notices, v.removed_offset);
}

inline Severity last_of(Tag, Severity) { return Severity::error; }
inline Code last_of(Tag, Code) { return Code{0xffff}; }
inline Remedy last_of(Tag, Remedy) { return Remedy{0xff}; }
inline auto fields(Tag, Diagnostic& v) {
  return std::tie(v.severity, v.code, v.place.file, v.place.line, v.place.column, v.message, v.fix, v.remedies);
}

/// Types whose every bit pattern is a value.
template <class T>
concept Plain = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || requires { T::length(); };

template <class T>
concept Tuple = requires { std::tuple_size<T>::value; };

/// An array is a tuple too.
template <class T>
concept Array = Tuple<T> && requires { typename T::value_type; };

/// The members of a structure, or the elements of an array, as a tuple.
template <class T>
auto members_of(T& value) {
  if constexpr (Array<T>) {
    return std::apply([](auto&... element) { return std::tie(element...); }, value);
  } else {
    return fields(Tag(), value);
  }
}

template <class T>
concept List = !Array<T> && requires(T value) { value.clear(); };

template <class T>
void write(Bytes& bytes, const T& value) {
  if constexpr (Plain<T> || std::is_same_v<T, bool> || std::is_enum_v<T>) {
    append_value(bytes, value);
  } else if constexpr (requires { value.get(); }) {
    write(bytes, *value);
  } else if constexpr (Tuple<T> && !Array<T>) {
    std::apply([&](const auto&... member) { (write(bytes, member), ...); }, value);
  } else if constexpr (List<T>) {
    append_value(bytes, static_cast<std::uint32_t>(value.size()));
    if constexpr (Plain<typename T::value_type>) {
      append(bytes, bytes_of(value));
    } else {
      for (const auto& item : value) write(bytes, item);
    }
  } else {
    const auto members = members_of(const_cast<T&>(value));  // It only takes references.
    append_value(bytes, std::uint8_t{std::tuple_size_v<decltype(members)>});
    write(bytes, members);
  }
}

/// Thrown where bytes run out, or hold no value of their type.
struct Malformed : std::runtime_error {
  Malformed() : std::runtime_error("serialised data is cut short or malformed") {}
};

/// Thrown for more members than a structure has, or a value past an enum's last, as a later release may write.
struct Unknown : Malformed {};

inline ByteView take(ByteView& rest, std::uint64_t size) {
  if (size > rest.size()) throw Malformed();
  const ByteView taken = rest.first(size);
  rest = rest.subspan(size);
  return taken;
}

/// Tells `read` how many members of a structure or an array are stored. This one takes the count that `write` puts.
struct Counted {
  template <class T>
  [[nodiscard]] std::size_t stored_members(ByteView& rest) const {
    return take(rest, 1)[0];
  }
};

/// Reads from the start of `rest` into a default `value`. Lists grow only as their bytes are found.
template <class T, class Layout = Counted>
void read(ByteView& rest, T& value, const Layout& layout = {}) {
  if constexpr (Plain<T>) {
    value = load<T>(take(rest, sizeof(T)).data());
  } else if constexpr (std::is_same_v<T, bool>) {
    value = take(rest, 1)[0] != 0;
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(load<std::underlying_type_t<T>>(take(rest, sizeof(T)).data()));
    if (value < T() || value > last_of(Tag(), T())) throw Unknown();
  } else if constexpr (requires { value.get(); }) {
    auto made = std::make_shared<std::remove_const_t<typename T::element_type>>();
    read(rest, *made, layout);
    value = std::move(made);
  } else if constexpr (Tuple<T> && !Array<T>) {
    std::apply([&](auto&... member) { (read(rest, member, layout), ...); }, value);
  } else if constexpr (List<T>) {
    std::uint32_t count = load<std::uint32_t>(take(rest, sizeof(std::uint32_t)).data());
    value.clear();
    if constexpr (Plain<typename T::value_type>) {
      const ByteView items = take(rest, std::uint64_t{count} * sizeof(typename T::value_type));
      value.resize(count);
      if (count > 0) std::memcpy(value.data(), items.data(), items.size());
    } else if constexpr (requires { typename T::key_type; }) {
      for (; count > 0; --count) {
        std::pair<typename T::key_type, typename T::mapped_type> item;
        read(rest, item, layout);
        value.insert(value.end(), std::move(item));
      }
    } else {
      for (; count > 0; --count) read(rest, value.emplace_back(), layout);
    }
  } else {
    const auto members = members_of(value);
    std::size_t left = layout.template stored_members<T>(rest);
    if (left > std::tuple_size_v<decltype(members)>) throw Unknown();
    const auto read_if_stored = [&](auto& member) {
      if (left == 0) return;
      --left;
      read(rest, member, layout);
    };
    std::apply([&](auto&... member) { (read_if_stored(member), ...); }, members);
  }
}

}  // namespace gg::serial
