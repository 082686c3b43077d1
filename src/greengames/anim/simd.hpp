#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gg::anim {

/// The instruction sets that this CPU can run the kernels with, best first: "avx512", "avx2", "sse2", ...
[[nodiscard]] std::vector<std::string> instruction_sets();

/// Uses one of those from now on instead of the best, for tests and measurements. False where it is not among them.
bool use_instruction_set(std::string_view name);

}  // namespace gg::anim
