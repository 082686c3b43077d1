#pragma once

#include <vector>

#include "greengames/gltf/write.hpp"
#include "greengames/text/json_writer.hpp"

namespace gg::gltf {

/// What data is for, which decides its buffer view, its alignment and whether it states its bounds.
enum class Use { vertices, positions, triangles, indices, loose, sparse, keys, times, image };

enum class Filter { plain, octahedral, quaternion, exponential };

/// The buffer views of a GLB. Data of one use, size of element and filter shares a view.
class Views {
 public:
  explicit Views(bool compressed) : compressed_(compressed) {}

  struct Place {
    int view = none;
    std::size_t offset = 0;
  };

  /// `bytes` holds elements of `element` bytes each, as codes of the filter.
  Place add(ByteView bytes, Use use, std::size_t element, Filter filter);
  /// The bytes must outlive this.
  int add_image(ByteView bytes);
  [[nodiscard]] ByteView bytes_at(Place place) const { return views_[place.view].bytes().subspan(place.offset); }

  /// Compresses the views where that is allowed and pays. Returns whether any was. Nothing can be added afterwards.
  bool finish();
  /// Writes the members "bufferViews" and "buffers".
  void describe(JsonWriter& json) const;
  /// Appends the binary chunk's content and counts it.
  void append_to(Glb& glb) const;
  [[nodiscard]] std::size_t size() const;

 private:
  struct View {
    Use use;
    std::size_t element;  ///< 0 where elements of any size mix.
    Filter filter;
    Bytes owned;
    ByteView image;
    Bytes packed;  ///< What is stored in its place, if anything.

    [[nodiscard]] ByteView bytes() const { return use == Use::image ? image : ByteView(owned); }
    [[nodiscard]] ByteView stored() const { return packed.empty() ? bytes() : ByteView(packed); }
    void pack();
    void undo_filter();
  };

  bool compressed_;
  std::vector<View> views_;
};

/// To a multiple of four.
constexpr std::size_t aligned(std::size_t bytes) { return (bytes + 3) / 4 * 4; }

inline constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";

}  // namespace gg::gltf
