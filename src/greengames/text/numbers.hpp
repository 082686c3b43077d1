#pragma once

#include <charconv>

namespace gg {

/// `std::from_chars`, which the WebAssembly build's standard library has only for integers.
std::from_chars_result read_real(const char* first, const char* last, double& value,
                                 std::chars_format format = std::chars_format::general);

}  // namespace gg
