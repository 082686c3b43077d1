#pragma once

#include "greengames/core/bytes.hpp"

namespace gg::view {

/// DejaVu Sans, as TrueType. It is compiled in.
[[nodiscard]] ByteView font_file();

}  // namespace gg::view
