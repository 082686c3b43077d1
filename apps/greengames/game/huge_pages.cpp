#include "huge_pages.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#include "greengames/core/limits.hpp"

namespace gg::commands {

void prefer_huge_pages() {
  constexpr std::size_t huge_page = 2 * limits::mebibyte;
  constexpr std::size_t span = 8 * huge_page;
  // Large blocks stay in the heap, and freed ones stay mapped.
  mallopt(M_MMAP_THRESHOLD, 2 * span);
  mallopt(M_TRIM_THRESHOLD, 4 * span);
  auto* block = static_cast<char*>(std::malloc(span + huge_page));
  if (block == nullptr) return;
  const std::size_t gap = huge_page - reinterpret_cast<std::uintptr_t>(block) % huge_page;
  madvise(block + gap, span, MADV_HUGEPAGE);
  // Keeping only the gap, untouched, makes the heap go on from the first huge page.
  [[maybe_unused]] static void* const volatile kept = std::realloc(block, gap);
}

}  // namespace gg::commands
