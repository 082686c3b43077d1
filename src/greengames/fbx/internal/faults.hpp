#pragma once

#include <algorithm>
#include <atomic>
#include <string>
#include <string_view>

#include "greengames/fbx/limits.hpp"

/// The reader's refusals. `read` adds the file's name to a refusal.
namespace gg::fbx {

/// Throws GB820.
[[noreturn]] void refuse_damaged(const std::string& cause, int line = 0);

/// Throws GB811 where `count` of `what` is past `limit`.
void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what);

/// Bounds what a file can make the reader do, by compression, instancing or repetition, in proportion to its size.
class Allowance {
 public:
  Allowance(std::uint64_t limit, std::string_view what)
      : limit_(std::min<std::uint64_t>(limit, SIZE_MAX)), what_(what) {}

  /// Call it before doing the work, from any thread. Throws GB811 once the total is past the limit.
  void spend(std::uint64_t amount) const;

 private:
  std::uint64_t limit_;
  std::string_view what_;
  mutable std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace gg::fbx
