#pragma once

#include <quickjs.h>

#include <array>
#include <cstddef>
#include <cstdint>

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
  /// Whether it holds more than a script may. Garbage counts, so collect that and call `judge` before believing it.
  [[nodiscard]] bool seems_full() const { return used_ > next_judgement_; }
  void judge();
  /// Whether a request has been refused, or it was judged full.
  [[nodiscard]] bool exhausted() const { return exhausted_; }

  /// QuickJS reports a stack overflow only as an error that a script can catch, but it takes memory to make that error.
  /// So a request from below this address of the stack is one. It sets `overflowed`, and makes every later call fail.
  std::uintptr_t stack_floor = 0;
  bool overflowed = false;

 private:
  static constexpr std::size_t alignment = 16;
  static constexpr std::size_t largest_kept = 512;

  /// Heads each block.
  struct alignas(alignment) Block {
    Block* before;
    Block* after;
    Block* next_spare;
    std::size_t bytes;  ///< That follow this.
  };
  struct Spares {
    Block* first = nullptr;
    std::size_t bytes = 0;
  };

  [[nodiscard]] static std::size_t usable_size(const void* memory);
  [[nodiscard]] void* allocate(JSMallocState& state, std::size_t size);
  [[nodiscard]] void* reallocate(JSMallocState& state, void* memory, std::size_t size);
  void release(JSMallocState& state, void* memory);

  JSRuntime* runtime_ = nullptr;
  Block blocks_{&blocks_, &blocks_};
  std::array<Spares, largest_kept / alignment + 1> spares_{};  ///< By size.
  std::size_t used_ = 0;
  std::size_t next_judgement_ = script_memory_bytes;
  bool exhausted_ = false;
};

}  // namespace gg::script_check
