#pragma once

#include "greengames/core/host.hpp"

namespace gg::test {

/// A host with three threads, whatever the machine, and the helper programs of this build.
[[nodiscard]] const Host& host();

}  // namespace gg::test
