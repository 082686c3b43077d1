#include "greengames/core/bytes.hpp"

#include <simdutf.h>
#include <xxhash.h>

namespace gg {

std::uint64_t hash_bytes(ByteView bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string encode_base64(ByteView bytes) {
  std::string text(simdutf::base64_length_from_binary(bytes.size()), '\0');
  simdutf::binary_to_base64(as_text(bytes).data(), bytes.size(), text.data());
  return text;
}

std::optional<Bytes> decode_base64(std::string_view text) {
  Bytes bytes(simdutf::maximal_binary_length_from_base64(text.data(), text.size()));
  const auto result = simdutf::base64_to_binary(text.data(), text.size(), reinterpret_cast<char*>(bytes.data()));
  if (result.error != simdutf::SUCCESS) return std::nullopt;
  bytes.resize(result.count);
  return bytes;
}

}  // namespace gg
