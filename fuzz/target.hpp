#pragma once

#include "greengames/core/bytes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::fuzz {

/// Each file under targets/ defines this. It may throw a `Refusal`; any other exception is a finding.
void try_input(ByteView input, Diagnostics& log);

}  // namespace gg::fuzz
