#pragma once

#include <functional>

#include "greengames/core/bytes.hpp"

namespace gg::app {

/// The whole `main` of a helper: gives `job` all of standard input, and writes its answer to standard output. The job
/// runs under the limits of sources/limits.hpp, with `memory_per_byte` more memory for each byte of its request.
[[nodiscard]] int run_helper(int argc, std::uint64_t memory_per_byte, const std::function<Bytes(ByteView)>& job);

/// Lifts those limits, once the part of a job that a bad file can derail is over.
void lift_helper_limits();

}  // namespace gg::app
