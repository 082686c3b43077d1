#pragma once

#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"

namespace gg::gltf {

/// How many indices make each of a primitive's shapes: 3, 2 or 1, or 0 for an unknown mode.
[[nodiscard]] int corners_of(Json primitive);

/// The vertices that a primitive uses, from plain accessors or from Draco.
class Vertices {
 public:
  /// The primitive has positions.
  Vertices(const GltfFile& document, Json primitive);

  [[nodiscard]] bool has(std::string_view name) const { return is_given(attributes_[name]); }
  [[nodiscard]] Accessor attribute(std::string_view name) const;
  [[nodiscard]] bool covers_all(const Accessor& accessor) const { return accessor.count() >= count_; }

  /// One element for each vertex. The other parameters are `Accessor::read`'s.
  template <class Element>
  [[nodiscard]] std::vector<Element> read(const Accessor& accessor, int least_width,
                                          Element filler = Element(0)) const {
    if (!covers_all(accessor)) document_.refuse("a mesh has attributes of different lengths");
    std::vector<Element> values = accessor.read(least_width, picks_, filler);
    if (picks_.empty()) values.resize(count_);
    return values;
  }

  std::vector<std::uint32_t> indices;  ///< As a list: strips, fans and loops are taken apart.

 private:
  const GltfFile& document_;
  Json attributes_;
  DracoMesh draco_;
  std::size_t count_ = 0;
  std::vector<std::uint32_t> picks_;  // The vertices to read; empty for all.
};

/// Fills a primitive's joints and weights with the four strongest, and under a whole profile with the rest too.
void read_influences(const GltfFile& document, const Vertices& vertices, Primitive& primitive);

}  // namespace gg::gltf
