#pragma once

#include <quickjs.h>

#include <array>
#include <cstddef>

#include "greengames/script_check/check.hpp"

namespace gg::script_check {

/// All the memory of one QuickJS runtime. Its accounting does not depend on the system's allocator, so a script runs
/// out at the same point everywhere. Destroying it discards the runtime, whatever state that is in.
class Heap {
 public:
  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  [[nodiscard]] JSRuntime* new_runtime();
  /// Whether a request has been refused.
  [[nodiscard]] bool exhausted() const { return exhausted_; }

 private:
  /// Heads memory from the system: one large block, or a chunk that is cut into small ones.
  struct Region {
    Region* before;
    Region* after;
    std::size_t bytes;
  };
  static constexpr std::size_t alignment = 16;
  static constexpr std::size_t largest_small = 512;

  [[nodiscard]] void* allocate(JSMallocState& state, std::size_t size);
  [[nodiscard]] void* reallocate(JSMallocState& state, void* memory, std::size_t size);
  void release(JSMallocState& state, void* memory);
  [[nodiscard]] std::byte* acquire_region(std::size_t bytes);
  void release_region(Region* region);

  Region regions_{&regions_, &regions_, 0};
  std::array<void*, largest_small / alignment + 1> free_lists_{};  ///< By block size.
  std::byte* uncut_ = nullptr;
  std::size_t uncut_bytes_ = 0;
  std::size_t used_ = 0;
  bool exhausted_ = false;
};

}  // namespace gg::script_check
