#include "greengames/text/uri.hpp"

#include <charconv>

namespace gg {

std::string percent_decoded(std::string_view uri) {
  std::string path;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool encoded = uri.size() >= 3 && uri[0] == '%' &&
                         std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3 && byte != 0;
    path += encoded ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(encoded ? 3 : 1);
  }
  return path;
}

}  // namespace gg
