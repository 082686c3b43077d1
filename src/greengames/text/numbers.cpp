#include "greengames/text/numbers.hpp"

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>

#include <cstdlib>
#include <string>
#endif

namespace gg {

std::from_chars_result read_real(const char* first, const char* last, double& value, std::chars_format format) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, value, format);
#else
  if (format == std::chars_format::hex) {
    const std::string text = "0x" + std::string(first, last);
    char* end = nullptr;
    value = std::strtod(text.c_str(), &end);
    const std::ptrdiff_t taken = end - text.c_str() - 2;
    return taken > 0 ? std::from_chars_result{first + taken}
                     : std::from_chars_result{first, std::errc::invalid_argument};
  }
  using Format = fast_float::chars_format;
  const auto [end, error] =
      fast_float::from_chars(first, last, value, format == std::chars_format::fixed ? Format::fixed : Format::general);
  return {end, error};
#endif
}

}  // namespace gg
