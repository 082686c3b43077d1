// Small blocks are cut from chunks, and once released wait in a free list for their size. A large block is a region of
// its own. Every region is in one ring, so that all can be freed without QuickJS's help, and only whole regions count
// towards the limit.
#include "greengames/script_check/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace gg::script_check {
namespace {

constexpr std::size_t chunk_bytes = 64 * 1024;
/// Granted after the first refusal, so that the error can say where the script was.
constexpr std::size_t reserve_bytes = limits::mebibyte;
/// Each block starts with its own size.
constexpr std::size_t header_bytes = sizeof(std::size_t);

std::size_t block_size(const void* memory) { return static_cast<const std::size_t*>(memory)[-1]; }

std::size_t usable_size(const void* memory) { return memory == nullptr ? 0 : block_size(memory) - header_bytes; }

Heap& heap_of(const JSMallocState* state) { return *static_cast<Heap*>(state->opaque); }

}  // namespace

Heap::~Heap() {
  while (regions_.after != &regions_) release_region(regions_.after);
}

JSRuntime* Heap::new_runtime() {
  static constexpr JSMallocFunctions functions{
      [](JSMallocState* state, std::size_t size) { return heap_of(state).allocate(*state, size); },
      [](JSMallocState* state, void* memory) { heap_of(state).release(*state, memory); },
      [](JSMallocState* state, void* memory, std::size_t size) {
        return heap_of(state).reallocate(*state, memory, size);
      },
      usable_size};
  JSRuntime* runtime = JS_NewRuntime2(&functions, this);
  if (runtime == nullptr) throw std::bad_alloc();
  return runtime;
}

std::byte* Heap::acquire_region(std::size_t bytes) {
  static_assert((sizeof(Region) + header_bytes) % alignment == 0);
  Region* region = nullptr;
  if (used_ + bytes <= script_memory_bytes + (exhausted_ ? reserve_bytes : 0)) {
    region = static_cast<Region*>(std::malloc(sizeof(Region) + bytes));
  }
  if (region != nullptr) {
    *region = {&regions_, regions_.after, bytes};
    regions_.after = regions_.after->before = region;
    used_ += bytes;
  }
  exhausted_ = exhausted_ || region == nullptr;
  return region == nullptr ? nullptr : reinterpret_cast<std::byte*>(region + 1);
}

void Heap::release_region(Region* region) {
  region->before->after = region->after;
  region->after->before = region->before;
  used_ -= region->bytes;
  std::free(region);
}

void* Heap::allocate(JSMallocState& state, std::size_t size) {
  const std::size_t bounded = std::min(size, 2 * script_memory_bytes);
  const std::size_t bytes = (bounded + header_bytes + alignment - 1) / alignment * alignment;
  std::byte* block = nullptr;
  if (bytes > largest_small) {
    block = acquire_region(bytes);
    if (block == nullptr) return nullptr;
  } else if (void*& reusable = free_lists_[bytes / alignment]; reusable != nullptr) {
    block = static_cast<std::byte*>(reusable) - header_bytes;
    reusable = *static_cast<void**>(reusable);
  } else {
    if (uncut_bytes_ < bytes) {
      std::byte* chunk = acquire_region(chunk_bytes);
      if (chunk == nullptr) return nullptr;
      uncut_ = chunk;
      uncut_bytes_ = chunk_bytes;
    }
    block = uncut_;
    uncut_ += bytes;
    uncut_bytes_ -= bytes;
  }
  *reinterpret_cast<std::size_t*>(block) = bytes;
  state.malloc_size += bytes;  // QuickJS collects cycles as this grows.
  return block + header_bytes;
}

void Heap::release(JSMallocState& state, void* memory) {
  if (memory == nullptr) return;
  const std::size_t bytes = block_size(memory);
  state.malloc_size -= bytes;
  if (bytes > largest_small) {
    release_region(reinterpret_cast<Region*>(static_cast<std::byte*>(memory) - header_bytes) - 1);
  } else {
    *static_cast<void**>(memory) = free_lists_[bytes / alignment];
    free_lists_[bytes / alignment] = memory;
  }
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
