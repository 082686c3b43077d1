#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gg {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

[[nodiscard]] inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The memory of a string, vector, span or array of plain values.
template <class Range>
[[nodiscard]] ByteView bytes_of(const Range& range) {
  return {reinterpret_cast<const std::uint8_t*>(range.data()), range.size() * sizeof(*range.data())};
}

/// Reads a little-endian value at any alignment. The caller has checked the bounds.
template <class T>
[[nodiscard]] T load(const std::uint8_t* at) {
  T value;
  std::memcpy(&value, at, sizeof(T));
  return value;
}

inline void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

/// Appends a plain value, little-endian.
template <class T>
void append_value(Bytes& bytes, const T& value) {
  append(bytes, bytes_of(std::span(&value, 1)));
}

/// XXH3: the same on every machine and in every release. Not proof against forgery.
[[nodiscard]] std::uint64_t hash_bytes(ByteView bytes, std::uint64_t seed = 0);

}  // namespace gg
