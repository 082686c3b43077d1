#pragma once

#include <cstdint>

namespace gg {

/// The bytes of stack that the system gives a thread, unless its creator chose otherwise.
[[nodiscard]] std::uint64_t usual_stack_bytes();

}  // namespace gg
