#pragma once

#include <cstdint>
#include <string_view>

#include "greengames/core/bytes.hpp"

namespace gg::fbx {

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
