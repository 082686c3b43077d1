#pragma once

#include <string_view>

#include "greengames/core/bytes.hpp"

namespace gg::app {

/// What a module does for JavaScript; each module defines it. What it throws is passed on as the command line's
/// message.
[[nodiscard]] Bytes answer(std::string_view name, ByteView request);

[[nodiscard]] inline Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace gg::app
