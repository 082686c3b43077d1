#pragma once

#include <cstdint>
#include <string>

#include "greengames/model/serial.hpp"

/// What every baked file has: a signature, the format's version, a kind, a checksum, and one serialised value.
namespace gg::fo3d {

/// Rises with any change to what is stored.
inline constexpr std::uint32_t baked_version = 1;

enum class BakedKind : std::uint32_t { description, model, shapes, texture, index };

/// Whether the bytes start as a baked file does, and as no source description can.
[[nodiscard]] bool is_baked(ByteView bytes);

[[nodiscard]] Bytes seal(BakedKind kind, ByteView payload);

/// The payload. Throws FO400 for another version of the format, and FO401 for damage.
[[nodiscard]] ByteView unseal(BakedKind kind, ByteView bytes, const std::string& file);

/// Throws FO401. The checker lets no source get this far, so the data is damaged or hand-made.
[[noreturn]] void refuse_bundle(const std::string& file, const std::string& cause);

template <class Value>
[[nodiscard]] Bytes seal_value(BakedKind kind, const Value& value) {
  Bytes payload;
  serial::write(payload, value);
  return seal(kind, payload);
}

template <class Value>
[[nodiscard]] Value unseal_value(BakedKind kind, ByteView bytes, const std::string& file) {
  ByteView rest = unseal(kind, bytes, file);
  try {
    Value value;
    serial::read(rest, value);
    if (!rest.empty()) throw serial::Malformed();
    return value;
  } catch (const serial::Malformed&) {
    refuse_bundle(file, "its content is malformed");
  }
}

}  // namespace gg::fo3d
