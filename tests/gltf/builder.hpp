#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "greengames/gltf/read.hpp"
#include "greengames/text/base64.hpp"

namespace gg::gltf {

/// Builds `.gltf` text by hand, with its data in a data URI.
class Builder {
 public:
  /// Returns the buffer view's index. `members` starts with a comma.
  int view(ByteView bytes, std::string_view members = "") {
    views_.push_back(
        fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", data_.size(), bytes.size(), members));
    append(data_, bytes);
    data_.resize((data_.size() + 3) / 4 * 4);
    return static_cast<int>(views_.size()) - 1;
  }

  /// Returns the accessor's index.
  int accessor(std::string members) {
    accessors_.push_back('{' + std::move(members) + '}');
    return static_cast<int>(accessors_.size()) - 1;
  }

  template <class Number>
  int accessor(const std::vector<Number>& numbers, int width, int component, std::string_view members = "") {
    return accessor(fmt::format(R"("bufferView":{},"componentType":{},"count":{},"type":"{}"{})",
                                view(bytes_of(numbers)), component, numbers.size() / width,
                                width == 1 ? "SCALAR" : fmt::format("VEC{}", width), members));
  }

  int floats(const std::vector<float>& numbers, int width) { return accessor(numbers, width, 5126); }

  /// Adds the positions of one triangle, which are accessor 0 of a new builder.
  int triangle() { return floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3); }

  [[nodiscard]] std::string text(std::string_view members) const {
    return fmt::format(
        R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":{},"uri":"data:application/octet-stream;base64,{}"}}],)"
        R"("bufferViews":[{}],"accessors":[{}],{}}})",
        data_.size(), encode_base64(data_), fmt::join(views_, ","), fmt::join(accessors_, ","), members);
  }

  Model read(std::string_view members) { return gltf::read(bytes_of(text(members)), options, log); }

  /// A model of one node that draws one primitive with these members. `more` starts with a comma.
  Model read_primitive(std::string_view members, std::string_view more = "") {
    return read(fmt::format(R"("nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{{{}}}]}}]{})", members, more));
  }

  ReadOptions options{.file = "a.gltf"};
  Diagnostics log;

 private:
  Bytes data_;
  std::vector<std::string> views_, accessors_;
};

inline const Primitive& only_primitive(const Model& model) { return model.meshes.at(0).primitives.at(0); }

}  // namespace gg::gltf
