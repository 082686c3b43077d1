#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "greengames/core/bytes.hpp"
#include "greengames/model/math.hpp"

/// Values as little-endian bytes, without padding. A structure takes part through a `fields(Tag, T&)` in this
/// namespace, which ties its members; an enum, through a `last_of(Tag, T)`.
namespace gg::fo3d::serial {

/// Lets argument-dependent lookup find overloads that are declared later.
struct Tag {};

/// Types whose every bit pattern is a value.
template <class T>
concept Plain = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || requires { T::length(); };

template <class T>
void write(Bytes& bytes, const T& value) {
  if constexpr (Plain<T> || std::is_same_v<T, bool> || std::is_enum_v<T>) {
    append_value(bytes, value);
  } else if constexpr (requires { value.get(); }) {
    write(bytes, *value);
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](const auto&... member) { (write(bytes, member), ...); }, value);
  } else if constexpr (requires { value.size(); }) {
    append_value(bytes, static_cast<std::uint32_t>(value.size()));
    if constexpr (Plain<typename T::value_type>) {
      append(bytes, bytes_of(value));
    } else {
      for (const auto& item : value) write(bytes, item);
    }
  } else {
    write(bytes, fields(Tag(), const_cast<T&>(value)));  // `fields` only takes references.
  }
}

/// Thrown where bytes run out or hold no value of their type.
struct Malformed : std::exception {};

inline ByteView take(ByteView& rest, std::size_t size) {
  if (size > rest.size()) throw Malformed();
  const ByteView taken = rest.first(size);
  rest = rest.subspan(size);
  return taken;
}

/// Reads from the start of `rest` into a default `value`. Lists grow only as their bytes are found.
template <class T>
void read(ByteView& rest, T& value) {
  if constexpr (Plain<T>) {
    value = load<T>(take(rest, sizeof(T)).data());
  } else if constexpr (std::is_same_v<T, bool>) {
    value = take(rest, 1)[0] != 0;
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(load<std::underlying_type_t<T>>(take(rest, sizeof(T)).data()));
    if (value < T() || value > last_of(Tag(), T())) throw Malformed();
  } else if constexpr (requires { value.get(); }) {
    auto made = std::make_shared<std::remove_const_t<typename T::element_type>>();
    read(rest, *made);
    value = std::move(made);
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](auto&... member) { (read(rest, member), ...); }, value);
  } else if constexpr (requires { value.size(); }) {
    std::size_t count = load<std::uint32_t>(take(rest, sizeof(std::uint32_t)).data());
    value.clear();
    if constexpr (Plain<typename T::value_type>) {
      const ByteView items = take(rest, count * sizeof(typename T::value_type));
      value.resize(count);
      if (count > 0) std::memcpy(value.data(), items.data(), items.size());
    } else if constexpr (requires { typename T::key_type; }) {
      for (; count > 0; --count) {
        std::pair<typename T::key_type, typename T::mapped_type> item;
        read(rest, item);
        value.insert(value.end(), std::move(item));
      }
    } else {
      for (; count > 0; --count) read(rest, value.emplace_back());
    }
  } else {
    auto members = fields(Tag(), value);
    read(rest, members);
  }
}

}  // namespace gg::fo3d::serial
