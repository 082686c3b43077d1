#pragma once

#include "greengames/fbx/internal/syntax/record.hpp"

namespace gg::fbx {

/// An FBX 7 file of either encoding. It refers to the bytes, and its records refer to it.
class File {
 public:
  /// Throws GB820 for what is not FBX and GB821 for another version.
  explicit File(ByteView bytes);

  [[nodiscard]] const Record& root() const { return root_; }
  /// Whether arrays of floats that are really bit fields were printed as the integers with the same bits.
  [[nodiscard]] bool prints_float_bits() const { return !encoding_.text.empty() && version_ >= 7200; }

 private:
  void open_binary(ByteView bytes);
  void open_ascii(std::string_view text);

  Encoding encoding_;
  Bytes transcoded_;
  Record root_;
  std::int64_t version_ = 0;
};

[[nodiscard]] bool starts_as_binary(ByteView bytes);
[[nodiscard]] bool starts_as_ascii(ByteView bytes);

/// Rewrites an ASCII file as wide little-endian binary records. Arrays become references into `text`.
[[nodiscard]] Bytes transcode_ascii(std::string_view text);

/// Drops leading white space, commas and comments.
void skip_separators(std::string_view& text);

/// Each moves a leading number from `text` into `number`, or returns false and leaves `text` alone.
[[nodiscard]] bool take_integer(std::string_view& text, std::int64_t& number);
[[nodiscard]] bool take_real(std::string_view& text, double& number);

/// The number of the line of `text` that `at` points into.
[[nodiscard]] int line_at(std::string_view text, const char* at);

}  // namespace gg::fbx
