// Every block is in one ring, so that all can be freed without QuickJS's help. A few small ones of each size are kept
// for the next request. Only the blocks in use count towards the limit. Garbage in cycles is among them, and cannot be
// collected while a request is being served, so requests are granted up to twice the limit, and judged soon after.
#include "greengames/script_check/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace gg::script_check {
namespace {

/// Granted after the first refusal, so that the error can say where the script was.
constexpr std::size_t reserve_bytes = limits::mebibyte;
/// A script that stays near the limit may add this much garbage between collections.
constexpr std::size_t least_headroom = 8 * limits::mebibyte;
constexpr std::size_t most_spare_bytes = 128 * 1024;  ///< Of each size.

Heap& heap_of(const JSMallocState* state) { return *static_cast<Heap*>(state->opaque); }

}  // namespace

Heap::~Heap() {
  while (blocks_.after != &blocks_) std::free(std::exchange(blocks_.after, blocks_.after->after));
}

std::size_t Heap::usable_size(const void* memory) {
  return memory == nullptr ? 0 : (static_cast<const Block*>(memory) - 1)->bytes;
}

JSRuntime* Heap::new_runtime() {
  static constexpr JSMallocFunctions functions{
      [](JSMallocState* state, std::size_t size) { return heap_of(state).allocate(*state, size); },
      [](JSMallocState* state, void* memory) { heap_of(state).release(*state, memory); },
      [](JSMallocState* state, void* memory, std::size_t size) {
        return heap_of(state).reallocate(*state, memory, size);
      },
      usable_size};
  runtime_ = JS_NewRuntime2(&functions, this);
  if (runtime_ == nullptr) throw std::bad_alloc();
  return runtime_;
}

void Heap::judge() {
  exhausted_ = exhausted_ || used_ > script_memory_bytes;
  next_judgement_ = std::max(script_memory_bytes, used_ + least_headroom);
}

void* Heap::allocate(JSMallocState& state, std::size_t size) {
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stack_floor) {
    overflowed = true;
    JS_SetMaxStackSize(runtime_, 1);
  }
  const std::size_t bytes =
      (std::clamp<std::size_t>(size, 1, 2 * script_memory_bytes) + alignment - 1) / alignment * alignment;
  Block* block = nullptr;
  if (bytes > script_memory_bytes || used_ + bytes > 2 * script_memory_bytes + (exhausted_ ? reserve_bytes : 0)) {
    exhausted_ = true;
    return nullptr;
  }
  if (bytes <= largest_kept && spares_[bytes / alignment].first != nullptr) {
    Spares& spares = spares_[bytes / alignment];
    block = std::exchange(spares.first, spares.first->next_spare);
    spares.bytes -= bytes;
  } else {
    block = static_cast<Block*>(std::malloc(sizeof(Block) + bytes));
    exhausted_ = exhausted_ || block == nullptr;
    if (block == nullptr) return nullptr;
    *block = {&blocks_, blocks_.after, nullptr, bytes};
    blocks_.after = blocks_.after->before = block;
  }
  used_ += bytes;
  state.malloc_size += bytes;  // QuickJS collects cycles as this grows.
  return block + 1;
}

void Heap::release(JSMallocState& state, void* memory) {
  if (memory == nullptr) return;
  Block* block = static_cast<Block*>(memory) - 1;
  used_ -= block->bytes;
  state.malloc_size -= block->bytes;
  if (block->bytes <= largest_kept && spares_[block->bytes / alignment].bytes < most_spare_bytes) {
    Spares& spares = spares_[block->bytes / alignment];
    block->next_spare = std::exchange(spares.first, block);
    spares.bytes += block->bytes;
    return;
  }
  block->before->after = block->after;
  block->after->before = block->before;
  std::free(block);
}

void* Heap::reallocate(JSMallocState& state, void* memory, std::size_t size) {
  const std::size_t usable = usable_size(memory);
  if (size != 0 && size <= usable && size >= usable / 2) return memory;
  void* moved = size == 0 ? nullptr : allocate(state, size);
  if (moved == nullptr && size != 0) return nullptr;
  if (moved != nullptr && memory != nullptr) std::memcpy(moved, memory, std::min(size, usable));
  release(state, memory);
  return moved;
}

}  // namespace gg::script_check
