#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <string_view>

/// The reader's refusals and limits; docs/fbx.md states them. `read` adds the file's name to a refusal.
namespace gg::fbx {

inline constexpr std::size_t most_nested_records = 64;
inline constexpr std::size_t most_nested_nodes = 1'000;
inline constexpr std::size_t most_objects = 5'000'000;
inline constexpr std::size_t most_layers = 256;           ///< In one take.
inline constexpr std::size_t most_clusters = 65'000;      ///< In one skin.
inline constexpr std::size_t most_take_seconds = 36'000;  ///< Ten hours.

/// Throws GB820.
[[noreturn]] void refuse_damaged(const std::string& cause, int line = 0);

/// Throws GB811 where `count` of `what` is past `limit`.
void check_limit(std::size_t count, std::size_t limit, std::string_view what);

/// Bounds what a file can make the reader do, by compression, instancing or repetition, in proportion to its size.
class Allowance {
 public:
  Allowance(std::size_t limit, std::string_view what) : limit_(limit), what_(what) {}

  /// Call it before doing the work, from any thread. Throws GB811 once the total is past the limit.
  void spend(std::size_t amount) const;

 private:
  std::size_t limit_;
  std::string_view what_;
  mutable std::atomic<std::size_t> spent_ = 0;
};

}  // namespace gg::fbx
