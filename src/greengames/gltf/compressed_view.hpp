#pragma once

#include "greengames/core/bytes.hpp"
#include "greengames/text/json.hpp"

namespace gg::gltf {

inline constexpr std::size_t widest_compressed_element = 256;

/// Decodes a buffer view of EXT_ or KHR_meshopt_compression, by the mode and filter that `compression` names. `out` has
/// room for `count` elements of `stride` bytes, from 1 to the widest. False where the data cannot be decoded.
[[nodiscard]] bool decode_view(Bytes& out, std::size_t count, std::size_t stride, ByteView in, Json compression);

}  // namespace gg::gltf
