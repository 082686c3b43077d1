#pragma once

#include <optional>
#include <string>

#include "greengames/core/bytes.hpp"

namespace gg::gltf {

inline constexpr std::uint32_t glb_magic = 0x46546c67;   // "glTF"
inline constexpr std::uint32_t json_chunk = 0x4e4f534a;  // "JSON"
inline constexpr std::uint32_t bin_chunk = 0x004e4942;   // "BIN\0"
inline constexpr std::size_t glb_header_bytes = 12;
inline constexpr std::size_t chunk_header_bytes = 8;

struct Container {
  std::string_view json;
  std::optional<ByteView> binary;
};

[[nodiscard]] bool is_glb(ByteView bytes);

/// Finds a GLB's chunks, forgiving wrong padding and trailing bytes. Throws GB812 or GB813.
[[nodiscard]] Container split_glb(ByteView bytes, const std::string& file);

/// Throws GB812: the file breaks glTF's rules in a way that has no right repair.
[[noreturn]] void refuse_damaged(const std::string& file, const std::string& cause);

}  // namespace gg::gltf
