#include "greengames/platform/web/outside.hpp"

extern "C" {
/// Gives the length of the answer, or its complement for a failure. `gg_take_answer` then copies it.
std::ptrdiff_t gg_ask(const char* name, std::size_t name_bytes, const void* first, std::size_t first_bytes,
                      const void* second, std::size_t second_bytes);
void gg_take_answer(void* to);
}

namespace gg::web {

std::expected<Bytes, std::string> ask(std::string_view name, ByteView first, ByteView second) {
  const std::ptrdiff_t length =
      gg_ask(name.data(), name.size(), first.data(), first.size(), second.data(), second.size());
  Bytes answer(length < 0 ? ~length : length);
  gg_take_answer(answer.data());
  if (length < 0) return std::unexpected(std::string(as_text(answer)));
  return answer;
}

void tell(std::string_view name, ByteView first, ByteView second) {
  gg_ask(name.data(), name.size(), first.data(), first.size(), second.data(), second.size());
}

bool holds(std::string_view name, ByteView first) { return !ask(name, first).value_or(Bytes()).empty(); }

}  // namespace gg::web
