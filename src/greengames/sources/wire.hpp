#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "greengames/model/serial.hpp"

/// How a child program's result travels to its parent. Both come from one build, so there is no version.
namespace gg::sources {

/// What greengames-assimp answers with. The model is not settled.
struct RoughSource {
  Model model;
  std::vector<std::string> files;  ///< Every one that was read.
  std::vector<Diagnostic> log;
};
inline auto fields(serial::Tag, RoughSource& source) { return std::tie(source.model, source.files, source.log); }

/// What greengames-sound answers with.
struct FittedSound {
  Bytes bytes;
  std::string change;
};
inline auto fields(serial::Tag, FittedSound& sound) { return std::tie(sound.bytes, sound.change); }

template <class Value>
[[nodiscard]] Bytes to_wire(const Value& value) {
  Bytes bytes;
  serial::write(bytes, value);
  return bytes;
}

template <class Value>
[[nodiscard]] Value from_wire(ByteView bytes) {
  Value value;
  serial::read(bytes, value);
  return value;
}

}  // namespace gg::sources
