#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gg::Diagnostics log;
  try {
    gg::fuzz::try_input({data, size}, log);
  } catch (const gg::Refusal& refusal) {
    log.add(refusal.diagnostic);
  }
  for (const gg::Diagnostic& diagnostic : log.items()) (void)gg::describe(diagnostic);
  return 0;
}
