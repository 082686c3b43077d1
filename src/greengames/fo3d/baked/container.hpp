#pragma once

#include <cstdint>
#include <string>

#include "greengames/fo3d/baked/layout.hpp"

/// What every baked file has: a signature, the format's version, a kind, a checksum, and one serialised value.
namespace gg::fo3d {

/// The format that is written. Every earlier one is read. A new member of a stored structure does not change it.
inline constexpr std::uint32_t baked_version = 2;

enum class BakedKind : std::uint32_t { description, model, shapes, texture, index };

/// Whether the bytes start as a baked file does, and as no source description can.
[[nodiscard]] bool is_baked(ByteView bytes);

[[nodiscard]] Bytes seal(BakedKind kind, ByteView payload, std::uint32_t format = baked_version);

/// The format that a baked file states, or 0 for any other bytes.
[[nodiscard]] std::uint32_t format_of(ByteView bytes);

/// The payload. Throws FO400 for a later format, and FO401 for damage.
[[nodiscard]] ByteView unseal(BakedKind kind, ByteView bytes, const std::string& file);

/// Throws FO401. The checker lets no source get this far, so the data is damaged or hand-made.
[[noreturn]] void refuse_bundle(const std::string& file, const std::string& cause);

/// Throws FO400, for what only a later release can read.
[[noreturn]] void refuse_later_bake(const std::string& file, const std::string& cause);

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
    serial::read(rest, value, BakedLayout{format_of(bytes)});
    if (!rest.empty()) throw serial::Malformed();
    return value;
  } catch (const serial::Unknown&) {
    refuse_later_bake(file, "holds data that only a later release of greengames reads");
  } catch (const serial::Malformed&) {
    refuse_bundle(file, "its content is malformed");
  }
}

}  // namespace gg::fo3d
