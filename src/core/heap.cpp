#include "greengames/core/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "greengames/core/limits.hpp"

namespace gg {
namespace {

std::atomic<bool> preferred;

}  // namespace

void prefer_huge_pages() {
  constexpr std::size_t huge_page = 2 * limits::mebibyte, span = 14 * huge_page;
  if (!preferred.exchange(true)) {
    // Large blocks stay in the heap, and freed ones stay mapped.
    mallopt(M_MMAP_THRESHOLD, span + 2 * huge_page);
    mallopt(M_TRIM_THRESHOLD, 4 * span);
  }
  auto* block = static_cast<char*>(std::malloc(span + huge_page));
  if (block == nullptr) return;
  const std::size_t gap = huge_page - reinterpret_cast<std::uintptr_t>(block) % huge_page;
  madvise(block + gap, span, MADV_HUGEPAGE);
  // Keeping only the gap, untouched, makes the heap go on from the first huge page.
  [[maybe_unused]] thread_local void* const volatile kept = std::realloc(block, gap);
}

bool prefers_huge_pages() { return preferred; }

}  // namespace gg
