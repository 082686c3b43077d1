#include "greengames/text/base64.hpp"

#include <simdutf.h>

namespace gg {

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
