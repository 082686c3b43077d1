#pragma once

#include <optional>
#include <string>

#include "greengames/core/bytes.hpp"

namespace gg {

[[nodiscard]] std::string encode_base64(ByteView bytes);
/// White space is skipped. Empty where the text is not base64.
[[nodiscard]] std::optional<Bytes> decode_base64(std::string_view text);

}  // namespace gg
