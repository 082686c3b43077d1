#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "greengames/core/files.hpp"

namespace gg {

/// Notices when files are saved, created or removed.
class Watcher {
 public:
  explicit Watcher(const FileSource& files) : files_(files) {}

  /// A file that was already watched keeps what was known of it, so that a save during a reload is not missed.
  void watch(const std::vector<Path>& files);

  /// True once for each change, when the files have stopped changing. It looks a few times a second.
  [[nodiscard]] bool changed(float seconds_passed);

 private:
  /// Size and times. A missing file has zeros.
  using Stamp = std::tuple<std::uint64_t, std::int64_t, std::int64_t>;

  [[nodiscard]] Stamp stamp_of(const Path& file) const;

  const FileSource& files_;
  std::map<Path, Stamp> stamps_;
  float waited_ = 0;
  bool changing_ = false;
};

}  // namespace gg
