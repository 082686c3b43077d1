#pragma once

namespace gg::commands {

/// Asks for the next megabytes that this thread allocates to come from huge pages. A command that lasts a few
/// milliseconds otherwise spends a quarter of them on page faults. Call it once; it is only a hint.
void prefer_huge_pages();

}  // namespace gg::commands
