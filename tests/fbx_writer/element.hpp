#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "greengames/core/bytes.hpp"

/// An FBX record tree, and its two encodings.
namespace gg::test {

using Ints = std::vector<std::int32_t>;
using Longs = std::vector<std::int64_t>;
using Floats = std::vector<float>;
using Doubles = std::vector<double>;

/// Each encoding spells an object's name in its own way.
struct ObjectName {
  std::string name, type;
};
/// Floats that ASCII prints as the integers with the same bits.
struct FloatBits {
  Ints bits;
};
using Field = std::variant<char, std::int32_t, std::int64_t, double, std::string, ObjectName, Bytes, Ints, Longs,
                           Floats, Doubles, FloatBits>;

struct Element {
  std::string name;
  std::vector<Field> fields;
  std::vector<Element> children;
};

struct Format {
  bool ascii = false;
  int version = 7400;
  bool compressed = false;
  bool big_endian = false;
};

[[nodiscard]] Bytes encode(const std::vector<Element>& sections, Format format);

}  // namespace gg::test
