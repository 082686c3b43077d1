#pragma once

#include <span>

#include "greengames/gltf/component.hpp"
#include "greengames/gltf/internal/reader/document.hpp"

namespace gg::gltf {

/// Typed elements in a buffer, checked to lie within it.
class Accessor {
 public:
  /// `unpacked`, where given, stands in for the accessor's buffer view; Draco supplies it.
  Accessor(const GltfFile& document, Json reference, std::optional<ByteView> unpacked = std::nullopt);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] Component component() const { return dense_.component; }

  /// All elements, or only those in `picks`, which is sorted. `Element` is a float, or a vector or matrix of them;
  /// components that the accessor lacks come from `filler`. Refuses an accessor of fewer than `least_width` components.
  template <class Element>
  [[nodiscard]] std::vector<Element> read(int least_width, std::span<const std::uint32_t> picks = {},
                                          Element filler = Element(0)) const {
    const std::size_t count = picks.empty() ? count_ : picks.size();
    check_readable(least_width, picks, std::uint64_t{count} * sizeof(Element));
    std::vector<Element> elements(count, filler);
    fill(reinterpret_cast<float*>(elements.data()), sizeof(Element) / 4, picks);
    return elements;
  }

  [[nodiscard]] std::vector<std::uint32_t> read_indices() const;

 private:
  /// Strided elements of one component type.
  struct Run {
    const std::uint8_t* data = nullptr;  ///< Null where all are zero.
    std::size_t stride = 0;
    Component component = Component::float32;
  };

  [[noreturn]] void refuse(const std::string& cause) const;
  [[nodiscard]] Run run_in(const View& view, std::uint64_t offset, std::size_t count, Component component,
                           int width) const;
  [[nodiscard]] Component component_in(Json type) const;
  void check_readable(int least_width, std::span<const std::uint32_t> picks, std::uint64_t bytes) const;
  template <class Number>
  void fill(Number* out, int out_width, std::span<const std::uint32_t> picks) const;

  const GltfFile& document_;
  int index_;
  std::size_t count_ = 0;
  int width_ = 0;
  bool normalized_ = false;
  Run dense_, sparse_indices_, sparse_values_;
  std::size_t sparse_count_ = 0;
};

}  // namespace gg::gltf
