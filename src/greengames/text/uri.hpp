#pragma once

#include <string>
#include <string_view>

namespace gg {

/// Undoes percent-encoding, leaving alone a % that encodes nothing.
[[nodiscard]] std::string percent_decoded(std::string_view uri);

}  // namespace gg
