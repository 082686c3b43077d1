#pragma once

namespace gg {

/// Asks for huge pages behind the first megabytes that this thread allocates, and later each thread of the pool.
/// Page faults otherwise take a third of a short command's time. It changes the C library's settings for the whole
/// process, so only a program's start-up should call it.
void prefer_huge_pages();

[[nodiscard]] bool prefers_huge_pages();

}  // namespace gg
