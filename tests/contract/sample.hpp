#pragma once

#include <string>
#include <vector>

#include "greengames/contract/check.hpp"

namespace gg::test {

/// A GLB in two parts, to be edited.
struct Sample {
  std::string json;
  Bytes binary;

  /// Sets the value at a JSON pointer, adding the last step where it is new. An empty value removes it.
  Sample& set(std::string_view pointer, std::string_view value);
  /// The value at a JSON pointer as it is written, or nothing.
  [[nodiscard]] std::string get(std::string_view pointer) const;
  /// Appends copies of `item` to a list until it has `count`. A `#` in it becomes the index.
  Sample& grow(std::string_view list, std::size_t count, std::string_view item);
  /// Appends a buffer view, and gives its index.
  std::size_t add_view(ByteView bytes, std::string_view more_members = "");
  /// Overwrites the `index`th `T` of a buffer view.
  template <class T>
  Sample& poke(std::size_t view, std::size_t index, T value) {
    std::memcpy(&binary.at(view_offset(view) + index * sizeof(T)), &value, sizeof(T));
    return *this;
  }

  [[nodiscard]] std::size_t view_offset(std::size_t view) const;
  [[nodiscard]] Bytes glb() const;
};

/// The buffer views of `rich_sample`. Each accessor has the index of its view.
namespace views {
enum : std::size_t {
  positions,
  normals,
  tangents,
  uvs,
  colors,
  joints,
  weights,
  indices,
  binds,
  times,
  rotations,
  moves,
  spline,
  interleaved,
  png,
  jpeg,
  webp
};
}  // namespace views

/// A valid model that uses everything that the contract allows: a skinned quad and a quantised triangle.
[[nodiscard]] Sample rich_sample();

[[nodiscard]] Sample sample_of(ByteView glb);

/// The pointer of every value in a JSON text.
[[nodiscard]] std::vector<std::string> pointers_of(std::string_view json);

[[nodiscard]] Diagnostics problems_of(ByteView glb, const profile::Profile& profile = profile::contract);

/// The distinct codes of its errors, with spaces between.
[[nodiscard]] std::string errors_of(ByteView glb, const profile::Profile& profile = profile::contract);

}  // namespace gg::test
