#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>

#include "commands.hpp"
#include "common/program.hpp"

namespace {

/// Touching fresh pages is a quarter of an import's time, so freed memory is kept for reuse, and the heap starts on
/// huge pages. No result depends on it.
void set_up_allocator() {
  constexpr int huge_page = 2 << 20, first_bytes = 8 * huge_page;
  mallopt(M_MMAP_THRESHOLD, 2 * first_bytes);
  mallopt(M_TRIM_THRESHOLD, 4 * first_bytes);
  mallopt(M_TOP_PAD, first_bytes);
  void* first = std::aligned_alloc(huge_page, first_bytes);
  if (first != nullptr) madvise(first, first_bytes, MADV_HUGEPAGE);
  std::free(first);
}

}  // namespace

int main(int argc, char** argv) {
  set_up_allocator();
  return gg::app::run(gg::commands::all_commands(), argc, argv);
}
