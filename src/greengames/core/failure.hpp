#pragma once

#include "greengames/core/diagnostic.hpp"

namespace gg {

/// The diagnostic for the `std::exception` being handled. `file` is its place where it has none of its own.
/// `Cancelled` is no failure, and is thrown on.
[[nodiscard]] Diagnostic current_failure(const std::string& file = {});

}  // namespace gg
